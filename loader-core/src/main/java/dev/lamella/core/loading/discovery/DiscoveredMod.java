package dev.lamella.core.loading.discovery;

import dev.lamella.core.loading.content.ModContent;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * A folder or a jar that holds a manifest.
 *
 * @param location the folder or the jar
 * @param manifestLabel the manifest's path, as messages give it
 * @param manifest the manifest's bytes
 * @param jar the jar of a jar mod, already taken, so that its manifest and its code are of one moment
 */
public record DiscoveredMod(
        Path location,
        String manifestLabel,
        ByteBuffer manifest,
        @Nullable ModContent jar) {}
