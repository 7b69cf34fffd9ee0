package dev.lamella.js;

import dev.lamella.api.DataType;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/**
 * A way to make a Java value of a script's value. None loses anything: 1.5 is no {@code int}, and "1" is no number.
 *
 * @param cost how far-fetched it is, which decides among overloads
 * @param result makes the value; it may run script code, so only the chosen overload's are asked
 */
record Conversion(int cost, Supplier<? extends @Nullable Object> result) {
    private static final int EXACT = 0;
    private static final int WIDER = 10;
    private static final int ADAPTED = 20;
    private static final int AS_TEXT = 100;
    private static final int DEEPEST_COPY = 200;

    /** The types that a number may become, the likeliest first. */
    private static final List<Class<?>> NUMBERS = List.of(
            Integer.class,
            Long.class,
            Double.class,
            Float.class,
            Short.class,
            Byte.class,
            BigInteger.class,
            BigDecimal.class);

    @Nullable
    Object apply() {
        return result.get();
    }

    /** The conversion to that type, or null if there is none. */
    static @Nullable Conversion find(Realm realm, Value value, Class<?> type) {
        if (value.isNull()) {
            return type.isPrimitive() ? null : new Conversion(type == String.class ? EXACT : WIDER, () -> null);
        }
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        Object java = value.isNumber() || value.isString() || value.isBoolean() ? null : JavaObject.unwrap(value);
        Conversion found;
        if (value.isNumber()) {
            found = ofNumber(
                    value.fitsInDouble() ? (Number) value.asDouble() : value.asBigInteger(), boxed, type.isPrimitive());
        } else if (value.isString()) {
            String text = value.asString();
            found = boxed == Character.class && text.length() == 1
                    ? new Conversion(ADAPTED, () -> text.charAt(0))
                    : ofInstance(text, boxed);
        } else if (value.isBoolean()) {
            found = ofInstance(value.asBoolean(), boxed);
        } else {
            found = java != null ? ofInstance(java, boxed) : ofObject(realm, value, type);
        }
        if (found != null || type != String.class || value.canExecute()) {
            return found;
        }
        return new Conversion(
                AS_TEXT,
                () -> java != null
                        ? JavaCall.guarded(realm, java::toString)
                        : realm.values().text(value));
    }

    static boolean isFuture(Class<?> type) {
        return type != Object.class && type.isAssignableFrom(CompletableFuture.class);
    }

    static Object toArray(Class<?> component, List<Conversion> elements) {
        Object array = Array.newInstance(component, elements.size());
        for (int i = 0; i < elements.size(); i++) {
            Array.set(array, i, elements.get(i).apply());
        }
        return array;
    }

    private static @Nullable Conversion ofInstance(Object value, Class<?> type) {
        return type.isInstance(value) ? new Conversion(type == value.getClass() ? EXACT : WIDER, () -> value) : null;
    }

    private static @Nullable Conversion ofNumber(Number number, Class<?> type, boolean primitive) {
        for (Class<?> candidate : NUMBERS) {
            Number converted = type.isAssignableFrom(candidate) ? narrow(number, candidate) : null;
            if (converted != null) {
                return new Conversion(NUMBERS.indexOf(candidate) + (primitive ? EXACT : WIDER), () -> converted);
            }
        }
        return null;
    }

    private static @Nullable Number narrow(Number number, Class<?> type) {
        if (type == Double.class || type == Float.class) {
            if (number instanceof BigInteger) {
                return null;
            }
            return type == Double.class ? (Number) number.doubleValue() : (Number) number.floatValue();
        }
        return DataType.of(type).exactly(number).orElse(null);
    }

    private static @Nullable Conversion ofObject(Realm realm, Value object, Class<?> type) {
        if (type == Object.class) {
            // As it is, so that it can pass through Java to a script again.
            return new Conversion(ADAPTED, () -> ScriptValue.of(realm, object));
        }
        if (type.isAssignableFrom(RuntimeException.class)
                && realm.helper("isError", object).asBoolean()) {
            return new Conversion(WIDER, () -> ScriptError.ofErrorObject(realm, object));
        }
        Value array = asArray(realm, object, type);
        if (array.hasArrayElements()) {
            return ofArray(realm, array, type);
        }
        if (isFuture(type) && Promises.isPromise(realm, object)) {
            return new Conversion(WIDER, () -> (Object) Promises.toFuture(realm, object));
        }
        if (type == Map.class && isDictionary(realm, object)) {
            return new Conversion(WIDER, () -> copy(realm, object, 0));
        }
        if (type.isInterface() && ScriptProxy.fits(type, object)) {
            return new Conversion(ScriptProxy.misfit(type, object), () -> ScriptProxy.of(realm, type, object));
        }
        return null;
    }

    /** A set or another script's array as an array, and for a {@code byte[]} the signed view of a {@code Uint8Array}. */
    static Value asArray(Realm realm, Value value, Class<?> type) {
        return value.hasArrayElements() && type != byte[].class ? value : realm.helper("asArray", value);
    }

    private static boolean isDictionary(Realm realm, Value value) {
        return JavaObject.unwrap(value) == null
                && realm.helper("isDictionary", value).asBoolean();
    }

    static List<Value> elements(Value array) {
        return LongStream.range(0, array.getArraySize())
                .mapToObj(array::getArrayElement)
                .toList();
    }

    private static @Nullable Conversion ofArray(Realm realm, Value array, Class<?> type) {
        if (type.isAssignableFrom(ArrayList.class)) {
            return new Conversion(WIDER, () -> copy(realm, array, 0));
        }
        if (type == Set.class) {
            return new Conversion(
                    ADAPTED, () -> new LinkedHashSet<>((List<?>) Objects.requireNonNull(copy(realm, array, 0))));
        }
        if (!type.isArray()) {
            return null;
        }
        List<Conversion> elements = new ArrayList<>();
        for (Value element : elements(array)) {
            Conversion conversion = find(realm, element, type.getComponentType());
            if (conversion == null) {
                return null;
            }
            elements.add(conversion);
        }
        return new Conversion(WIDER + 1, () -> toArray(type.getComponentType(), elements));
    }

    /** A deep copy in Java's collections, which any thread may keep and read without the script's lock. */
    static @Nullable Object copy(Realm realm, Value value, int depth) {
        if (depth > DEEPEST_COPY) {
            throw realm.typeError("Java cannot take a copy of a value that contains itself, or is over " + DEEPEST_COPY
                    + " levels deep");
        }
        Value array = value.hasMembers() && JavaObject.unwrap(value) == null ? asArray(realm, value, List.class) : null;
        if (array != null && array.hasArrayElements()) {
            return elements(array).stream()
                    .map(element -> copy(realm, element, depth + 1))
                    .collect(Collectors.toCollection(ArrayList::new));
        }
        if (value.hasMembers() && isDictionary(realm, value)) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            for (Value entry : elements(realm.helper("entries", value))) {
                map.put(
                        copy(realm, entry.getArrayElement(0), depth + 1),
                        copy(realm, entry.getArrayElement(1), depth + 1));
            }
            return map;
        }
        return realm.values().toJava(value, Object.class);
    }
}
