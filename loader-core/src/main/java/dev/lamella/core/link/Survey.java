package dev.lamella.core.link;

import dev.lamella.api.Manifest;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.discovery.Discovery;
import dev.lamella.core.discovery.Found;
import dev.lamella.core.discovery.ModFolders;
import dev.lamella.core.discovery.Rejection;
import dev.lamella.core.discovery.Stamps;
import dev.lamella.core.home.FileTrees;
import dev.lamella.core.home.HeapBudget;
import dev.lamella.core.layer.Snapshot;
import dev.lamella.core.manifest.Candidate;
import dev.lamella.core.text.BadInput;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What one operation has read from the disk. It reads each file once, and deletes the copies that no mod came to use. */
public final class Survey implements AutoCloseable, Candidate.FolderOf {
    private final Site site;
    private final Map<String, Linked> loaded;
    private final Map<Path, Reading> readings = new LinkedHashMap<>();
    private final HeapBudget heap = HeapBudget.quarter();
    private final ModFolders folders;

    /** One entry of the root: a mod, a problem, or neither. */
    public final class Reading {
        private final Path location;
        private Stamps.@Nullable Stamp stamp;
        private @Nullable Candidate candidate;
        private @Nullable Snapshot snapshot;
        private @Nullable Problem problem;

        private Reading(Path location) {
            this.location = location;
        }

        public Path location() {
            return location;
        }

        public @Nullable Candidate candidate() {
            return candidate;
        }

        /** Why it has no candidate or, once that has been asked for, no snapshot. */
        public @Nullable Problem problem() {
            return problem;
        }

        /** The name that it is listed under; {@code null} if it is no mod. */
        public @Nullable String name() {
            if (candidate != null) {
                return candidate.name();
            }
            return problem == null ? null : problem.mod();
        }

        private void read() {
            stamp = site.stamps().of(location);
            String label = site.home().label(location);
            try {
                Found found = new Discovery(site.archives()).open(location, label);
                candidate = found == null ? null : Candidate.read(found, label, Survey.this, heap);
            } catch (Rejection e) {
                problem = e.first();
            }
        }

        /** Takes the snapshot on first use; {@code null} if there is a problem. */
        public @Nullable Snapshot snapshot() {
            if (snapshot == null && problem == null && candidate != null) {
                try {
                    snapshot = site.snapshots().take(candidate);
                } catch (BadInput e) {
                    problem = new Problem(candidate.name(), Code.BAD_MODULE, e.getMessage());
                }
            }
            return snapshot;
        }

        /** Tells the watcher that this state of the files has been dealt with. */
        public void acknowledge() {
            if (stamp != null) {
                site.stamps().take(location, stamp);
            }
        }
    }

    /** {@code loaded} is a live view of the loaded mods. */
    public Survey(Site site, Map<String, Linked> loaded) {
        this.site = site;
        this.loaded = loaded;
        this.folders = new ModFolders(site.home().root());
    }

    /** A loaded mod keeps its folder, which spares its reload a listing of the root. */
    @Override
    public Path mod(String name) throws BadInput {
        Linked running = loaded.get(name);
        return running != null ? running.candidate().modDir() : folders.of(name);
    }

    private List<Path> listRoot() throws Rejection {
        Path root = site.home().root();
        try {
            return FileTrees.list(root);
        } catch (IOException e) {
            throw new Rejection(
                    FileTrees.name(root),
                    Code.BAD_MANIFEST,
                    BadInput.unreadable(site.home().label(root), e).getMessage());
        }
    }

    /** The entries of the root that are not loaded mods. */
    public List<Path> listUnloaded() throws Rejection {
        Set<Path> inUse = new HashSet<>();
        for (Linked mod : loaded.values()) {
            inUse.add(mod.candidate().location());
        }
        List<Path> others = listRoot();
        others.removeAll(inUse);
        return others;
    }

    public void readUnloaded() throws Rejection {
        for (Path location : listUnloaded()) {
            read(location);
        }
    }

    /** Reads the whole root on all cores, with the snapshots of the mods that are likely to load. */
    public void readAll() throws Rejection {
        List<Reading> all = new ArrayList<>();
        for (Path location : listRoot()) {
            all.add(new Reading(location));
            readings.put(location, all.get(all.size() - 1));
        }
        Parallel.forEach(all, site.threads(), new Consumer<>() {
            @Override
            public void accept(Reading reading) {
                reading.read();
                reading.acknowledge();
                Manifest manifest = reading.candidate == null ? null : reading.candidate.manifest();
                if (manifest != null && !manifest.passive() && mayLoad(manifest)) {
                    reading.snapshot();
                }
            }
        });
    }

    private boolean mayLoad(Manifest manifest) {
        return site.platform().runs(manifest.platform())
                && !site.keptOff().names().contains(manifest.name());
    }

    public Reading read(Path location) {
        Reading reading = readings.get(location);
        if (reading == null) {
            reading = new Reading(location);
            reading.read();
            readings.put(location, reading);
        }
        return reading;
    }

    /** Takes a loaded mod as it was loaded, whatever has become of its files. */
    public void keep(Snapshot snapshot) {
        put(snapshot.candidate()).snapshot = snapshot;
    }

    /** Takes a mod as if it lay at its location already. */
    public Reading put(Candidate candidate) {
        hide(candidate.location());
        Reading reading = Objects.requireNonNull(readings.get(candidate.location()));
        reading.candidate = candidate;
        return reading;
    }

    /** Takes an entry of the root as gone. */
    public void hide(Path location) {
        Reading before = readings.put(location, new Reading(location));
        if (before != null) {
            release(before);
        }
    }

    public Collection<Reading> readings() {
        return readings.values();
    }

    /** The entries that are listed under a name. */
    public List<Reading> named(String name) {
        List<Reading> named = new ArrayList<>();
        for (Reading reading : readings.values()) {
            if (name.equals(reading.name())) {
                named.add(reading);
            }
        }
        return named;
    }

    private void release(Reading reading) {
        Candidate candidate = reading.candidate;
        Linked running = candidate == null ? null : loaded.get(candidate.name());
        if (candidate == null || (running != null && running.runsFrom(candidate))) {
            return;
        }
        if (reading.snapshot != null) {
            reading.snapshot.delete();
        } else if (candidate.jar() != null) {
            candidate.jar().close();
        }
    }

    @Override
    public void close() {
        for (Reading reading : readings.values()) {
            release(reading);
        }
    }
}
