package dev.lamella.api;

import dev.lamella.api.VersionRange.Bound;
import java.util.ArrayList;
import java.util.List;
import java.util.StringTokenizer;

/** Turns the text of a range into alternatives, each a list of bounds that must all hold. */
final class RangeParser {
    private static final int MAX_LENGTH = 1024;
    private static final List<String> OPERATORS = List.of("<=", ">=", "~>", "<", ">", "=", "^", "~");

    private final List<Bound> bounds = new ArrayList<>();

    private RangeParser() {}

    static VersionRange parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("a range has at most " + MAX_LENGTH + " characters");
        }
        if (text.startsWith("[") || text.startsWith("(") || text.contains(",")) {
            throw new IllegalArgumentException("ranges are written as in npm, such as ^1.0.0 or >=1.0.0 <2.0.0");
        }
        if (text.isEmpty()) {
            return new VersionRange(text, false, List.of(List.of()));
        }
        List<List<Bound>> alternatives = new ArrayList<>();
        boolean bare = false;
        for (int start = 0; start <= text.length(); ) {
            int bars = text.indexOf("||", start);
            int end = bars < 0 ? text.length() : bars;
            List<String> words = words(text.substring(start, end));
            bare = start == 0 && bars < 0 && isBare(words);
            alternatives.add(new RangeParser().alternative(words, bare));
            start = end + 2;
        }
        return new VersionRange(text, bare, alternatives);
    }

    private static List<String> words(String text) {
        List<String> words = new ArrayList<>();
        for (var tokens = new StringTokenizer(text); tokens.hasMoreTokens(); ) {
            words.add(tokens.nextToken());
        }
        if (words.isEmpty()) {
            throw new IllegalArgumentException("a version is missing; * stands for any");
        }
        return words;
    }

    private static boolean isBare(List<String> words) {
        return words.size() == 1
                && operator(words.get(0)).isEmpty()
                && version(words.get(0)).given() == 3;
    }

    private List<Bound> alternative(List<String> words, boolean bare) {
        if (bare) {
            PartialVersion version = version(words.get(0));
            from(version);
            below(version.next(1));
        } else if (words.size() == 3 && words.get(1).equals("-")) {
            from(version(words.get(0)));
            through(version(words.get(2)));
        } else {
            for (var rest = words.iterator(); rest.hasNext(); ) {
                String word = rest.next();
                String operator = operator(word);
                boolean apart = word.equals(operator) && rest.hasNext();
                apply(operator, version(apart ? rest.next() : word.substring(operator.length())));
            }
        }
        return bounds;
    }

    private static String operator(String word) {
        for (String operator : OPERATORS) {
            if (word.startsWith(operator)) {
                return operator;
            }
        }
        return "";
    }

    private static PartialVersion version(String text) {
        PartialVersion version = PartialVersion.parse(text);
        if (version.given() < 3 && !version.lowest().preRelease().isEmpty()) {
            throw new IllegalArgumentException("a pre-release needs all three numbers, as in 1.0.0-SNAPSHOT");
        }
        return version;
    }

    private void apply(String operator, PartialVersion version) {
        switch (operator) {
            case ">=" -> from(version);
            case "<=" -> through(version);
            case ">" -> above(version);
            case "<" -> {
                if (version.given() == 3) {
                    bounds.add(new Bound(version.lowest(), false, false));
                } else {
                    below(version.lowest());
                }
            }
            case "~", "~>" -> keeping(2, version);
            case "^" -> keeping(firstNonZero(version.lowest()), version);
            default -> {
                from(version);
                through(version);
            }
        }
    }

    private static int firstNonZero(Version version) {
        if (version.major() > 0) {
            return 1;
        }
        return version.minor() > 0 ? 2 : 3;
    }

    /** Adds the bounds for the versions from this one upwards that have the same first {@code count} numbers. */
    private void keeping(int count, PartialVersion version) {
        from(version);
        if (version.given() > 0) {
            below(version.next(Math.min(count, version.given())));
        }
    }

    private void from(PartialVersion version) {
        if (version.given() > 0) {
            bounds.add(new Bound(version.lowest(), true, true));
        }
    }

    private void through(PartialVersion version) {
        if (version.given() == 3) {
            bounds.add(new Bound(version.lowest(), false, true));
        } else if (version.given() > 0) {
            below(version.next(version.given()));
        }
    }

    private void above(PartialVersion version) {
        switch (version.given()) {
            case 3 -> bounds.add(new Bound(version.lowest(), true, false));
            case 0 -> below(version.lowest());
            default -> bounds.add(new Bound(version.next(version.given()), true, true));
        }
    }

    /** Adds an upper bound that excludes a release and all its pre-releases, of which {@code -0} is the lowest. */
    private void below(Version release) {
        Version lowest = new Version(release.major(), release.minor(), release.patch(), List.of("0"), "");
        bounds.add(new Bound(lowest, false, false));
    }
}
