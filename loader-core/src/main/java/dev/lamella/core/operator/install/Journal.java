package dev.lamella.core.operator.install;

import dev.lamella.core.support.home.DataFolders;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.JsonLines;
import dev.lamella.core.support.home.ModsLock;
import dev.lamella.core.support.home.Permissions;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Applies a list of file changes atomically. The list is written to disk before the first change, with a copy of
 * everything that it deletes, so whoever next takes the {@link ModsLock} can undo an interrupted change. Deleting the
 * list is the commit.
 */
public final class Journal {
    private static final String DATA = "data";

    private final Home home;
    private final Path dir;
    private final Path file;
    private final Map<Path, Path> setAside = new TreeMap<>();
    /** By path, so a folder comes before what is in it. */
    private final NavigableMap<Path, FileChange> changes = new TreeMap<>();

    private final List<DataCopy> data = new ArrayList<>();

    /** The paths that an undo could not restore to their earlier state. */
    private final Map<Path, IOException> unrestored = new TreeMap<>();

    /** Whether the changes are still to be committed or undone. */
    private boolean pending;

    private int staged;

    private Journal(Home home) {
        this.home = home;
        this.dir = home.installDir();
        this.file = dir.resolve("journal");
    }

    static Journal begin(Home home) throws IOException, BadInput {
        recover(home, true);
        if (isPending(home)) {
            throw new BadInput("An install that was cut short cannot be undone from " + home.label(home.installDir())
                    + ". The log says why. Mend that, and try again.");
        }
        var journal = new Journal(home);
        Files.createDirectory(journal.dir);
        return journal;
    }

    /** Whether an install or a remove is under way or was cut short, in which case the next start undoes it. */
    public static boolean isPending(Home home) {
        var journal = new Journal(home);
        return Files.exists(journal.file) || FormatOneJournal.isIn(journal.dir);
    }

    /** Undoes an install or a remove that was cut short, and clears what it left. It is a {@link ModsLock.Recovery}. */
    public static Map<Path, String> recover(Home home, boolean writable) throws BadInput {
        var journal = new Journal(home);
        boolean cutShort = isPending(home);
        if (cutShort && !writable) {
            throw new BadInput("An install in " + home.dir() + " was cut short, and cannot be undone while the "
                    + "home cannot be written to. Start it once as a user who can write there.");
        }
        if (!writable || !Files.isDirectory(journal.dir)) {
            return Map.of();
        }
        try {
            journal.setAside.putAll(FormatOneJournal.undo(home, journal.dir));
            if (FileState.of(journal.file).exists()) {
                journal.read();
                journal.undo();
            }
            if (cutShort) {
                Log.CORE.warn("An install or a remove was cut short, and has been undone.");
            }
            ModStore.deleteAllUnused(home);
            FileTrees.delete(journal.dir);
            return Map.of();
        } catch (IOException e) {
            String message = "An install that was cut short cannot be undone from " + home.label(journal.dir) + ": "
                    + ErrorText.reason(e)
                    + ". Mend that, and try again. To go on with the files as they are, delete that folder.";
            if (journal.unrestored.isEmpty()) {
                throw new BadInput(message);
            }
            Log.CORE.error("{}", message);
            return journal.unrestored.keySet().stream()
                    .flatMap(path -> journal.rootOf(path).stream()
                            .map(root -> root.resolve(root.relativize(path).getName(0))))
                    .distinct()
                    .collect(Collectors.toMap(entry -> entry, entry -> message));
        } finally {
            journal.setAside.forEach((path, kept) ->
                    Log.CORE.warn("What was then in {} is kept as {}.", home.label(path), home.label(kept)));
        }
    }

    /** A new path for something that is needed only until the end of this change. */
    Path stage() {
        return dir.resolve("staged-" + ++staged);
    }

    /** Makes the changes. If that fails, they are still to be undone. */
    void apply(List<FileChange> planned, List<DataCopy> copies) throws IOException {
        data.clear();
        data.addAll(copies);
        changes.clear();
        planned.forEach(change -> changes.put(change.path(), change));
        write();
        for (DataCopy copy : data) {
            copy.make();
        }
        for (FileChange change : changes.descendingMap().values()) {
            if (change.kind() == FileChange.Kind.KEEP) {
                Files.move(change.path(), Objects.requireNonNull(change.saved()));
            } else if (change.altersDisk() && change.before().exists()) {
                delete(change.path(), change.after().exists());
            }
        }
        for (FileChange change : changes.values()) {
            if (change.altersDisk() && change.after().exists()) {
                DurableFiles.create(change.path(), change.after(), change.source());
            }
        }
    }

