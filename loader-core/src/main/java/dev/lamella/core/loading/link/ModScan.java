package dev.lamella.core.loading.link;

import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.loading.discovery.Discovery;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.discovery.ManifestFormat;
import dev.lamella.core.loading.discovery.ModFolders;
import dev.lamella.core.loading.layer.Snapshot;
import dev.lamella.core.loading.layer.SnapshotFactory;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.ModsLock;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Rejection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads mods from the disk for one operation. It reads each file once, and deletes the copies that no mod came to use. */
public final class ModScan implements AutoCloseable {
    private final Home home;
    private final Discovery discovery;
    private final SnapshotFactory snapshots;
    private final FileStamps stamps;
    private final ModsLock lock;

    private final Map<String, LinkedMod> loaded;
    private final Map<Path, Entry> entries = new LinkedHashMap<>();

    private final ModFolders folders;

    /** One entry of the root: a mod, a problem, or neither. */
    public final class Entry {
        private final Path location;
        private FileStamps.@Nullable Stamp stamp;
        private long readAt;
        private @Nullable Candidate candidate;
        private @Nullable Snapshot snapshot;
        private @Nullable Problem problem;
        /** The mod of which it is only an older form. */
        private @Nullable String supersededMod;

        private Entry(Path location) {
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

        void read() {
            readAt = System.currentTimeMillis();
            stamp = stamps.of(location);
            String label = home.label(location);
            String damage = lock.damageOf(location);
            if (damage != null && !FileTrees.isHidden(location)) {
                problem =
                        new Problem(FileTrees.name(location), Code.ROLLBACK_FAILED, label + " is not whole. " + damage);
                return;
            }
            try {
                Candidate.Found found = discovery.open(location, label, true);
                if (found != null) {
                    take(found, label);
                }
            } catch (Rejection e) {
                problem = e.first();
            }
        }

        private void take(Candidate.Found found, String label) {
            String name = found.layout().manifest().name();
            try {
                boolean isModDir = found.jar() == null && ManifestFormat.isOwn(found.layout());
                Path modDir = isModDir ? location : folderOf(name, FileTrees.parent(location));
                supersededMod = found.layout().superseded() ? name : null;
                candidate = supersededMod != null
                        ? null
                        : new Candidate(
                                found.layout(),
                                location,
                                label,
                                modDir,
                                found.jar() == null ? location : modDir,
                                found.jar());
            } catch (BadInput e) {
                problem = new Problem(FileTrees.name(location), Code.BAD_MANIFEST, e.getMessage());
            }
            if (candidate == null && found.jar() != null) {
                found.jar().close();
            }
        }

        /** Takes the snapshot on first use; {@code null} if there is a problem. */
        public @Nullable Snapshot snapshot() {
            if (snapshot == null && problem == null && candidate != null) {
                try {
                    snapshot = snapshots.take(candidate);
                } catch (BadInput e) {
                    problem = new Problem(candidate.name(), Code.BAD_MODULE, e.getMessage());
                }
            }
            return snapshot;
        }

        /** Tells the watcher that this state of the files has been dealt with. */
        public void acknowledge() {
            if (stamp != null) {
                stamps.acknowledge(location, stamp);
            }
        }
    }

    ModScan(
            Home home,
            Discovery discovery,
            SnapshotFactory snapshots,
            FileStamps stamps,
            ModsLock lock,
            Map<String, LinkedMod> loaded) {
        this.home = home;
        this.discovery = discovery;
        this.snapshots = snapshots;
        this.stamps = stamps;
        this.lock = lock;
        this.loaded = loaded;
        this.folders = new ModFolders(home);
    }

    /** The folder that a mod has, or will get in that root. A loaded mod keeps its own, which spares its reload a listing. */
    public Path folderOf(String mod, Path root) throws BadInput {
        LinkedMod running = loaded.get(mod);
        return running != null && !Files.isDirectory(FolderNames.resolve(root, mod))
                ? running.candidate().modDir()
                : folders.of(mod, root);
    }

