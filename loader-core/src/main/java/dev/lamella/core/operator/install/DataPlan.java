package dev.lamella.core.operator.install;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModChange;
import dev.lamella.core.support.home.DataFolders;
import dev.lamella.core.support.home.DataVersions;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.FileStore;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one install or roll-back does about the mods' data: which folders it copies, and which versions it records. */
final class DataPlan {
    private static final long BLOCK = 4096;
    /** The disk space that a copy must leave free, for the journal and the new files. */
    private static final long SPARE_BYTES = 1 << 20;

    /** @param earlier the suffix of the copies that are to come back; {@code null} for a migration */
    private record Change(
            InstalledMod mod, int from, int to, @Nullable String earlier) {}

    private final Home home;
    private final DataVersions versions;
    private final Map<String, Change> changes = new LinkedHashMap<>();
    private final Map<DataCopy, Change> copies = new LinkedHashMap<>();

    DataPlan(Home home) throws BadInput {
        this.home = home;
        this.versions = DataVersions.read(home);
    }

    /**
     * Adds one mod to the plan, before anything stops.
     *
     * @param running the manifest of its loaded version, if any
     * @param stops whether a loaded version stops for this change
     */
    void add(InstalledMod old, Manifest incoming, @Nullable Manifest running, boolean stops, boolean force)
            throws Rejection, BadInput {
        Manifest user = running != null ? running : old.manifest;
        int present = Math.max(versions.of(old.name).version(), user == null ? 0 : user.dataVersion());
        if (!force) {
            versions.requireReadable(incoming, old.modDir, present);
        }
        if (incoming.dataVersion() > present) {
            if (running != null && !stops) {
                throw new BadInput(
                        Text.title(incoming) + " raises the dataVersion, but the data of a preload mod cannot be copied"
                                + " while it runs. Stop the runtime, and run: lamella install");
            }
            changes.put(old.name, new Change(old, present, incoming.dataVersion(), null));
        } else if (incoming.dataVersion() != versions.of(old.name).version()) {
            versions.set(old.name, new DataVersions.Entry(incoming.dataVersion(), ""));
        }
    }

    /**
     * Plans to restore the copy of the data together with the earlier code, after a migration has failed at its first
     * start.
     */
    void addRestore(InstalledMod old, Manifest earlier) throws Rejection, IOException {
        DataVersions.Entry entry = versions.of(old.name);
        if (earlier.dataVersion() < entry.version()) {
            boolean copyIsThere = entry.copy().isEmpty()
                    || DataFolders.of(home, old.name, old.modDir).stream()
                            .anyMatch(folder -> Files.isDirectory(DataFolders.beside(folder, entry.copy())));
            if (!copyIsThere || !entry.copy().matches("|v" + earlier.dataVersion() + "(-\\d+)?")) {
                versions.requireReadable(earlier, old.modDir, 0);
            }
            changes.put(old.name, new Change(old, entry.version(), earlier.dataVersion(), entry.copy()));
        }
    }

    boolean migrates(String mod) {
        Change change = changes.get(mod);
        return change != null && change.earlier() == null;
    }

    void requireRoom() throws IOException, BadInput {
        Map<FileStore, Long> needed = new HashMap<>();
        for (Change change : changes.values()) {
            for (Path folder : DataFolders.of(home, change.mod().name, change.mod().modDir)) {
                if (Files.isDirectory(folder)) {
                    FileStore disk = Files.getFileStore(FileTrees.parent(folder));
                    long bytes = needed.merge(disk, DurableTrees.size(folder, BLOCK), Long::sum) + SPARE_BYTES;
                    if (bytes > disk.getUsableSpace()) {
                        throw new BadInput("The dataVersion of " + change.mod().name + " changes, so "
                                + home.label(folder)
                                + " must be copied first. That needs " + (bytes >> 20) + " MiB, and the disk has "
                                + (disk.getUsableSpace() >> 20) + " MiB free. Make room, and try again.");
                    }
                }
            }
        }
    }

    /** The copies to make, once the old code has stopped. */
    List<DataCopy> planCopies() throws IOException {
        copies.clear();
        for (Change change : changes.values()) {
            InstalledMod mod = change.mod();
            List<Path> folders = DataFolders.of(home, mod.name, mod.modDir);
            Path owner = mod.locations.isEmpty() ? mod.folder : mod.locations.get(0);
            List<DataCopy> own = List.of();
            for (int number = 1; own.isEmpty() || own.stream().anyMatch(DataCopy::clashes); number++) {
                String end = number == 1 ? "" : "-" + number;
                String suffix = (change.earlier() == null ? "v" + change.from() : "failed") + end;
                own = folders.stream()
                        .map(folder -> new DataCopy(
                                folder, owner, Files.isDirectory(folder), suffix, failedSuffix(folder, suffix)))
                        .toList();
            }
            boolean hasData = own.stream().anyMatch(DataCopy::existed);
            if (hasData || !mod.locations.isEmpty()) {
                own.forEach(copy -> copies.put(copy, change));
            }
            String suffix = hasData && change.earlier() == null ? own.get(0).suffix() : "";
            versions.set(mod.name, new DataVersions.Entry(change.to(), suffix));
        }
        return List.copyOf(copies.keySet());
    }

    private static String failedSuffix(Path folder, String taken) {
        String suffix = "failed";
        for (int number = 2; suffix.equals(taken) || FileTrees.isTaken(DataFolders.beside(folder, suffix)); number++) {
            suffix = "failed-" + number;
        }
        return suffix;
    }

    /** Puts the earlier data in place, after the journal has copied the present data. */
    void restore() throws IOException {
        for (Map.Entry<DataCopy, Change> each : copies.entrySet()) {
            String earlier = each.getValue().earlier();
            if (earlier != null) {
                each.getKey()
                        .replaceWith(
                                earlier.isEmpty()
                                        ? null
                                        : DataFolders.beside(each.getKey().folder(), earlier));
            }
        }
    }

    /**
     * Deletes the copies that a committed restore has used. The data folder now has all their content, and a copy that
     * stayed would be mistaken for a later copy.
     */
    void dropRestoredCopies() {
        copies.forEach((copy, change) -> {
            String earlier = change.earlier();
            if (earlier != null && !earlier.isEmpty()) {
                TempCopies.discard(DataFolders.beside(copy.folder(), earlier));
            }
        });
    }

    List<List<String>> versionRows() {
        return versions.rows();
    }

    /** Where the copies are, once the change is committed. */
    List<ModChange> notes() {
        List<ModChange> notes = new ArrayList<>();
        copies.forEach((copy, change) -> {
            if (copy.existed()) {
                String text = change.earlier() == null
                        ? "A copy of " + home.label(copy.folder()) + " from before this version is in "
                                + home.label(copy.copy()) + ". Delete it when you no longer need to go back."
                        : "What was written to " + home.label(copy.folder()) + " is kept as " + home.label(copy.copy())
                                + ".";
                notes.add(new ModChange.Warning(change.mod().name, text));
            }
        });
        return notes;
    }
}
