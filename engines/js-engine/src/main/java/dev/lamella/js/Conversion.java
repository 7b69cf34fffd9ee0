package dev.lamella.js;

import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.NativeArray;
import org.mozilla.javascript.NativeObject;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.Undefined;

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
    static @Nullable Conversion find(Realm realm, @Nullable Object value, Class<?> type) {
        if (value == null || Undefined.isUndefined(value)) {
            return type.isPrimitive() ? null : new Conversion(type == String.class ? EXACT : WIDER, () -> null);
        }
        Class<?> boxed = MethodType.methodType(type).wrap().returnType();
        Conversion found;
        if (value instanceof Number number) {
            found = ofNumber(number, boxed, type.isPrimitive());
        } else if (value instanceof CharSequence text) {
            found = boxed == Character.class && text.length() == 1
                    ? new Conversion(ADAPTED, () -> text.charAt(0))
                    : ofInstance(text.toString(), boxed);
        } else if (value instanceof JavaValue java) {
            found = ofInstance(java.unwrap(), boxed);
        } else if (value instanceof Scriptable object) {
            found = ofObject(realm, object, type);
        } else {
            found = ofInstance(value, boxed);
        }
        return found == null && type == String.class && !(value instanceof Function)
                ? new Conversion(AS_TEXT, () -> Context.toString(value))
                : found;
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
        try {
            BigDecimal exact = new BigDecimal(number.toString());
            if (type == Integer.class) {
                return exact.intValueExact();
            } else if (type == Long.class) {
                return exact.longValueExact();
            } else if (type == Short.class) {
                return exact.shortValueExact();
            } else if (type == Byte.class) {
                return exact.byteValueExact();
            }
            return type == BigInteger.class ? exact.toBigIntegerExact() : exact;
        } catch (ArithmeticException | NumberFormatException doesNotFit) {
            return null;
        }
    }

    private static @Nullable Conversion ofObject(Realm realm, Scriptable object, Class<?> type) {
        if (type == Object.class) {
            // As it is, so that it can pass through Java to a script again.
            return new Conversion(ADAPTED, () -> object);
        }
        if (object instanceof NativeArray array) {
            return ofArray(realm, array, type);
        }
        if (object instanceof NativeObject && type == Map.class) {
            return new Conversion(WIDER, () -> copy(realm, object));
        }
        if (type.isInterface() && ScriptProxy.fits(type, object)) {
            return new Conversion(ScriptProxy.misfit(type, object), () -> ScriptProxy.of(realm, type, object));
        }
        return null;
    }

    private static @Nullable Conversion ofArray(Realm realm, NativeArray array, Class<?> type) {
        if (type.isAssignableFrom(ArrayList.class)) {
            return new Conversion(WIDER, () -> copy(realm, array));
        }
        if (type == Set.class) {
            return new Conversion(
                    ADAPTED, () -> new LinkedHashSet<>((List<?>) Objects.requireNonNull(copy(realm, array))));
        }
        if (!type.isArray()) {
            return null;
        }
        List<Conversion> elements = new ArrayList<>();
        for (Object element : ScriptRuntime.getArrayElements(array)) {
            Conversion conversion = find(realm, element, type.getComponentType());
            if (conversion == null) {
                return null;
            }
            elements.add(conversion);
        }
        return new Conversion(WIDER + 1, () -> toArray(type.getComponentType(), elements));
    }

    /** A deep copy in Java's collections, which any thread may keep and read without the engine's lock. */
    private static @Nullable Object copy(Realm realm, @Nullable Object value) {
        if (value instanceof NativeArray array) {
            return Arrays.stream(ScriptRuntime.getArrayElements(array))
                    .map(element -> copy(realm, element))
                    .collect(Collectors.toCollection(ArrayList::new));
        }
        if (value instanceof NativeObject object) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            for (Object key : object.getIds()) {
                map.put(
                        key.toString(),
                        copy(realm, ScriptRuntime.getObjectElem(object, key, Context.getCurrentContext())));
            }
            return map;
        }
        return Values.toJava(realm, value, Object.class);
    }
}
