package dev.lamella.api;

import java.util.Optional;

/**
 * A reference from a manifest to another mod, by name and version range: a dependency, a conflict or a
 * {@code loadBefore} entry.
 *
 * @param name the other mod
 * @param range the versions that match; empty to match any version, and also a mod without a version
 */
public record Relation(String name, Optional<VersionRange> range) {
    /** Whether a mod of this name with that version, or with none, matches. */
    public boolean accepts(Optional<Version> version) {
        return range.isEmpty() || (version.isPresent() && range.get().contains(version.get()));
    }

    /** The name and the range, such as {@code economy ^2.0.0}. */
    @Override
    public String toString() {
        return range.isPresent() ? name + " " + range.get() : name;
    }
}
