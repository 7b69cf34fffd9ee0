package dev.lamella.core.facility.command;

import dev.lamella.api.DataType;
import dev.lamella.api.NamedArgument;
import dev.lamella.api.RestOfLine;
import dev.lamella.core.facility.config.Secrets;
import dev.lamella.core.facility.types.Scalars;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * One component of a command's record.
 *
 * @param type the type of one value
 * @param label what the usage calls a value
 */
public record Parameter(
        String component,
        Kind kind,
        DataType<?> type,
        Scalars.Scalar scalar,
        String label,
        boolean secret,
        boolean restOfLine) {

    /** The first three are positional, and a record has them in this order. */
    enum Kind {
        REQUIRED,
        OPTIONAL,
        REST,
        FLAG,
        NAMED
    }

    static Parameter of(DataType<?> record, DataType.Field component) {
        Class<?> declared = component.type().raw();
        boolean named = component.marks().contains(NamedArgument.class);
        Kind kind = declared == Optional.class
                ? (named ? Kind.NAMED : Kind.OPTIONAL)
                : declared == List.class ? Kind.REST : declared == boolean.class ? Kind.FLAG : Kind.REQUIRED;
        DataType<?> type = kind == Kind.REQUIRED || kind == Kind.FLAG
                ? component.type()
                : component.type().argument(0);
        Scalars.Scalar scalar = Scalars.of(type);
        if (scalar == null) {
            throw unusable(
                    record,
                    component,
                    "has the type " + component.type()
                            + ", which cannot be typed as a word. Use text, a number, an enum or another simple value, or an Optional or a List of one.");
        }
        if (named && kind != Kind.NAMED) {
            throw unusable(record, component, "is marked @NamedArgument, so it must be an Optional.");
        }
        boolean restOfLine = component.marks().contains(RestOfLine.class);
        if (restOfLine && (!type.equals(DataType.of(String.class)) || kind.compareTo(Kind.OPTIONAL) > 0)) {
            throw unusable(record, component, "is marked @RestOfLine, so it must be a String or an Optional of one.");
        }
        String label = hyphenated(component.name()).toUpperCase(Locale.ROOT);
        if (named && (!type.choices().isEmpty() || !component.label().isEmpty())) {
            label = component.label().isEmpty() ? String.join("|", Scalars.choices(type)) : component.label();
        }
        return new Parameter(component.name(), kind, type, scalar, label, Secrets.isSecret(component), restOfLine);
    }

    static IllegalArgumentException unusable(DataType<?> record, DataType.Field component, String reason) {
        return new IllegalArgumentException(
                "The argument " + record.raw().getSimpleName() + "." + component.name() + " " + reason);
    }

    private static String hyphenated(String camelCase) {
        return Text.fold(camelCase.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})", "-"));
    }

    boolean takesTheRest() {
        return kind == Kind.REST || restOfLine;
    }

    boolean isOption() {
        return kind == Kind.FLAG || kind == Kind.NAMED;
    }

    /** Its name as an option, such as {@code --dry-run}. A last underscore is dropped, since Java forbids names such as {@code wait}. */
    String option() {
        return "--" + hyphenated(component).replaceFirst("(?<=.)_$", "");
    }

    public String usage() {
        String value = label + (takesTheRest() ? "..." : "");
        return switch (kind) {
            case REQUIRED -> value;
            case OPTIONAL, REST -> "[" + value + "]";
            case FLAG -> "[" + option() + "]";
            case NAMED -> "[" + option() + " " + label + "]";
        };
    }

    /** What a value must be; empty where any word will do. */
    public String expected() {
        if (kind == Kind.FLAG || type.equals(DataType.of(String.class))) {
            return "";
        }
        return !type.choices().isEmpty() ? "one of " + String.join(", ", values()) : scalar.expected();
    }

    /** All that it can be, for an enum or a {@code Boolean}. */
    List<String> values() {
        return Scalars.choices(type);
    }

    Object convert(String word) throws Action.Misuse {
        Object value = scalar.parse(word);
        if (value == null) {
            throw new Action.Misuse("needs " + expected() + " for " + (isOption() ? option() : label)
                    + (secret ? "." : ", but got " + Text.quote(word) + "." + Spelling.didYouMean(word, values())));
        }
        return value;
    }
}
