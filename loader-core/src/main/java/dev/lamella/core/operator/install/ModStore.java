package dev.lamella.core.operator.install;

import dev.lamella.api.LockedMod;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Stores one mod's earlier versions, in a folder of {@code .installed/} in the root. It has the mod's
 * {@link InstallRecord}, and a copy of each file of the earlier versions, named by its SHA-256 so that versions share
 * what they have in common.
 */
public final class ModStore {
    private static final String RECORD = "record";

    private final Home home;
    private final Path dir;
    private final Set<Path> verified = new HashSet<>();

    private ModStore(Home home, Path dir) {
        this.home = home;
        this.dir = dir;
    }

    static ModStore of(Home home, String mod) throws BadInput {
        return new ModStore(home, FolderNames.resolve(home.recordsDir(), FolderNames.key(mod)));
    }

    /** The versions that {@code rollback} can bring back, the newest first; empty text for one without a number. */
    public static List<String> earlierVersions(Home home, String mod) throws IOException, BadInput {
        return of(home, mod).read().earlier().stream().map(Release::version).toList();
    }

    /** How many installs ago the mod had exactly the locked files; 0 if they are not kept. */
    public static int stepsBackTo(Home home, LockedMod mod) throws IOException, BadInput {
        List<Release> earlier = FolderNames.fault(mod.name()) == null
                ? of(home, mod.name()).read().earlier()
                : List.of();
        return earlier.stream().map(Release::digestOfContent).toList().indexOf(mod.sha256()) + 1;
    }

    Path recordFile() {
        return dir.resolve(RECORD);
    }

    InstallRecord read() throws IOException, BadInput {
        try {
            return InstallRecord.read(recordFile(), home.label(recordFile()));
        } catch (NoSuchFileException e) {
            return InstallRecord.NONE;
        }
    }

    /** Where the copy of a file is; {@code null} for a state that needs none. */
    @Nullable
    Path copyOf(FileState state) {
        return state.isFile() ? dir.resolve(state.content()) : null;
    }

    /** Copies a file here, unless its content is. Only the owner can read a copy, since the original may be private. */
    void save(Path file, FileState state) throws IOException {
        Path copy = copyOf(state);
        if (copy != null && !verified.contains(copy)) {
            if (!FileState.of(copy).matches(state)) {
                Files.deleteIfExists(copy);
                DurableFiles.create(copy, new FileState(FileState.Kind.FILE, "", state.content()), file);
            }
            verified.add(copy);
        }
    }

    /** Deletes the copies that the record does not name. No journal may be pending. */
    void deleteUnused() throws IOException {
        Set<Path> needed = new HashSet<>(Set.of(recordFile()));
        try {
            for (Release release : read().earlier()) {
                release.files().values().forEach(file -> needed.add(copyOf(file.content())));
            }
        } catch (BadInput damagedRecord) {
            return;
        }
        for (Path file : FileTrees.list(dir)) {
            if (!needed.contains(file)) {
                FileTrees.delete(file);
            }
        }
        for (Path folder : List.of(dir, FileTrees.parent(dir))) {
            if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                    && FileTrees.list(folder).isEmpty()) {
                Files.delete(folder);
            }
        }
    }

    static void deleteAllUnused(Home home) throws IOException {
        for (Path dir : FileTrees.list(home.recordsDir())) {
            if (Files.isDirectory(dir, LinkOption.NOFOLLOW_LINKS)) {
                new ModStore(home, dir).deleteUnused();
            }
        }
    }
}
