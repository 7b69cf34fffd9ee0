package dev.lamella.js;

import java.math.BigInteger;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;

/** Carries values across the border between a script and Java. */
final class Values {
    private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

    private Values() {}

    static @Nullable Object toScript(Realm realm, @Nullable Object value) {
        if (value instanceof Long whole) {
            return whole >= -MAX_SAFE_INTEGER && whole <= MAX_SAFE_INTEGER
                    ? whole.doubleValue()
                    : BigInteger.valueOf(whole);
        }
        if (value instanceof Float || value instanceof Short || value instanceof Byte) {
            return ((Number) value).doubleValue();
        }
        if (value instanceof Character) {
            return value.toString();
        }
        boolean shared = value instanceof String
                || value instanceof Boolean
                || value instanceof Integer
                || value instanceof Double
                || value instanceof BigInteger
                || value instanceof Scriptable;
        return value == null || shared ? value : new JavaObject(realm, value);
    }

    static Object[] toScriptArguments(Realm realm, @Nullable Object[] values) {
        return Arrays.stream(values).map(value -> toScript(realm, value)).toArray();
    }

    /** Throws a TypeError into the script if the value cannot become that type. */
    static @Nullable Object toJava(Realm realm, @Nullable Object value, Class<?> type) {
        Conversion conversion = Conversion.find(realm, value, type);
        if (conversion == null) {
            throw ScriptRuntime.typeError("Java needs " + type.getSimpleName() + " here, not " + kind(value));
        }
        return conversion.apply();
    }

    /** What a message calls a value. */
    static String kind(@Nullable Object value) {
        if (value instanceof JavaValue java) {
            return java.unwrap().getClass().getSimpleName();
        }
        return value == null || value instanceof Number ? Context.toString(value) : ScriptRuntime.typeof(value);
    }
}
