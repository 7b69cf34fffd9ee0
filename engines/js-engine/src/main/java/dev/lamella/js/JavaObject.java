package dev.lamella.js;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.Symbol;
import org.mozilla.javascript.SymbolKey;
import org.mozilla.javascript.Undefined;

/** A Java object in a script. A list or an array also reads like a script's array, and an iterable iterates. */
final class JavaObject extends JavaValue {
    private static final long serialVersionUID = 1;

    private final transient Object object;

    JavaObject(Realm realm, Object object) {
        super(
                realm,
                object.getClass(),
                object,
                isIndexed(object) ? getArrayPrototype(realm.scope()) : getObjectPrototype(realm.scope()));
        this.object = object;
    }

    private static boolean isIndexed(Object object) {
        return object instanceof List || object.getClass().isArray();
    }

    @Override
    public Object unwrap() {
        return object;
    }

    @Override
    public String getClassName() {
        return "JavaObject";
    }

    @Override
    @Nullable
    Object property(String name) {
        if (name.equals("length") && isIndexed(object)) {
            return length();
        }
        if (name.equals("toJSON")) {
            return realm.function(name, (cx, args) -> toJson(cx));
        }
        for (String prefix : List.of("get", "is")) {
            List<Method> getter = Members.accessors(object.getClass(), prefix, name, 0);
            if (!getter.isEmpty()) {
                return call(getter);
            }
        }
        return NOT_FOUND;
    }

    @Override
    boolean setProperty(String name, @Nullable Object value) {
        List<Method> setters = Members.accessors(object.getClass(), "set", name, 1);
        if (!setters.isEmpty()) {
            call(setters, new Object[] {value});
        }
        return !setters.isEmpty();
    }

    @Override
    public boolean has(int index, Scriptable start) {
        return isIndexed(object) && index >= 0 && index < length();
    }

    @Override
    public @Nullable Object get(int index, Scriptable start) {
        return has(index, start)
                ? Values.toScript(
                        realm,
                        JavaCall.guarded(
                                () -> object instanceof List<?> list ? list.get(index) : Array.get(object, index)))
                : NOT_FOUND;
    }

    @Override
    public void put(int index, Scriptable start, @Nullable Object value) {
        if (!has(index, start)) {
            throw ScriptRuntime.rangeError(object.getClass().getTypeName() + " has no element " + index);
        }
        if (object instanceof List) {
            call(Members.methods(List.class, "set", false), index, value);
        } else {
            Array.set(
                    object, index, Values.toJava(realm, value, object.getClass().getComponentType()));
        }
    }

    @Override
    public boolean has(Symbol key, Scriptable start) {
        return SymbolKey.ITERATOR.equals(key) && object instanceof Iterable;
    }

    @Override
    public Object get(Symbol key, Scriptable start) {
        return has(key, start) ? realm.function("iterator", (cx, args) -> iterator(cx)) : NOT_FOUND;
    }

    private int length() {
        return object instanceof List<?> list ? list.size() : Array.getLength(object);
    }

    private Scriptable iterator(Context cx) {
        Iterator<?> elements = (Iterator<?>) Objects.requireNonNull(JavaCall.guarded(((Iterable<?>) object)::iterator));
        Scriptable iterator = cx.newObject(realm.scope());
        iterator.put("next", iterator, realm.function("next", (context, args) -> {
            boolean more = Objects.equals(JavaCall.guarded(elements::hasNext), true);
            Scriptable step = context.newObject(realm.scope());
            step.put("done", step, !more);
            step.put(
                    "value",
                    step,
                    more ? Values.toScript(realm, JavaCall.guarded(elements::next)) : Undefined.instance);
            return step;
        }));
        return iterator;
    }

    private @Nullable Object toJson(Context cx) {
        if (object instanceof Map<?, ?> map) {
            Scriptable copy = cx.newObject(realm.scope());
            map.forEach((key, value) ->
                    ScriptRuntime.setObjectElem(copy, String.valueOf(key), Values.toScript(realm, value), cx));
            return copy;
        }
        if (object instanceof Collection<?> elements) {
            return cx.newArray(realm.scope(), Values.toScriptArguments(realm, elements.toArray()));
        }
        return isIndexed(object)
                ? cx.newArray(
                        realm.scope(),
                        IntStream.range(0, length()).mapToObj(i -> get(i, this)).toArray())
                : getDefaultValue(String.class);
    }
}