    private List<Path> listRoot() throws Rejection {
        try {
            return home.listRoots();
        } catch (BadInput e) {
            throw new Rejection(FileTrees.name(home.root()), Code.BAD_MANIFEST, e.getMessage());
        }
    }

    /** The entries of the root that are not loaded mods. */
    public List<Path> listUnloaded() throws Rejection {
        Set<Path> inUse = new HashSet<>();
        for (LinkedMod mod : loaded.values()) {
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

    /** Adds every entry of the root, for the caller to read, on any thread. */
    List<Entry> addUnread() throws Rejection {
        for (Path location : listRoot()) {
            entries.put(location, new Entry(location));
        }
        return List.copyOf(entries.values());
    }

    public Entry read(Path location) {
        Entry scanned = entries.get(location);
        if (scanned == null) {
            scanned = new Entry(location);
            scanned.read();
            entries.put(location, scanned);
        }
        return scanned;
    }

    /** Takes a loaded mod as it was loaded, whatever has become of its files. */
    public void keep(Snapshot snapshot) {
        put(snapshot.candidate()).snapshot = snapshot;
    }

    /** Treats a mod as if it were already at its location. */
    public Entry put(Candidate candidate) {
        hide(candidate.location());
        Entry scanned = Objects.requireNonNull(entries.get(candidate.location()));
        scanned.candidate = candidate;
        return scanned;
    }

    /** Treats an entry of the root as if it were gone. */
    public void hide(Path location) {
        Entry before = entries.put(location, new Entry(location));
        if (before != null) {
            release(before);
        }
    }

    public Collection<Entry> entries() {
        return entries.values();
    }

    /** The status of each mod that has been read, as long as none is loaded, by name. */
    public Map<String, ModStatus> statuses() {
        Map<String, ModStatus> statuses = new TreeMap<>();
        for (Entry entry : entries.values()) {
            String name = entry.name();
            if (entry.candidate != null) {
                statuses.put(
                        entry.candidate.name(),
                        new ModStatus(
                                entry.candidate.name(),
                                Optional.of(entry.candidate.manifest()),
                                ModState.UNLOADED,
                                Optional.empty()));
            } else if (name != null) {
                statuses.putIfAbsent(
                        name,
                        new ModStatus(name, Optional.empty(), ModState.FAILED, Optional.ofNullable(entry.problem)));
            }
        }
        return statuses;
    }

    /** Where a mod lies, with its older forms. */
    public List<Path> locationsOf(String mod) {
        return entries.values().stream()
                .filter(entry -> mod.equals(entry.name()) || mod.equals(entry.supersededMod))
                .map(Entry::location)
                .toList();
    }

    /** A warning for each folder that hides jar mods. A jar mod's own folder may have copies of it. */
    public List<String> misplacedMods() {
        Set<Path> ofMods = new HashSet<>();
        for (Entry entry : entries.values()) {
            if (entry.candidate != null) {
                ofMods.add(entry.candidate.modDir());
            }
        }
        List<String> warnings = new ArrayList<>();
        for (Entry entry : entries.values()) {
            if (entry.name() == null && !ofMods.contains(entry.location) && !FileTrees.isHidden(entry.location)) {
                Discovery.misplacedMods(entry.location, home.label(entry.location))
                        .ifPresent(warnings::add);
            }
        }
        return warnings;
    }

    /** The entries that are listed under a name. */
    public List<Entry> named(String name) {
        return entries.values().stream()
                .filter(entry -> name.equals(entry.name()))
                .toList();
    }

    private void release(Entry scanned) {
        Candidate candidate = scanned.candidate;
        LinkedMod running = candidate == null ? null : loaded.get(candidate.name());
        if (candidate == null) {
            return;
        }
        if (running != null && running.runsFrom(candidate)) {
            if (scanned.readAt != 0) {
                stamps.noteRead(scanned.location, scanned.readAt);
            }
            return;
        }
        if (scanned.snapshot != null) {
            scanned.snapshot.delete();
        } else if (candidate.jar() != null) {
            candidate.jar().close();
        }
    }

    @Override
    public void close() {
        for (Entry scanned : entries.values()) {
            release(scanned);
        }
    }
}
