package dev.lamella.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A range of versions in npm's syntax ({@code ^ ~ x * - || < <= > >= =}), with npm's rule that a pre-release matches
 * only a range that names a pre-release of the same three numbers. Unlike in npm, a range that is one bare version,
 * {@code 1.2.3}, means {@code >=1.2.3 <2.0.0}, and a malformed range is always rejected.
 */
public final class VersionRange {
    private final String text;
    private final boolean bare;
    private final boolean withPreReleases;
    private final List<List<Bound>> alternatives;

    VersionRange(String text, boolean bare, List<List<Bound>> alternatives) {
        this(text, bare, false, alternatives);
    }

    private VersionRange(String text, boolean bare, boolean withPreReleases, List<List<Bound>> alternatives) {
        this.withPreReleases = withPreReleases;
        this.text = text;
        this.bare = bare;
        this.alternatives = alternatives;
    }

    /**
     * Reads a range.
     *
     * @throws IllegalArgumentException saying what is wrong, if the text is not a range
     */
    public static VersionRange parse(String text) {
        return RangeParser.parse(text.strip());
    }

    /**
     * Returns the same range without npm's rule for pre-releases, so that it contains every pre-release between its
     * bounds. This is meant for a {@link ModFormat}.
     */
    public VersionRange withPreReleases() {
        return new VersionRange(text, bare, true, alternatives);
    }

    /** Whether the version is in the range. */
    public boolean contains(Version version) {
        for (List<Bound> bounds : alternatives) {
            boolean within = true;
            boolean eligible = withPreReleases || version.preRelease().isEmpty();
            for (Bound bound : bounds) {
                within &= bound.holds(version);
                eligible |= bound.invitesPreReleasesOf(version);
            }
            if (within && eligible) {
                return true;
            }
        }
        return false;
    }

    /** Whether the range extends above the version, so that updating a mod could bring it into the range. */
    public boolean reachesAbove(Version version) {
        return alternatives.stream()
                .anyMatch(bounds -> bounds.stream()
                        .allMatch(bound -> bound.lower() || bound.limit().compareTo(version) > 0));
    }

    /** Whether the range is one full version with no operator, which people read in different ways. */
    public boolean isBare() {
        return bare;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VersionRange range
                && text.equals(range.text)
                && withPreReleases == range.withPreReleases;
    }

    @Override
    public int hashCode() {
        return text.hashCode();
    }

    /** The range as it was written. */
    @Override
    public String toString() {
        return text;
    }

    /** One end of a range. */
    record Bound(Version limit, boolean lower, boolean inclusive) {
        boolean holds(Version version) {
            int order = version.compareTo(limit);
            return order == 0 ? inclusive : (order > 0) == lower;
        }

        boolean invitesPreReleasesOf(Version version) {
            return !limit.preRelease().isEmpty()
                    && limit.major() == version.major()
                    && limit.minor() == version.minor()
                    && limit.patch() == version.patch();
        }
    }
}
