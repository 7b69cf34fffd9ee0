package dev.lamella.core.operator.install;

import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Decides, for one mod, what an install or a remove does with each file, and changes nothing. A file is deleted only if
 * a package brought it and nobody has changed it since. Any other file that is in the way is renamed.
 */
final class FilePlan {
    private final Home home;
    private final InstalledMod old;
    private final InstalledMod.Shipped shipped;
    /** {@code null} for a remove. */
    private final @Nullable ModPackage incoming;

    private final Map<Path, Release.File> arriving = new HashMap<>();
    private final NavigableMap<Path, FileChange> changes = new TreeMap<>();

    /** What is now at each path that the old or the new version has. */
    private final SortedMap<Path, FileState> present = new TreeMap<>();

    private final SortedSet<Path> editsInPlace = new TreeSet<>();
    private final Set<Path> keptNames = new HashSet<>();

    /** Plans to install a package, or without one to remove the mod. */
    FilePlan(Home home, InstalledMod old, @Nullable ModPackage incoming) throws IOException, BadInput {
        this.home = home;
        this.old = old;
        this.incoming = incoming;
        this.shipped = old.shipped();
        if (incoming == null) {
            planRemove();
        } else {
            planInstall(incoming);
        }
    }

    private void planRemove() throws IOException {
        for (Path location : old.locations) {
            if (Files.isSymbolicLink(location)) {
                replace(location, FileState.of(location), FileState.ABSENT, null);
            }
        }
        for (Path path : shipped.files().keySet()) {
            if (!changes.containsKey(path) && linkAbove(path) == null) {
                present.put(path, FileState.of(path));
                drop(path, old.makesAMod(path));
            }
        }
        pruneFolders();
    }

    private void planInstall(ModPackage incoming) throws IOException, BadInput {
        if (Files.isSymbolicLink(old.folder)
                && (old.isFolderMod() || !incoming.release().isJar())) {
            throw throughLink(old.folder);
        }
        for (Map.Entry<String, Release.File> file : incoming.release().files().entrySet()) {
            arriving.put(old.pathOf(file.getKey()), file.getValue());
        }
        Set<Path> paths = new LinkedHashSet<>(shipped.files().keySet());
        paths.addAll(arriving.keySet());
        for (Path path : paths) {
            present.put(path, FileState.of(path));
        }
        for (Path path : present.keySet()) {
            Release.File file = arriving.get(path);
            if (file == null) {
                drop(path, old.makesAMod(path) || old.isLibrary(path));
            } else {
                update(path, file, incoming.sources().get(old.keyOf(path)));
            }
        }
        for (FileChange change : List.copyOf(changes.values())) {
            Path link = linkAbove(change.path());
            if (link != null) {
                throw throughLink(link);
            }
            if (change.after().exists()) {
                makeFolder(FileTrees.parent(change.path()));
            }
        }
        pruneFolders();
        for (FileChange change : List.copyOf(changes.values())) {
            if (change.before().isFolder() && change.after().exists()) {
                requireEmptied(change.path());
            }
        }
        seed(incoming);
    }

    private FileState now(Path path) {
        return Objects.requireNonNull(present.get(path));
    }

    private FileState shippedState(Path path) {
        return shipped.files().getOrDefault(path, FileState.ABSENT);
    }

    /**
     * Plans for a file that the new version lacks. An edited file stays, under another name if it
     * {@code wouldBeLoaded}.
     */
    private void drop(Path path, boolean wouldBeLoaded) {
        FileState now = now(path);
        if (now.matches(shippedState(path))) {
            replace(path, now, FileState.ABSENT, null);
        } else if (now.exists() && !now.isFolder() && wouldBeLoaded) {
            keep(path, now, FileState.ABSENT, null);
        } else if (now.exists() && !now.isFolder()) {
            editsInPlace.add(path);
        }
    }