    /** A folder that is not empty, or is a mount point, stays unless its name is needed. */
    private static void delete(Path path, boolean needed) throws IOException {
        try {
            Files.delete(path);
        } catch (IOException e) {
            if (needed || !Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                throw e;
            }
        }
    }

    /** If this fails, the journal is still there and the changes are still to be undone. */
    void commit() throws IOException {
        syncFolders(changes.keySet().stream());
        Path done = Files.move(file, dir.resolve("committed"));
        try {
            DurableFiles.sync(dir);
        } catch (IOException e) {
            Files.move(done, file);
            throw e;
        }
        pending = false;
    }

    /**
     * Restores each path to its earlier state. This is safe after an apply or an undo that was interrupted. If one path
     * fails, the other paths are still restored, and the journal stays for another attempt.
     */
    void undo() throws IOException {
        if (!pending) {
            return;
        }
        for (DataCopy copy : data) {
            try {
                copy.undo();
            } catch (IOException e) {
                unrestored.put(copy.owner(), e);
            }
            if (Files.isDirectory(copy.failed())) {
                setAside.put(copy.folder(), copy.failed());
            }
        }
        for (FileChange change : changes.descendingMap().values()) {
            try {
                if (!isBehindNewLink(change.path())) {
                    DurableFiles.deleteDraftOf(change.path());
                    clear(change);
                }
            } catch (IOException e) {
                unrestored.put(change.path(), e);
            }
        }
        for (FileChange change : changes.values()) {
            try {
                if (unrestored.keySet().stream().noneMatch(change.path()::startsWith)) {
                    restore(change);
                }
            } catch (IOException e) {
                unrestored.put(change.path(), e);
            }
        }
        if (!unrestored.isEmpty()) {
            throw unrestored.values().iterator().next();
        }
        commit();
    }

    /** Whether data has yet to be restored. If so, the next undo would set aside whatever a mod writes meanwhile. */
    boolean owesData() {
        return pending && !data.isEmpty();
    }

