package dev.lamella.core.facility.types;

import dev.lamella.api.DataType;
import dev.lamella.core.support.json.Fields;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.Text;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The settings and arguments that are one JSON value or one word. No value is ever rounded, cut short or guessed at. */
public final class Scalars {
    private static final int MOST_DIGITS = 1000;

    /** How a type is written, and read from that text; a reader throws to refuse. */
    public record Scalar(Form form, String expected, Function<String, Object> reader) {
        /** What a file must have, where quotes matter. */
        public String expectedInJson() {
            return expected + (form == Form.TEXT ? ", in quotes" : ", without quotes");
        }

        /** The value of a word, or {@code null} if it is none of this type. */
        public @Nullable Object parse(String word) {
            try {
                return reader.apply(word);
            } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
                return null;
            }
        }
    }

    public enum Form {
        TEXT,
        NUMBER,
        FLAG
    }

    private static final Map<Class<?>, Scalar> BY_TYPE = Map.ofEntries(
            Map.entry(Boolean.class, new Scalar(Form.FLAG, "true or false", Scalars::flag)),
            whole(Byte.class, Byte.MIN_VALUE, Byte.MAX_VALUE),
            whole(Short.class, Short.MIN_VALUE, Short.MAX_VALUE),
            whole(Integer.class, Integer.MIN_VALUE, Integer.MAX_VALUE),
            whole(Long.class, Long.MIN_VALUE, Long.MAX_VALUE),
            number(BigInteger.class, "a whole number", exactly(BigInteger.class)),
            number(BigDecimal.class, "a number", value -> value),
            number(Double.class, "a number", value -> finite(value.doubleValue())),
            number(Float.class, "a number of at most 38 digits before the point", value -> finite(value.floatValue())),
            text(String.class, "text", text -> text),
            text(Character.class, "one character", Scalars::character),
            text(Duration.class, "a duration such as \"PT30S\" or \"PT5M\"", Duration::parse),
            text(Path.class, "a path", Path::of),
            text(URI.class, "a URI", URI::create),
            text(UUID.class, "a UUID", Scalars::uuid));

    private Scalars() {}

    /** How a type is read, or {@code null} if it is no scalar. */
    public static @Nullable Scalar of(DataType<?> type) {
        List<String> names = type.choices();
        if (names.isEmpty() && !type.raw().isEnum()) {
            return BY_TYPE.get(type.boxed());
        }
        Object[] constants = type.raw().isEnum() ? type.raw().getEnumConstants() : names.toArray();
        return new Scalar(Form.TEXT, "one of " + String.join(", ", names), text -> {
            String name = Fields.match(text, names);
            return constants[names.indexOf(require(name != null, String.valueOf(name)))];
        });
    }

    /** The words for all the values of an enum or a boolean; none for another type. */
    public static List<String> choices(DataType<?> type) {
        List<String> names = type.boxed() == Boolean.class ? List.of("true", "false") : type.choices();
        List<String> folded = names.stream().map(Text::fold).distinct().toList();
        return folded.size() == names.size() ? folded : names;
    }

    /** The value, or {@code null} if the JSON is of the wrong kind or out of range. */
    public static @Nullable Object read(Scalar scalar, Object json) {
        String text = switch (scalar.form()) {
            case FLAG -> json instanceof Boolean flag ? flag.toString() : null;
            case NUMBER -> json instanceof Json.Numeral number ? number.text() : null;
            case TEXT -> json instanceof String string ? string : null;
        };
        return text == null ? null : scalar.parse(text);
    }

    private static Map.Entry<Class<?>, Scalar> whole(Class<?> type, long min, long max) {
        return number(type, "a whole number from " + min + " to " + max, exactly(type));
    }

    private static Function<BigDecimal, Object> exactly(Class<?> type) {
        return value -> DataType.of(type).exactly(value).orElseThrow(ArithmeticException::new);
    }

    private static Map.Entry<Class<?>, Scalar> number(
            Class<?> type, String expected, Function<BigDecimal, Object> exact) {
        return Map.entry(type, new Scalar(Form.NUMBER, expected, text -> {
            var value = new BigDecimal(text);
            return exact.apply(require(Math.abs((long) value.scale()) <= MOST_DIGITS, value));
        }));
    }

    private static Map.Entry<Class<?>, Scalar> text(Class<?> type, String expected, Function<String, Object> reader) {
        return Map.entry(type, new Scalar(Form.TEXT, expected, reader));
    }

    private static Boolean flag(String text) {
        return require(text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"), Boolean.valueOf(text));
    }

    private static Number finite(Number value) {
        return require(Double.isFinite(value.doubleValue()), value);
    }

    private static Character character(String text) {
        return require(text.length() == 1, text).charAt(0);
    }

    /** The JDK also takes {@code 1-2-3-4-5}. */
    private static UUID uuid(String text) {
        UUID uuid = UUID.fromString(text);
        return require(uuid.toString().equalsIgnoreCase(text), uuid);
    }

    private static <T> T require(boolean condition, T value) {
        if (!condition) {
            throw new IllegalArgumentException();
        }
        return value;
    }
}
