package dev.lamella.core.lifecycle.operation;

import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.support.text.Rejection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entries of the root that may be a second copy of a loaded mod, such as a new jar beside the old one,
 * without reading the whole root at each reload.
 */
final class DuplicateFinder {
    /** File systems round modification times, so two changes within this interval may get the same time. */
    private static final long COARSEST_MILLIS = 3000;

    private final List<Path> roots;
    private final ModRegistry registry;
    private final Set<Path> harmless = new HashSet<>();
    /** The roots' newest modification time when they last held nothing but loaded mods and harmless entries. */
    private @Nullable FileTime settled;

    DuplicateFinder(List<Path> roots, ModRegistry registry) {
        this.roots = roots;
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
            List<FileTime> times = new ArrayList<>();
            for (Path root : roots) {
                times.add(Files.getLastModifiedTime(root));
            }
            return Collections.max(times);
        } catch (IOException e) {
            return null;
        }
    }
}
