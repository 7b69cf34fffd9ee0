package dev.lamella.js;

import java.lang.ref.WeakReference;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Carries values across the border between one script and Java. */
final class Values {
    private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

    private final Realm realm;

    /** One wrapper for each Java object that the script holds, so that {@code ===} and its sets work. */
    private final Map<JavaObject, WeakReference<JavaObject>> wrappers = new WeakHashMap<>();

    private final Map<Class<?>, Value> types = new HashMap<>();

    Values(Realm realm) {
        this.realm = realm;
    }

    @Nullable
    Object toScript(@Nullable Object value) {
        if (value instanceof Long whole) {
            return whole >= -MAX_SAFE_INTEGER && whole <= MAX_SAFE_INTEGER
                    ? (Object) whole.doubleValue()
                    : realm.helper("bigInt", whole.toString());
        }
        if (value instanceof BigInteger) {
            return realm.helper("bigInt", value.toString());
        }
        if (value instanceof Float || value instanceof Short || value instanceof Byte) {
            return ((Number) value).doubleValue();
        }
        if (value instanceof Character) {
            return value.toString();
        }
        if (value instanceof ScriptValue script) {
            return script.seenFrom(realm);
        }
        boolean shared = value instanceof String
                || value instanceof Boolean
                || value instanceof Integer
                || value instanceof Double;
        return value == null || shared ? value : wrap(value);
    }

    @Nullable
    Object[] allToScript(@Nullable Object[] values) {
        return Arrays.stream(values).map(this::toScript).toArray();
    }

    JavaObject wrap(Object value) {
        JavaObject fresh = JavaObject.of(realm, value);
        WeakReference<JavaObject> known = wrappers.get(fresh);
        JavaObject wrapper = known == null ? null : known.get();
        if (wrapper == null) {
            wrappers.put(fresh, new WeakReference<>(fresh));
        }
        return wrapper != null ? wrapper : fresh;
    }

    Value type(Class<?> type) {
        return types.computeIfAbsent(type, unused -> new JavaType(realm, type).asFunction());
    }

    /** Throws a TypeError into the script if the value cannot become that type. */
    @Nullable
    Object toJava(Value value, Class<?> type) {
        Conversion conversion = Conversion.find(realm, value, type);
        if (conversion == null) {
            throw realm.typeError("Java needs " + type.getSimpleName() + " here, not " + kind(value));
        }
        return conversion.apply();
    }

    String text(Value value) {
        return realm.helper("text", value).asString();
    }

    /** What a message calls a value. */
    String kind(Value value) {
        Object java = JavaObject.unwrap(value);
        return java != null
                ? java.getClass().getSimpleName()
                : realm.helper("kind", value).asString();
    }
}
