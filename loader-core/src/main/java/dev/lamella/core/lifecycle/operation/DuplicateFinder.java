package dev.lamella.core.lifecycle.operation;

import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.manifest.Candidate;
import dev.lamella.core.support.text.Rejection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries of the root that may be a second copy of a loaded mod, such as a new jar beside the old one,
 * without reading the whole root at each reload.
 */
final class DuplicateFinder {
    /** File systems round times, so a change this soon after another may leave the same one. */
    private static final long COARSEST_MILLIS = 3000;

    private final Path root;
    private final ModRegistry registry;
    private final Set<Path> harmless = new HashSet<>();
    /** The root's modification time when it last held nothing but loaded mods and harmless entries. */
    private @Nullable FileTime settled;

    DuplicateFinder(Path root, ModRegistry registry) {
        this.root = root;
        this.registry = registry;
    }

    void readInto(ModScan scan) throws Rejection {
        FileTime modified = modified();
        if (modified != null && modified.equals(settled)) {
            return;
        }
        boolean trusted = modified != null && System.currentTimeMillis() - modified.toMillis() > COARSEST_MILLIS;
        List<Path> others = scan.listUnloaded();
        harmless.retainAll(new HashSet<>(others));
        for (Path entry : others) {
            if (!harmless.contains(entry)) {
                ModScan.Entry scanned = scan.read(entry);
                Candidate candidate = scanned.candidate();
                // An unreadable jar may be a copy that is still being written.
                if (candidate == null ? scanned.problem() == null : registry.get(candidate.name()) == null) {
                    harmless.add(entry);
                }
            }
        }
        settled = trusted && harmless.size() == others.size() ? modified : null;
    }

    private @Nullable FileTime modified() {
        try {
            return Files.getLastModifiedTime(root);
        } catch (IOException e) {
            return null;
        }
    }
}
