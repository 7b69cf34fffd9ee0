package dev.lamella.core.facility.command;

import dev.lamella.api.NamedArgument;
import dev.lamella.api.RestOfLine;
import dev.lamella.core.facility.config.Secrets;
import dev.lamella.core.facility.types.GenericTypes;
import dev.lamella.core.facility.types.Scalars;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * One component of a command's record.
 *
 * @param type the class of one value
 * @param label what the usage calls a value
 */
public record Parameter(
        String component,
        Kind kind,
        Class<?> type,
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

    static Parameter of(RecordComponent component) {
        Class<?> declared = component.getType();
        NamedArgument named = component.getAnnotation(NamedArgument.class);
        Kind kind = declared == Optional.class
                ? (named == null ? Kind.OPTIONAL : Kind.NAMED)
                : declared == List.class ? Kind.REST : declared == boolean.class ? Kind.FLAG : Kind.REQUIRED;
        Class<?> type = kind == Kind.REQUIRED || kind == Kind.FLAG
                ? declared
                : GenericTypes.raw(GenericTypes.argument(component.getGenericType(), 0));
        Scalars.Scalar scalar = Scalars.of(type);
        if (scalar == null) {
            throw unusable(
                    component,
                    "has the type " + component.getGenericType().getTypeName()
                            + ", which cannot be typed as a word. Use text, a number, an enum or another simple value, or an Optional or a List of one.");
        }
        if (named != null && kind != Kind.NAMED) {
            throw unusable(component, "is marked @NamedArgument, so it must be an Optional.");
        }
        boolean restOfLine = component.isAnnotationPresent(RestOfLine.class);
        if (restOfLine && (type != String.class || kind.compareTo(Kind.OPTIONAL) > 0)) {
            throw unusable(component, "is marked @RestOfLine, so it must be a String or an Optional of one.");
        }
        String label = hyphenated(component.getName()).toUpperCase(Locale.ROOT);
        if (named != null && (type.isEnum() || !named.value().isEmpty())) {
            label = named.value().isEmpty() ? String.join("|", Scalars.choices(type)) : named.value();
        }
        return new Parameter(component.getName(), kind, type, scalar, label, Secrets.isSecret(component), restOfLine);
    }

    static IllegalArgumentException unusable(RecordComponent component, String reason) {
        return new IllegalArgumentException("The argument "
                + component.getDeclaringRecord().getSimpleName() + "." + component.getName() + " " + reason);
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

    /** Its name as an option, such as {@code --dry-run}. */
    String option() {
        return "--" + hyphenated(component);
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
        if (kind == Kind.FLAG || type == String.class) {
            return "";
        }
        return type.isEnum() ? "one of " + String.join(", ", values()) : scalar.expected();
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
