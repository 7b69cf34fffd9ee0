package dev.lamella.core.loading.discovery;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModFormat;
import dev.lamella.core.loading.manifest.ManifestReader;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lamella's own two layouts: a folder with a {@code manifest.json}, and a jar with one at its root. */
public final class ManifestFormat implements ModFormat {
    public static final String MANIFEST = "manifest.json";

    /** A manifest that is wrong, with the name in it if that can be read. */
    static final class Malformed extends RuntimeException {
        private static final long serialVersionUID = 1;

        final @Nullable String mod;

        Malformed(@Nullable String mod, BadInput cause) {
            super(cause.getMessage(), null, false, false);
            this.mod = mod;
        }
    }

    private final HeapBudget heap;

    ManifestFormat(HeapBudget heap) {
        this.heap = heap;
    }

    public static boolean isOwn(Layout layout) {
        return layout.descriptor().equalsIgnoreCase(MANIFEST);
    }

    /** The folder's manifest, in whatever letter case, or {@code null}. */
    public static @Nullable Path manifestIn(Path folder) throws IOException {
        Path usual = folder.resolve(MANIFEST);
        if (java.nio.file.Files.isRegularFile(usual)) {
            return usual;
        }
        for (Path child : FileTrees.list(folder)) {
            if (FileTrees.name(child).equalsIgnoreCase(MANIFEST)) {
                return child;
            }
        }
        return null;
    }

    @Override
    public Optional<Layout> read(Files files) throws IOException {
        Path inFolder = files.isArchive() ? null : manifestIn(files.path());
        byte[] bytes = inFolder != null
                ? Json.bytes(inFolder)
                : files.isArchive() && Discovery.isJar(files.path())
                        ? files.read(MANIFEST).orElse(null)
                        : null;
        if (bytes == null) {
            return Optional.empty();
        }
        String name = null;
        try {
            var reader = new ManifestReader(bytes, files.label() + (files.isArchive() ? "!/" : "/") + MANIFEST, heap);
            name = reader.name();
            Manifest manifest = reader.read(!files.isArchive());
            return Optional.of(new Layout(
                    manifest,
                    inFolder == null ? MANIFEST : FileTrees.name(inFolder),
                    "lib",
                    Optional.empty(),
                    false,
                    reader.warnings()));
        } catch (BadInput e) {
            throw new Malformed(name, e);
        }
    }
}
