package dev.lamella.js;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyArray;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyInstantiable;
import org.graalvm.polyglot.proxy.ProxyIterable;
import org.graalvm.polyglot.proxy.ProxyObject;
import org.jspecify.annotations.Nullable;

/** A script's object, array or function on its way through Java. Another script uses it through this, under its owner's lock. */
sealed class ScriptValue implements ProxyObject {
    final Realm owner;
    final Value value;

    private ScriptValue(Realm owner, Value value) {
        this.owner = owner;
        this.value = value;
    }

    /** {@code self} is the {@code this} of a function. The caller has the owner's lock. */
    static ScriptValue of(Realm owner, Value value, @Nullable Value self) {
        if (value.isProxyObject() && value.asProxyObject() instanceof ScriptValue anothers) {
            return anothers;
        }
        if (value.canExecute() || value.canInstantiate()) {
            return new OfFunction(owner, value, self);
        }
        return value.hasArrayElements()
                ? new OfArray(owner, value)
                : value.hasIterator() ? new OfIterable(owner, value) : new ScriptValue(owner, value);
    }

    Object seenFrom(Realm realm) {
        return realm == owner ? value : this;
    }

    /** Runs in the owner, for the script that is calling, with values carried there and back. */
    final @Nullable Object inOwner(Value[] args, Function<@Nullable Object[], Value> work) {
        Realm caller = Turn.current().realm();
        List<Function<Realm, @Nullable Object>> sent =
                Stream.of(args).map(arg -> pack(caller, arg, null)).toList();
        return ask(() -> pack(
                        owner,
                        work.apply(sent.stream().map(arg -> arg.apply(owner)).toArray()),
                        value))
                .apply(caller);
    }

    @SuppressWarnings("unchecked") // The work makes it.
    final <T> T ask(Supplier<T> work) {
        return (T) Objects.requireNonNull(JavaCall.guarded(Turn.current().realm(), () -> owner.run(work)));
    }

    /** Java's {@code Object} would lose an {@code undefined}, a BigInt that is small, and a method's {@code this}. */
    private static Function<Realm, @Nullable Object> pack(Realm from, Value value, @Nullable Value self) {
        String type = from.helper("typeOf", value).asString();
        if (type.equals("undefined")) {
            return to -> to.helper("undefined");
        }
        Object java = type.equals("bigint")
                ? value.asBigInteger()
                : type.equals("function") && JavaObject.unwrap(value) == null
                        ? of(from, value, self)
                        : from.values().toJava(value, Object.class);
        return to -> to.values().toScript(java);
    }

    @Override
    public final @Nullable Object getMember(String name) {
        return inOwner(new Value[0], none -> owner.helper("get", value, name));
    }

    @Override
    public final boolean hasMember(String name) {
        // An array's methods are the calling script's own, so that they give it arrays of its own.
        return !name.equals(JavaMembers.UNWRAP)
                && ask(() -> owner.helper("has", value, name).asBoolean());
    }

    final List<String> keys() {
        return ask(() -> List.copyOf(value.getMemberKeys()));
    }

    @Override
    public final Object getMemberKeys() {
        return ProxyArray.fromArray(keys().toArray());
    }

    @Override
    public final void putMember(String name, Value member) {
        inOwner(new Value[] {member}, args -> owner.helper("set", value, name, args[0]));
    }

    @Override
    public final String toString() {
        return "an object of the script " + owner.mod().name();
    }

    private static final class OfFunction extends ScriptValue implements ProxyExecutable, ProxyInstantiable {
        private final @Nullable Value self;

        OfFunction(Realm owner, Value value, @Nullable Value self) {
            super(owner, value);
            this.self = self;
        }

        @Override
        public @Nullable Object execute(Value... args) {
            return inOwner(
                    args,
                    carried -> owner.helper(
                            "call",
                            Stream.concat(Stream.of(value, self), Stream.of(carried))
                                    .toArray()));
        }

        @Override
        public @Nullable Object newInstance(Value... args) {
            return inOwner(args, value::newInstance);
        }
    }

    private static final class OfArray extends ScriptValue implements ProxyArray {
        OfArray(Realm owner, Value value) {
            super(owner, value);
        }

        @Override
        public @Nullable Object get(long index) {
            return getMember(Long.toString(index));
        }

        @Override
        public void set(long index, Value element) {
            putMember(Long.toString(index), element);
        }

        @Override
        public long getSize() {
            return ask(value::getArraySize);
        }
    }

    /** A map, a set or a generator, which is read to its end at once. */
    private static final class OfIterable extends ScriptValue implements ProxyIterable {
        OfIterable(Realm owner, Value value) {
            super(owner, value);
        }

        @Override
        public Object getIterator() {
            return ((ProxyArray)
                            Objects.requireNonNull(inOwner(new Value[0], none -> owner.helper("arrayFrom", value))))
                    .getIterator();
        }
    }
}
