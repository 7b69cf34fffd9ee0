package dev.lamella.api;

import java.util.List;

/**
 * A semantic version. The natural order is SemVer's precedence, which unlike {@code equals} ignores the build.
 *
 * @param major the first number
 * @param minor the second number
 * @param patch the third number
 * @param preRelease the identifiers after {@code -}; empty for a release
 * @param build the text after {@code +}; may be empty
 */
public record Version(long major, long minor, long patch, List<String> preRelease, String build)
        implements Comparable<Version> {
    /** Copies the list. */
    public Version {
        preRelease = List.copyOf(preRelease);
    }

    /**
     * Reads a version, and completes {@code v1.2.3}, {@code 1.2}, {@code 1} and {@code 1.0-SNAPSHOT} to three numbers.
     *
     * @throws IllegalArgumentException saying what is wrong, if the text is not a version
     */
    public static Version parse(String text) {
        PartialVersion partial = PartialVersion.parse(text.strip());
        if (partial.hasWildcard()) {
            throw new IllegalArgumentException("a version has no wildcards");
        }
        return partial.lowest();
    }

    @Override
    public int compareTo(Version other) {
        int order = Long.compare(major, other.major);
        order = order != 0 ? order : Long.compare(minor, other.minor);
        order = order != 0 ? order : Long.compare(patch, other.patch);
        return order != 0 ? order : comparePreReleases(preRelease, other.preRelease);
    }

    private static int comparePreReleases(List<String> left, List<String> right) {
        if (left.isEmpty() || right.isEmpty()) {
            return Boolean.compare(left.isEmpty(), right.isEmpty());
        }
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            int order = compareIdentifiers(left.get(i), right.get(i));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(left.size(), right.size());
    }

    private static int compareIdentifiers(String left, String right) {
        boolean leftIsNumber = PartialVersion.isNumber(left);
        if (leftIsNumber != PartialVersion.isNumber(right)) {
            return leftIsNumber ? -1 : 1;
        }
        // Numbers have no leading zeros, so the longer is the greater, at any size.
        int byLength = leftIsNumber ? Integer.compare(left.length(), right.length()) : 0;
        return byLength != 0 ? byLength : left.compareTo(right);
    }

    /** The version in full, such as {@code 1.0.0-rc.1+b7}. */
    @Override
    public String toString() {
        return major + "." + minor + "." + patch
                + (preRelease.isEmpty() ? "" : "-" + String.join(".", preRelease))
                + (build.isEmpty() ? "" : "+" + build);
    }
}
