package dev.lamella.js;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/** What a Java object and a Java class have in common for a script: methods and fields. */
abstract sealed class JavaMembers implements ProxyObject permits JavaObject, JavaType {
    /** The member through which the engine gets a Java object back. It is how one is known after a script has thrown it. */
    static final String UNWRAP = "\0java";

    /** Opaque to a script, which has no host access. */
    record Unwrapped(Object object) {}

    final Realm realm;
    private final Class<?> type;
    private final @Nullable Object target;

    /** With no target, the members are the static ones. */
    JavaMembers(Realm realm, Class<?> type, @Nullable Object target) {
        this.realm = realm;
        this.type = type;
        this.target = target;
    }

    /** How to read a property that is no method or field, if there is one. */
    abstract @Nullable Supplier<@Nullable Object> property(String name);

    private @Nullable Supplier<@Nullable Object> member(String name) {
        if (name.equals(UNWRAP)) {
            return () -> new Unwrapped(target == null ? type : target);
        }
        List<Method> methods = Members.methods(type, name, target == null);
        // An array's forEach gives the index too.
        if (!methods.isEmpty() && !(target instanceof List && name.equals("forEach"))) {
            return () ->
                    Realm.builtin(args -> realm.api().call(target, name, args).orElseGet(() -> call(methods, args)));
        }
        Field field = Members.field(type, name, target == null).orElse(null);
        return field == null
                ? property(name)
                : () -> realm.values().toScript(JavaCall.guarded(realm, () -> field.get(target)));
    }

    @Override
    public final boolean hasMember(String name) {
        return member(name) != null;
    }

    @Override
    public final @Nullable Object getMember(String name) {
        Supplier<@Nullable Object> member = member(name);
        return member == null ? realm.helper("undefined") : member.get();
    }

    @Override
    public final Object getMemberKeys() {
        return ProxyArray.fromArray();
    }

    @Override
    public final void putMember(String name, Value value) {
        Field field = Members.field(type, name, target == null).orElse(null);
        List<Method> setters = target == null ? List.of() : Members.accessors(type, "set", name, 1);
        if (field != null) {
            Object converted = realm.values().toJava(value, field.getType());
            JavaCall.guarded(realm, () -> {
                field.set(target, converted);
                return null;
            });
        } else if (!setters.isEmpty()) {
            call(setters, value);
        } else {
            throw realm.typeError(type.getName() + " has no public field or setter " + name);
        }
    }

    final @Nullable Object call(List<Method> overloads, Value... args) {
        return JavaCall.choose(realm, overloads, args).invoke(target);
    }
}
