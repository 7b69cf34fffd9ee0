package dev.lamella.core.loading.discovery;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModFormat;
import dev.lamella.core.loading.content.ModContent;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mod on disk whose manifest is valid.
 *
 * @param location its folder or its archive in the root
 * @param label that path as messages give it, or the package that it is being installed from
 * @param modDir its folder, which for an archive lies beside that
 * @param files the folder in which its entry, its libraries and {@code lang/} are read, unless they are in its archive
 * @param jar its archive
 */
public record Candidate(
        ModFormat.Layout layout,
        Path location,
        String label,
        Path modDir,
        Path files,
        @Nullable ModContent jar) {
    /** The layout of a mod, with the copy of its archive. */
    public record Found(ModFormat.Layout layout, @Nullable ModContent jar) {}

    public Manifest manifest() {
        return layout.manifest();
    }

    public String name() {
        return manifest().name();
    }

    public List<String> warnings() {
        return layout.warnings();
    }

    public boolean hasOptionalDependency(String mod) {
        return manifest().optionalDependencies().stream()
                .anyMatch(relation -> relation.name().equals(mod));
    }
}
