package dev.lamella.core.facility.keep;

import java.math.BigDecimal;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts a number to another type, if that loses nothing. */
final class Numbers {
    private Numbers() {}

    /** The number in that type; as it is if it does not fit. */
    static Number convert(Number number, Class<?> type) {
        if (type.isInstance(number)) {
            return number;
        }
        if (number instanceof Float single && type == Double.class) {
            return single.doubleValue();
        }
        return Stream.ofNullable(exactly(number))
                .flatMap(exact -> Stream.<Number>of(
                                exact,
                                exact.toBigInteger(),
                                exact.longValue(),
                                exact.intValue(),
                                exact.shortValue(),
                                exact.byteValue(),
                                exact.doubleValue(),
                                exact.floatValue())
                        .filter(type::isInstance)
                        .filter(converted -> exactly(converted) != null && exact.compareTo(exactly(converted)) == 0))
                .findFirst()
                .orElse(number);
    }

    private static @Nullable BigDecimal exactly(Number number) {
        boolean finite =
                !(number instanceof Double || number instanceof Float) || Double.isFinite(number.doubleValue());
        return finite ? new BigDecimal(number.toString()) : null;
    }
}
