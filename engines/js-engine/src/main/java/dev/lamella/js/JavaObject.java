package dev.lamella.js;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyIterable;
import org.graalvm.polyglot.proxy.ProxyIterator;
import org.jspecify.annotations.Nullable;

/** A Java object in a script. A list or an array also reads like a script's array, an iterable iterates, and a future can be awaited. */
sealed class JavaObject extends JavaMembers {
    final Object object;

    private JavaObject(Realm realm, Object object) {
        super(realm, object.getClass(), object);
        this.object = object;
    }

    static JavaObject of(Realm realm, Object object) {
        if (object instanceof List || object.getClass().isArray()) {
            return new Indexed(realm, object);
        }
        if (object instanceof Map.Entry<?, ?> entry && !(object instanceof Iterable)) {
            return new Pair(realm, entry);
        }
        return object instanceof Iterable ? new Iterated(realm, object) : new JavaObject(realm, object);
    }

    /** The Java object or class that a script's value stands for, if it does. */
    static @Nullable Object unwrap(Value value) {
        if (value.isProxyObject()) {
            return value.asProxyObject() instanceof JavaObject java ? java.object : null;
        }
        Value member = value.hasMembers() && value.hasMember(UNWRAP) ? value.getMember(UNWRAP) : null;
        return member != null && member.isHostObject()
                ? member.<Unwrapped>asHostObject().object()
                : null;
    }

    @Override
    final @Nullable Supplier<@Nullable Object> property(String name) {
        if (name.equals("toJSON")) {
            return () -> Realm.builtin(args -> toJson());
        }
        if (name.equals("then") && object instanceof CompletionStage<?> stage) {
            return () -> Promises.thenOf(realm, stage);
        }
        if (name.equals("valueOf") && object instanceof Number number && !(object instanceof BigDecimal)) {
            return () -> Realm.builtin(args -> number.doubleValue());
        }
        for (String prefix : List.of("get", "is")) {
            List<Method> getter = Members.accessors(object.getClass(), prefix, name, 0);
            if (!getter.isEmpty()) {
                return () -> call(getter);
            }
        }
        return null;
    }

    private @Nullable Object toJson() {
        if (object instanceof Map<?, ?> map) {
            Value copy = realm.helper("object");
            map.forEach((key, value) -> realm.helper(
                    "define", copy, String.valueOf(key), realm.values().toScript(value)));
            return copy;
        }
        return object instanceof Collection || this instanceof ProxyArray
                ? realm.helper("arrayFrom", this)
                : JavaCall.guarded(realm, object::toString);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof JavaObject wrapper && wrapper.object == object;
    }

    @Override
    public final int hashCode() {
        return System.identityHashCode(object);
    }

    private static final class Iterated extends JavaObject implements ProxyIterable {
        Iterated(Realm realm, Object object) {
            super(realm, object);
        }

        @Override
        public Object getIterator() {
            var elements =
                    (Iterator<?>) Objects.requireNonNull(JavaCall.guarded(realm, ((Iterable<?>) object)::iterator));
            return new ProxyIterator() {
                @Override
                public boolean hasNext() {
                    return Objects.equals(JavaCall.guarded(realm, elements::hasNext), true);
                }

                @Override
                public @Nullable Object getNext() {
                    if (!hasNext()) {
                        throw new NoSuchElementException();
                    }
                    return realm.values().toScript(JavaCall.guarded(realm, elements::next));
                }
            };
        }
    }

    /** A map's entry reads as {@code [key, value]}, which is what {@code Object.fromEntries} and {@code new Map} expect. */
    private static final class Pair extends JavaObject implements ProxyArray {
        Pair(Realm realm, Map.Entry<?, ?> entry) {
            super(realm, entry);
        }

        @Override
        public long getSize() {
            return 2;
        }

        @Override
        public @Nullable Object get(long index) {
            var entry = (Map.Entry<?, ?>) object;
            return index == 0 || index == 1
                    ? realm.values()
                            .toScript(JavaCall.guarded(realm, () -> index == 0 ? entry.getKey() : entry.getValue()))
                    : realm.helper("undefined");
        }

        @Override
        public void set(long index, Value value) {
            throw realm.typeError("Change the entry of a Java map with setValue");
        }
    }

    private static final class Indexed extends JavaObject implements ProxyArray {
        Indexed(Realm realm, Object object) {
            super(realm, object);
        }

        @Override
        public long getSize() {
            return object instanceof List<?> list ? list.size() : Array.getLength(object);
        }

        @Override
        public @Nullable Object get(long index) {
            if (index < 0 || index >= getSize()) {
                return realm.helper("undefined");
            }
            return realm.values()
                    .toScript(JavaCall.guarded(
                            realm,
                            () -> object instanceof List<?> list
                                    ? list.get((int) index)
                                    : Array.get(object, (int) index)));
        }

        /** An array's methods shorten it from the end. */
        @Override
        public boolean remove(long index) {
            if (!(object instanceof List<?> list) || index != list.size() - 1) {
                throw realm.typeError("Only the last element of a Java list can be deleted");
            }
            JavaCall.guarded(realm, () -> list.remove((int) index));
            return true;
        }

        @Override
        public void set(long index, Value value) {
            if (index == getSize() && object instanceof List) {
                call(Members.methods(Collection.class, "add", false), value);
                return;
            }
            if (index < 0 || index >= getSize()) {
                throw realm.error("RangeError", object.getClass().getTypeName() + " has no element " + index);
            }
            if (object instanceof List) {
                call(Members.methods(List.class, "set", false), realm.context().asValue((int) index), value);
            } else {
                Array.set(
                        object,
                        (int) index,
                        realm.values().toJava(value, object.getClass().getComponentType()));
            }
        }
    }
}
