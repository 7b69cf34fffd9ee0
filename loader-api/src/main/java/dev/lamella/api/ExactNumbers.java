package dev.lamella.api;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one conversion between the types of numbers, behind {@link DataType#exactly}. */
final class ExactNumbers {
    /** {@code 1e999999999} is short to write, but its digits would fill the heap. */
    private static final int MOST_DIGITS = 1000;

    private static final Map<Class<?>, Function<BigDecimal, Number>> CONVERSIONS = Map.of(
            Byte.class, BigDecimal::byteValue,
            Short.class, BigDecimal::shortValue,
            Integer.class, BigDecimal::intValue,
            Long.class, BigDecimal::longValue,
            Float.class, BigDecimal::floatValue,
            Double.class, BigDecimal::doubleValue,
            BigInteger.class, BigDecimal::toBigInteger,
            BigDecimal.class, decimal -> decimal);

    private ExactNumbers() {}

    static @Nullable Number convert(Number number, Class<?> type) {
        if (type.isInstance(number)) {
            return number;
        } else if (number instanceof Float && type == Double.class) {
            return number.doubleValue();
        } else if (number instanceof Double real && type == Float.class && !Double.isFinite(real)) {
            return number.floatValue();
        }
        BigDecimal exact = decimalOf(number);
        Function<BigDecimal, Number> conversion = CONVERSIONS.get(type);
        if (exact == null || conversion == null || Math.abs((long) exact.scale()) > MOST_DIGITS) {
            return null;
        }
        Number converted = conversion.apply(exact);
        BigDecimal back = decimalOf(converted);
        return back != null && back.compareTo(exact) == 0 ? converted : null;
    }

    /**
     * A fractional number is converted through its shortest decimal text, such as 0.1. That does not work for a large
     * whole number, because the text lacks its last digits.
     */
    private static @Nullable BigDecimal decimalOf(Number number) {
        double nearest = number.doubleValue();
        boolean isBinary = number instanceof Double || number instanceof Float;
        if (isBinary && !Double.isFinite(nearest)) {
            return null;
        }
        return isBinary && nearest == Math.rint(nearest) ? new BigDecimal(nearest) : new BigDecimal(number.toString());
    }
}
