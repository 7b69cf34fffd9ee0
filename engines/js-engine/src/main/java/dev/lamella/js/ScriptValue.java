package dev.lamella.js;

import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * A script's object, function or symbol on its way through Java. Another script gets a proxy of it, each of whose operations
 * runs in the owner, under the owner's lock.
 *
 * @param id tells it apart from the owner's other values, without the lock
 * @param kind {@code object}, {@code array}, {@code function}, {@code promise} or {@code symbol}
 */
record ScriptValue(Realm owner, Value value, int id, String kind) {
    /** The caller has the script's lock. */
    static ScriptValue of(Realm realm, Value value) {
        Value origin = realm.helper("originOf", value);
        return origin.isNull()
                ? new ScriptValue(
                        realm,
                        value,
                        realm.helper("idOf", value).asInt(),
                        realm.helper("offer", value).asString())
                : origin.asHostObject();
    }

    /** Any value, as a function that gives it in another script. Java's own types would lose an {@code undefined}, or what kind of number it is. */
    static Function<Realm, @Nullable Object> pack(Realm from, Value value) {
        Value common = from.helper("commonName", value);
        if (!common.isNull()) {
            String name = common.asString();
            return to -> to.helper("commonValue", name);
        }
        if (value.isString() || value.isBoolean() || value.isNumber()) {
            Object primitive = value.isNumber() ? (Object) value.asDouble() : value.as(Object.class);
            return to -> primitive;
        }
        Object java = JavaObject.unwrap(value);
        if (java != null) {
            boolean isType = !value.isProxyObject();
            return to ->
                    isType ? to.values().type((Class<?>) java) : to.values().wrap(java);
        }
        return of(from, value)::seenFrom;
    }

    Value seenFrom(Realm realm) {
        return realm == owner
                ? value
                : realm.helper(
                        "foreign", owner.serial() + "/" + id, kind, this, Realm.builtin(args -> reflect(realm, args)));
    }

    /** Takes the name of a function of {@code Reflect}, or {@code settle} for a promise, and its arguments. What that throws is thrown in the caller. */
    private @Nullable Object reflect(Realm caller, Value[] args) {
        List<Function<Realm, @Nullable Object>> sent =
                Stream.of(args).map(arg -> pack(caller, arg)).toList();
        var outcome = (Outcome) Objects.requireNonNull(JavaCall.guarded(
                caller,
                () -> owner.run(() -> {
                    Value pair = owner.helper(
                            "reflect",
                            Stream.concat(Stream.of(value), sent.stream().map(arg -> arg.apply(owner)))
                                    .toArray());
                    return new Outcome(pair.getArrayElement(0).asBoolean(), pack(owner, pair.getArrayElement(1)));
                })));
        Object result = outcome.value().apply(caller);
        return outcome.returned() ? result : caller.helper("rethrow", result);
    }

    private record Outcome(boolean returned, Function<Realm, @Nullable Object> value) {}

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScriptValue same && same.owner == owner && same.id == id;
    }

    @Override
    public int hashCode() {
        return id;
    }

    @Override
    public String toString() {
        try {
            return owner.run(() -> owner.helper("describe", value).asString());
        } catch (ScriptError e) {
            return "an object of the script " + owner.mod().name();
        }
    }
}
