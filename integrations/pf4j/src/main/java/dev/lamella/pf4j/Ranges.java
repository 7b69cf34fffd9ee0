package dev.lamella.pf4j;

import dev.lamella.api.Version;
import dev.lamella.api.VersionRange;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Translates a version expression of PF4J's, which are those of java-semver, into a {@link VersionRange}. */
final class Ranges {
    private static final String NUMBERS = "\\d+(?:\\.\\d+){0,2}";
    private static final Pattern COMPARISON = Pattern.compile("([<>]=?|=)(" + NUMBERS + ")");
    private static final Pattern SPAN = Pattern.compile("(" + NUMBERS + ")-(" + NUMBERS + ")");

    private static final Pattern PREFIX = Pattern.compile("([~^]?)(" + NUMBERS + ")(?:\\.[xX*])*");

    private Ranges() {}

    /**
     * Empty for any version.
     *
     * @throws IllegalArgumentException if it is malformed, or has a negation or parentheses
     */
    static Optional<VersionRange> translate(String expression) {
        String text = expression
                .replaceAll("\\s*([&|-])\\s*", "$1")
                .replaceAll("([<>=~^])\\s+", "$1")
                .strip();
        if (text.isEmpty() || text.equals("*")) {
            return Optional.empty();
        }
        if (text.contains("!") || text.contains("(")) {
            throw new IllegalArgumentException("write it without ! and parentheses, as in >=1.0.0 & <1.2.0 | >1.2.0");
        }
        String range = Stream.of(text.split("\\|+", 0))
                .map(all -> Stream.of(all.split("&+", 0)).map(Ranges::term).collect(Collectors.joining(" ")))
                .collect(Collectors.joining(" || "));
        return Optional.of(VersionRange.parse(range).withPreReleases());
    }

    /** There a whole version stands for itself alone, and a compared one is completed with zeros. */
    private static String term(String text) {
        Matcher comparison = COMPARISON.matcher(text);
        Matcher span = SPAN.matcher(text);
        if (comparison.matches()) {
            return comparison.group(1) + Version.parse(comparison.group(2));
        } else if (span.matches()) {
            return ">=" + Version.parse(span.group(1)) + " <=" + Version.parse(span.group(2));
        } else if (text.matches("\\d+\\.\\d+\\.\\d+.*")) {
            return "=" + text;
        }
        Matcher prefix = PREFIX.matcher(text);
        if (!prefix.matches()) {
            return text;
        }
        // Unlike in npm, a pre-release of the first version beyond such a range is still within it.
        long[] numbers = Stream.of(prefix.group(2).split("\\.", 0))
                .mapToLong(Long::parseLong)
                .toArray();
        int last = prefix.group(1).equals("~") ? Math.min(numbers.length - 1, 1) : numbers.length - 1;
        if (prefix.group(1).equals("^")) {
            last = IntStream.range(0, numbers.length)
                    .filter(i -> numbers[i] != 0)
                    .findFirst()
                    .orElse(last);
        }
        numbers[last]++;
        String beyond =
                Arrays.stream(numbers, 0, last + 1).mapToObj(Long::toString).collect(Collectors.joining("."));
        return ">=" + Version.parse(prefix.group(2)) + " <" + Version.parse(beyond);
    }
}
