package dev.lamella.core.loading.manifest;

import dev.lamella.api.Manifest;
import dev.lamella.core.loading.content.ZipReader;
import dev.lamella.core.loading.discovery.Discovery;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads just the manifest of a folder or a jar, to see what is there now, and copies nothing. */
public final class DiskManifest {
    private DiskManifest() {}

    /** The manifest; {@code null} if there is none that makes sense. */
    public static @Nullable Manifest at(Path location) throws IOException {
        boolean isFolder = Files.isDirectory(location);
        Path file = isFolder ? Discovery.manifestIn(location) : location;
        if (file == null || !Files.isRegularFile(file)) {
            return null;
        }
        byte[] bytes = isFolder ? Json.bytes(file) : ZipReader.peek(file, Discovery.MANIFEST, Json.MAX_BYTES + 1);
        try {
            return bytes == null ? null : new ManifestReader(bytes, "", HeapBudget.quarter()).read(isFolder);
        } catch (BadInput e) {
            return null;
        }
    }
}