    private void update(Path path, Release.File file, @Nullable Path source) throws IOException {
        FileState now = isOldFileInOtherCase(path) ? FileState.ABSENT : now(path);
        FileState content = file.content();
        boolean unedited = now.matches(shippedState(path));
        if (!content.exists()) {
            return;
        }
        if (!now.exists() || now.isFolder()) {
            replace(path, now, content, source);
        } else if (now.matches(content)) {
            if (!shippedState(path).equals(file.shipped())) {
                replace(path, now, content, source);
            }
        } else if ((shippedState(path).matches(file.shipped())
                        || shippedState(path).matches(content))
                && !isReinstalledEntry(path)
                && !(incoming != null && incoming.locked() && old.isCode(path))) {
            if (!unedited) {
                editsInPlace.add(path);
            }
        } else if (unedited) {
            replace(path, now, content, source);
        } else {
            keep(path, now, content, source);
        }
    }

    /** Whoever installs a version again, or after a remove, wants that version's code. */
    private boolean isReinstalledEntry(Path path) {
        return incoming != null
                && incoming.entry() != null
                && (old.keyOf(path) + "/").startsWith(incoming.entry() + "/")
                && (old.manifest == null
                        || Text.version(old.manifest).equals(incoming.release().version()));
    }

    /**
     * Where the file system ignores letter case, a file seems to exist already if the new version only spells its name
     * in another case.
     */
    private boolean isOldFileInOtherCase(Path path) throws IOException {
        if (!now(path).isFile() || shipped.files().containsKey(path)) {
            return false;
        }
        Path real = path.toRealPath();
        Path spelt = path.resolveSibling(real.getFileName());
        return !spelt.equals(path)
                && shipped.files().containsKey(spelt)
                && now(spelt).matches(shippedState(spelt));
    }

    private void replace(Path path, FileState now, FileState next, @Nullable Path source) {
        if (!now.equals(next)) {
            changes.put(path, new FileChange(FileChange.Kind.REPLACE, path, now, next, source, old.store.copyOf(now)));
        }
    }

    private void keep(Path path, FileState now, FileState next, @Nullable Path source) {
        editsInPlace.remove(path);
        Path kept = DurableFiles.keptName(path, other -> present.containsKey(other) || keptNames.contains(other));
        keptNames.add(kept);
        changes.put(path, new FileChange(FileChange.Kind.KEEP, path, now, next, source, kept));
    }

    /** The first link to a folder on the way from a path up to the root, or {@code null}. */
    private @Nullable Path linkAbove(Path path) {
        return foldersAbove(path)
                .filter(folder -> Files.isSymbolicLink(folder) && Files.isDirectory(folder))
                .findFirst()
                .orElse(null);
    }

    private Stream<Path> foldersAbove(Path path) {
        return Stream.iterate(FileTrees.parent(path), folder -> !home.roots().contains(folder), FileTrees::parent);
    }

    private BadInput throughLink(Path link) {
        return new BadInput(home.label(link) + " is a link, and installing " + old.name
                + " would change the files behind it. Change them yourself and run reload, or remove the link first.");
    }

    private void makeFolder(Path folder) throws IOException {
        FileChange planned = changes.get(folder);
        if (home.roots().contains(folder) || (planned != null && planned.after().isFolder())) {
            return;
        }
        FileState now = FileState.of(folder);
        if (!now.isFolder()) {
            if (!now.exists() || now.matches(shippedState(folder))) {
                replace(folder, now, FileState.NEW_FOLDER, null);
            } else {
                keep(folder, now, FileState.NEW_FOLDER, null);
            }
            makeFolder(FileTrees.parent(folder));
        }
    }

    /** Drops each folder that will hold nothing once its shipped files are gone. */
    private void pruneFolders() throws IOException {
        NavigableSet<Path> folders = new TreeSet<>();
        Set<Path> needed = new HashSet<>();
        for (FileChange change : changes.values()) {
            foldersAbove(change.path()).forEach(change.after().exists() ? needed::add : folders::add);
        }
        for (Path folder : folders.descendingSet()) {
            if (!needed.contains(folder) && !changes.containsKey(folder) && isEmptied(folder)) {
                replace(folder, FileState.of(folder), FileState.ABSENT, null);
            }
        }
    }

