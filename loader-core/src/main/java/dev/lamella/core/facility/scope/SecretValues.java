package dev.lamella.core.facility.scope;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The values of one mod's secret settings and arguments, so that they can be taken out of a text that the mod's code has made. */
public final class SecretValues {
    /** What stands in a secret's place. */
    public static final String MASK = "***";

    /** Shorter values are the likes of a count of tokens, and stand in any text. */
    private static final int SHORTEST = 4;

    /** A shorter value would match by chance, and masking it in the middle of other words would give it away. */
    private static final int SHORTEST_INSIDE_A_WORD = 6;

    private final Set<String> lasting = new HashSet<>();
    private final List<String> passing = new ArrayList<>();
    private volatile List<String> values = List.of();

    public synchronized void addAll(Collection<String> more) {
        lasting.addAll(more);
        sort();
    }

    /** Adds the secret arguments of a command while that runs. Kept for longer, they would let any sender blot out the log. */
    public void addForNow(List<String> more) {
        if (!more.isEmpty()) {
            synchronized (this) {
                passing.addAll(more);
                sort();
            }
        }
    }

    /** Undoes {@link #addForNow}. */
    public void remove(List<String> added) {
        if (!added.isEmpty()) {
            synchronized (this) {
                added.forEach(passing::remove);
                sort();
            }
        }
    }

    private void sort() {
        values = Stream.concat(lasting.stream(), passing.stream())
                .filter(value -> value.strip().length() >= SHORTEST)
                .distinct()
                .sorted(Comparator.comparing(String::length).reversed())
                .toList();
    }

    public String mask(String text) {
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
        if (values.isEmpty()) {
            return null;
        }
        var trace = new StringWriter();
        failure.printStackTrace(new PrintWriter(trace));
        String masked = mask(trace.toString());
        return masked.equals(trace.toString()) ? null : masked;
    }
}
