package dev.lamella.core.discovery;

import dev.lamella.core.jar.Archive;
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
public record Found(
        Path location,
        String manifestLabel,
        ByteBuffer manifest,
        @Nullable Archive jar) {}
