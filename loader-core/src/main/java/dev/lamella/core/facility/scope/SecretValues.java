package dev.lamella.core.facility.scope;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Holds the values of secret settings and arguments, so that they can be masked in a text. Each mod has its own
 * instance, which also adds its values to the instance of the whole runtime. That is needed because an exception that
 * contains one mod's secret may pass through any other mod, even after the first mod has been unloaded.
 */
public final class SecretValues {
    /** What stands in a secret's place. */
    public static final String MASK = "***";

    /** Shorter values are not masked. They are things like a count of tokens, and could occur in any text. */
    private static final int SHORTEST = 4;

    /** A shorter value would match by chance, and masking it in the middle of other words would give it away. */
    private static final int SHORTEST_INSIDE_A_WORD = 6;

    private final @Nullable SecretValues ofRuntime;
    private final Set<String> lasting = new HashSet<>();
    private final List<String> passing = new ArrayList<>();
    private volatile List<String> values = List.of();

    /** @param ofRuntime {@code null} for the runtime's own */
    SecretValues(@Nullable SecretValues ofRuntime) {
        this.ofRuntime = ofRuntime;
    }

    public void addAll(Collection<String> more) {
        if (!more.isEmpty()) {
            change(secrets -> secrets.lasting.addAll(more));
        }
    }

    /**
     * Adds the secret arguments of a command for as long as the command runs. If they were kept longer, any sender
     * could get arbitrary text masked in the log.
     */
    public void addForNow(List<String> more) {
        if (!more.isEmpty()) {
            change(secrets -> secrets.passing.addAll(more));
        }
    }

    /** Undoes {@link #addForNow}. */
    public void remove(List<String> added) {
        if (!added.isEmpty()) {
            change(secrets -> added.forEach(secrets.passing::remove));
        }
    }

    private synchronized void change(Consumer<SecretValues> change) {
        if (ofRuntime != null) {
            ofRuntime.change(change);
        }
        change.accept(this);
        values = Stream.concat(lasting.stream(), passing.stream())
                .filter(value -> value.strip().length() >= SHORTEST)
                .distinct()
                .sorted(Comparator.comparing(String::length).reversed())
                .toList();
    }

    /** Masks the secrets of all mods. */
    public String mask(String text) {
        return mask(text, all());
    }

    /**
     * Works like {@link #mask}, but does not mask the short values of other mods. One mod's {@code "maxTokens": 4096}
     * must not cause that number to be masked in all logs.
     */
    public String maskLogLine(String text) {
        List<String> all = all();
        List<String> own = ofRuntime == null ? List.of() : values;
        return all.isEmpty()
                ? text
                : mask(
                        text,
                        all.stream()
                                .filter(value -> value.length() >= SHORTEST_INSIDE_A_WORD || own.contains(value))
                                .toList());
    }

    private List<String> all() {
        return ofRuntime == null ? values : ofRuntime.values;
    }

    private static String mask(String text, List<String> values) {
        String masked = text;
        for (String value : values) {
            masked = value.length() >= SHORTEST_INSIDE_A_WORD
                    ? masked.replace(value, MASK)
                    : masked.replaceAll("(?<!\\w|\\w[.:])" + Pattern.quote(value) + "(?!\\w|\\.\\w)", MASK);
        }
        return masked;
    }

    /** The stack trace with its secrets masked; {@code null} if it has none. */
    @Nullable
    String maskedTrace(Throwable failure) {
        if (all().isEmpty()) {
            return null;
        }
        var trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        String masked = mask(trace.toString());
        return masked.equals(trace.toString()) ? null : masked;
    }
}
