package dev.lamella.api;

import java.util.List;

/**
 * A version as it is written, which may stop short ({@code 1.2}) or end in wildcards ({@code 1.x}).
 *
 * @param lowest the version with zeros for the numbers that are not given
 * @param given how many numbers are given, from 0 to 3
 */
record PartialVersion(Version lowest, int given, boolean hasWildcard) {
    private static final int MAX_LENGTH = 256;
    private static final int MAX_DIGITS = 16;

    static PartialVersion parse(String text) {
        if (text.length() > MAX_LENGTH) {
            throw new IllegalArgumentException("a version has at most " + MAX_LENGTH + " characters");
        }
        String rest = text.startsWith("v") || text.startsWith("V") ? text.substring(1) : text;
        String build = "";
        int plus = rest.indexOf('+');
        if (plus >= 0) {
            build = String.join(".", identifiers(rest.substring(plus + 1), true));
            rest = rest.substring(0, plus);
        }
        List<String> preRelease = List.of();
        int dash = rest.indexOf('-');
        if (dash >= 0) {
            preRelease = identifiers(rest.substring(dash + 1), false);
            rest = rest.substring(0, dash);
        }
        String[] parts = rest.split("\\.", -1);
        if (parts.length > 3) {
            throw new IllegalArgumentException("a version has at most three numbers");
        }
        long[] numbers = new long[3];
        int given = 0;
        for (int i = 0; i < parts.length; i++) {
            if (!parts[i].equalsIgnoreCase("x") && !parts[i].equals("*")) {
                if (given < i) {
                    throw new IllegalArgumentException("a number cannot follow a wildcard");
                }
                numbers[given++] = number(parts[i]);
            }
        }
        return new PartialVersion(
                new Version(numbers[0], numbers[1], numbers[2], preRelease, build), given, given < parts.length);
    }

    static boolean isNumber(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return !text.isEmpty();
    }

    private static long number(String text) {
        if (!isNumber(text)) {
            throw new IllegalArgumentException(text.isEmpty() ? "a number is missing" : text + " is not a number");
        }
        if (text.length() > MAX_DIGITS) {
            throw new IllegalArgumentException(text + " is too large");
        }
        rejectLeadingZero(text);
        return Long.parseLong(text);
    }

    private static List<String> identifiers(String text, boolean isBuild) {
        List<String> identifiers = List.of(text.split("\\.", -1));
        for (String identifier : identifiers) {
            if (identifier.isEmpty() || !identifier.chars().allMatch(PartialVersion::isIdentifierPart)) {
                throw new IllegalArgumentException(
                        "what follows - or + must be letters, digits and hyphens, with single dots between");
            }
            if (!isBuild && isNumber(identifier)) {
                rejectLeadingZero(identifier);
            }
        }
        return identifiers;
    }

    private static boolean isIdentifierPart(int c) {
        return c == '-' || (c < 128 && Character.isLetterOrDigit(c));
    }

    private static void rejectLeadingZero(String number) {
        if (number.length() > 1 && number.charAt(0) == '0') {
            throw new IllegalArgumentException(number + " has a leading zero");
        }
    }

    /** The lowest release whose first {@code count} numbers are above this one's. */
    Version next(int count) {
        return switch (count) {
            case 1 -> new Version(lowest.major() + 1, 0, 0, List.of(), "");
            case 2 -> new Version(lowest.major(), lowest.minor() + 1, 0, List.of(), "");
            default -> new Version(lowest.major(), lowest.minor(), lowest.patch() + 1, List.of(), "");
        };
    }
}
