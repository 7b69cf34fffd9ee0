package dev.lamella.js;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.Wrapper;

/** What a Java object and a Java class have in common for a script: methods and fields. */
abstract sealed class JavaValue extends ScriptableObject implements Wrapper permits JavaObject, JavaType {
    private static final long serialVersionUID = 1;

    final transient Realm realm;
    private final Class<?> type;
    private final transient @Nullable Object target;

    /** With no target, the members are the static ones. */
    JavaValue(Realm realm, Class<?> type, @Nullable Object target, Scriptable prototype) {
        super(realm.scope(), prototype);
        this.realm = realm;
        this.type = type;
        this.target = target;
    }

    /** A property that is no method or field, or {@link #NOT_FOUND}. */
    abstract @Nullable Object property(String name);

    /** Sets a property that is no field, if there is one. */
    abstract boolean setProperty(String name, @Nullable Object value);

    @Override
    public final @Nullable Object get(String name, Scriptable start) {
        List<Method> methods = Members.methods(type, name, target == null);
        if (!methods.isEmpty()) {
            return realm.function(name, (cx, args) -> call(methods, args));
        }
        Optional<Field> field = Members.field(type, name, target == null);
        return field.isPresent()
                ? Values.toScript(realm, JavaCall.guarded(() -> field.get().get(target)))
                : property(name);
    }

    @Override
    public final boolean has(String name, Scriptable start) {
        return !NOT_FOUND.equals(get(name, start));
    }

    @Override
    public final void put(String name, Scriptable start, @Nullable Object value) {
        Field field = Members.field(type, name, target == null).orElse(null);
        if (field != null) {
            Object converted = Values.toJava(realm, value, field.getType());
            JavaCall.guarded(() -> {
                field.set(target, converted);
                return null;
            });
        } else if (!setProperty(name, value)) {
            throw ScriptRuntime.typeError(type.getName() + " has no public field or setter " + name);
        }
    }

    final @Nullable Object call(List<Method> overloads, @Nullable Object... args) {
        return JavaCall.choose(realm, overloads, args).invoke(target);
    }

    @Override
    public final @Nullable Object getDefaultValue(@Nullable Class<?> hint) {
        return hint == Number.class && unwrap() instanceof Number number
                ? number.doubleValue()
                : JavaCall.guarded(() -> String.valueOf(unwrap()));
    }

    /** Each sight of a Java object makes a new wrapper, and a script's Map and Set should not notice. */
    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof JavaValue value && value.unwrap() == unwrap();
    }

    @Override
    public final int hashCode() {
        return System.identityHashCode(unwrap());
    }
}
