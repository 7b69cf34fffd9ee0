package dev.lamella.core.operator.console;

import dev.lamella.api.Manifest;
import dev.lamella.api.Version;
import dev.lamella.core.lifecycle.operation.ModQueries;
import dev.lamella.core.loading.discovery.Discovery;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.link.ModScanner;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.text.Rejection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells where the disk has another version of a mod than the one that runs, which the next start would load. */
final class DiskVersions {
    private final ModQueries mods;
    private final ModScanner scanner;
    private @Nullable Map<String, Manifest> elsewhere;

    DiskVersions(ModQueries mods, ModScanner scanner) {
        this.mods = mods;
        this.scanner = scanner;
    }

    /** What the disk has instead, such as {@code 2.0.0}; {@code null} if it has the same, or the mod is not loaded. */
    @Nullable
    String instead(String name) {
        LinkedMod running = mods.loaded().get(name);
        if (running == null) {
            return null;
        }
        Manifest onDisk = read(running.candidate().location());
        if (onDisk == null || !onDisk.name().equals(name)) {
            onDisk = elsewhere().get(name);
        }
        if (onDisk == null) {
            return "no readable copy";
        }
        return onDisk.version().equals(running.manifest().version())
                ? null
                : onDisk.version().map(Version::toString).orElse("no version number");
    }

    /** The mods in the rest of the root, where a jar may have come under another name. */
    private Map<String, Manifest> elsewhere() {
        if (elsewhere == null) {
            elsewhere = new HashMap<>();
            try (ModScan scan = scanner.begin(mods.loaded())) {
                for (Path location : scan.listUnloaded()) {
                    boolean mayBeMod = !FileTrees.isHidden(location)
                            && (Discovery.isArchive(location) || Files.isDirectory(location));
                    Manifest manifest = mayBeMod ? read(location) : null;
                    if (manifest != null) {
                        elsewhere.put(manifest.name(), manifest);
                    }
                }
            } catch (Rejection unreadableRoot) {
                return Map.of();
            }
        }
        return elsewhere;
    }

    private @Nullable Manifest read(Path location) {
        try {
            return scanner.manifestAt(location);
        } catch (IOException e) {
            return null;
        }
    }
}