    private boolean isBehindNewLink(Path path) {
        for (Path folder = path.getParent(); folder != null; folder = folder.getParent()) {
            if (changes.containsKey(folder) && Files.isSymbolicLink(folder)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Clears a path that is not in its earlier state. What this change has put there is deleted, and anything else is
     * renamed.
     */
    private void clear(FileChange change) throws IOException {
        Path path = change.path();
        if (change.kind() == FileChange.Kind.SEED || (change.kind() == FileChange.Kind.KEEP && !isRenamed(change))) {
            return;
        }
        FileState now = FileState.of(path);
        if (!now.exists() || (change.kind() == FileChange.Kind.REPLACE && now.matches(change.before()))) {
            return;
        }
        if (now.isFolder() && (!change.before().exists() || FileTrees.list(path).isEmpty())) {
            delete(path, change.before().exists());
        } else if (!now.isFolder() && now.matches(change.after())) {
            Files.delete(path);
        } else {
            setAside.put(path, Files.move(path, DurableFiles.keptName(path, this::isPlanned)));
        }
    }

    private boolean isPlanned(Path path) {
        return changes.containsKey(path) || changes.values().stream().anyMatch(change -> path.equals(change.saved()));
    }

    private void restore(FileChange change) throws IOException {
        if (change.kind() == FileChange.Kind.KEEP) {
            if (isRenamed(change)) {
                Files.move(Objects.requireNonNull(change.saved()), change.path());
            }
        } else if (change.before().exists()) {
            FileState now = FileState.of(change.path());
            if (!now.exists()) {
                DurableFiles.create(change.path(), change.before(), change.saved());
            } else if (!now.equals(change.before())) {
                Permissions.set(change.path(), change.before().permissions());
            }
        }
    }

    private static boolean isRenamed(FileChange change) throws IOException {
        return FileState.of(Objects.requireNonNull(change.saved())).exists();
    }

    /** What an undo has found in the way and renamed, with each new name. */
    Map<Path, Path> setAside() {
        return setAside;
    }

    private void write() throws IOException {
        syncFolders(changes.values().stream().map(FileChange::saved).filter(Objects::nonNull));
        Path draft = stage();
        JsonLines.write(
                draft,
                Stream.concat(
                        data.stream().map(this::row),
                        changes.values().stream()
                                .map(change -> List.of(
                                        Text.fold(change.kind().name()),
                                        format(change.path()),
                                        change.before().format(),
                                        change.after().format(),
                                        change.saved() == null ? "" : format(change.saved())))));
        Files.move(draft, file);
        pending = true;
        syncFolders(Stream.of(file));
    }

    private void read() throws IOException, BadInput {
        pending = true;
        JsonLines.read(
                file, home.label(file), "Look the mod's folder over, then delete " + home.label(dir) + ".", row -> {
                    if (row.get(0).equals(DATA)) {
                        data.add(dataCopy(row));
                        return;
                    }
                    Path path = parse(row.get(1));
                    var kind = FileChange.Kind.valueOf(row.get(0).toUpperCase(Locale.ROOT));
                    FileState before = FileState.parse(row.get(2));
                    FileState after = FileState.parse(row.get(3));
                    Path saved = row.get(4).isEmpty() ? null : parse(row.get(4));
                    changes.put(path, new FileChange(kind, path, before, after, null, saved));
                });
    }

    /**
     * A world lies outside the mods folders, and may be another home's. Its path is stored relative to the root, so it
     * stays valid if both are moved together.
     */
    private List<String> row(DataCopy copy) {
        return List.of(
                DATA,
                FileTrees.relative(home.root(), copy.folder()),
                format(copy.owner()),
                String.valueOf(copy.existed()),
                copy.suffix(),
                copy.failedSuffix());
    }

    private DataCopy dataCopy(List<String> row) throws BadInput {
        Path folder = FolderNames.resolve(home.root(), row.get(1)).normalize();
        if (!(row.get(4) + row.get(5)).matches("[\\w-]+")) {
            throw new IllegalArgumentException();
        }
        return new DataCopy(
                DataFolders.isOfAWorld(folder) ? folder : parse(row.get(1)),
                parse(row.get(2)),
                Boolean.parseBoolean(row.get(3)),
                row.get(4),
                row.get(5));
    }

    /**
     * Returns the change that sets a small list file of the runtime to these rows, or deletes it if there are no rows.
     * The result is empty if the file has these rows already.
     */
    Optional<FileChange> changeOfList(Path list, List<List<String>> rows) throws IOException {
        Path draft = stage();
        if (!rows.isEmpty()) {
            JsonLines.write(draft, rows.stream());
        }
        FileState before = FileState.of(list);
        FileState after = FileState.of(draft);
        if (before.content().equals(after.content())) {
            return Optional.empty();
        }
        Path saved = before.isFile() ? stage() : null;
        if (saved != null) {
            DurableFiles.create(saved, before, list);
        }
        return Optional.of(new FileChange(FileChange.Kind.REPLACE, list, before, after, draft, saved));
    }

    /** A path in another root than the journal's is written in full. */
    private String format(Path path) {
        return path.startsWith(home.root()) ? FileTrees.relative(home.root(), path) : path.toString();
    }

    private Path parse(String text) throws BadInput {
        Path path = FolderNames.resolve(home.root(), text).normalize();
        return JsonLines.inside(rootOf(path).orElse(home.root()), path.toString());
    }

    private Optional<Path> rootOf(Path path) {
        return home.roots().stream().filter(path::startsWith).findFirst();
    }

    /** Syncs each folder on the way from the root to these paths. */
    private void syncFolders(Stream<Path> paths) throws IOException {
        List<Path> folders = paths.flatMap(path -> Stream.iterate(
                        path.getParent(),
                        folder -> folder != null && rootOf(folder).isPresent(),
                        Path::getParent))
                .distinct()
                .filter(Files::isDirectory)
                .toList();
        for (Path folder : folders) {
            DurableFiles.sync(folder);
        }
    }

    /** Clears what was staged and, unless an undo has failed, the copies that these stores no longer need. */
    void finish(Collection<ModStore> stores) {
        try {
            if (!pending) {
                for (ModStore store : stores) {
                    store.deleteUnused();
                }
                FileTrees.delete(dir);
            }
        } catch (IOException e) {
            Log.CORE.debug("{} is left for the next start to clear: {}", home.label(dir), ErrorText.reason(e));
        }
    }
}