    private boolean isEmptied(Path folder) throws IOException {
        for (Path child : FileTrees.list(folder)) {
            FileChange change = changes.get(child);
            if (change == null
                    || change.kind() != FileChange.Kind.REPLACE
                    || change.after().exists()) {
                return false;
            }
        }
        return true;
    }

    private void requireEmptied(Path folder) throws IOException, BadInput {
        if (!isEmptied(folder)) {
            throw new BadInput(home.label(folder) + " is a folder with files that no package brought, and the new "
                    + old.name + " has a file of that name. Rename the folder.");
        }
    }

    private void seed(ModPackage incoming) throws IOException, BadInput {
        for (Map.Entry<String, FileState> seed : incoming.seeds().entrySet()) {
            Path path = old.pathOf(seed.getKey());
            boolean hasRoom =
                    foldersAbove(path).allMatch(folder -> Files.isDirectory(folder) || !FileTrees.isTaken(folder));
            if (hasRoom && !FileState.of(path).exists()) {
                Path source = incoming.sources().get(seed.getKey());
                changes.put(
                        path,
                        new FileChange(FileChange.Kind.SEED, path, FileState.ABSENT, seed.getValue(), source, null));
            }
        }
    }

    /** The changes, by path. */
    NavigableMap<Path, FileChange> changes() {
        return changes;
    }

    /** Entries for the files that stay as they are, so that an undo also restores those that failed new code has changed. */
    List<FileChange> guards() throws IOException {
        Map<Path, FileChange> guards = new TreeMap<>();
        for (Path file : present.keySet()) {
            if (now(file).exists() && linkAbove(file) == null) {
                for (Path path :
                        Stream.concat(Stream.of(file), foldersAbove(file)).toList()) {
                    if (!changes.containsKey(path) && !guards.containsKey(path)) {
                        FileState now = present.containsKey(path) ? now(path) : FileState.of(path);
                        guards.put(
                                path,
                                new FileChange(FileChange.Kind.REPLACE, path, now, now, null, old.store.copyOf(now)));
                    }
                }
            }
        }
        return List.copyOf(guards.values());
    }

    /** The shipped files that stay where they are although they have been edited. */
    SortedSet<Path> editsInPlace() {
        return editsInPlace;
    }

    /** The files that are as a package brought them, and so are unlikely to change while the old code stops. */
    Map<Path, FileState> uneditedFiles() {
        Map<Path, FileState> unedited = new HashMap<>(present);
        unedited.entrySet().removeIf(file -> !file.getValue().matches(shippedState(file.getKey())));
        return unedited;
    }

    /**
     * The files that a {@code rollback} would have to write, each as it is now; {@code null} if no rollback is to be
     * offered.
     */
    @Nullable
    SortedMap<Path, FileState> outgoingFiles() {
        boolean differs = changes.values().stream().anyMatch(change -> change.kind() != FileChange.Kind.SEED);
        if (!shipped.restorable() || !differs || (incoming != null && isSamePackage(incoming))) {
            return null;
        }
        SortedMap<Path, FileState> outgoing = new TreeMap<>();
        present.forEach((path, now) -> {
            boolean secondCopy = old.keyOf(path).equals(Release.JAR) && !path.equals(old.locations.get(0));
            if (!secondCopy && (now.isFile() || now.kind() == FileState.Kind.LINK)) {
                // An edit that stays in place needs no copy: it may be a database, and it will still be there.
                outgoing.put(path, editsInPlace.contains(path) ? FileState.ABSENT : now);
            }
        });
        return outgoing;
    }

    private boolean isSamePackage(ModPackage incoming) {
        return incoming.release().hasSameFilesAs(old.record.current())
                && changes.values().stream().noneMatch(change -> change.kind() == FileChange.Kind.KEEP);
    }

    /** Some files of the installed version as a release. */
    Release asRelease(String version, Map<Path, FileState> content) {
        SortedMap<String, Release.File> files = new TreeMap<>();
        content.forEach((path, state) -> files.put(
                old.keyOf(path),
                new Release.File(shippedState(path), state, !shipped.files().containsKey(path))));
        Release recorded = old.record.current();
        return new Release(version, recorded.version().equals(version) ? recorded.source() : "", files);
    }
}
