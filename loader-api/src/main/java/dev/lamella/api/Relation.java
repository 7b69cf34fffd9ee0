package dev.lamella.api;

import java.util.Optional;

/**
 * A manifest's mention of another mod.
 *
 * @param name the other mod
 * @param range the versions meant; empty for any, a mod without a version included
 */
public record Relation(String name, Optional<VersionRange> range) {
    /** Whether a mod of this name with that version, or with none, is meant. */
    public boolean accepts(Optional<Version> version) {
        return range.isEmpty() || (version.isPresent() && range.get().contains(version.get()));
    }

    /** The name and the range, such as {@code economy ^2.0.0}. */
    @Override
    public String toString() {
        return range.isPresent() ? name + " " + range.get() : name;
    }
}
