package dev.lamella.core.operator.install;

import dev.lamella.core.support.home.DataFolders;
import dev.lamella.core.support.home.FileTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The copy of one data folder that an install makes before new code may migrate it. It is a row of the {@link Journal}.
 *
 * <p>The copy's name shows how far the work has come, so {@link #undo} can continue after the process was killed. The
 * copy is a draft while it is being made or thrown away, has its own name while it is complete, and has a third name
 * while it is moved back. The data folder itself is never renamed, since it may be a link or a mount point.
 *
 * @param owner the mod's folder or jar, which must not start while the data is incomplete
 * @param existed whether the data folder was there before
 * @param suffix of the copy's name
 * @param failedSuffix of the folder that gets what a failed version has written
 */
record DataCopy(Path folder, Path owner, boolean existed, String suffix, String failedSuffix) {
    Path copy() {
        return DataFolders.beside(folder, suffix);
    }

    Path failed() {
        return DataFolders.beside(folder, failedSuffix);
    }

    private Path draft() {
        return DataFolders.beside(folder, suffix + ".draft");
    }

    private Path returning() {
        return DataFolders.beside(folder, suffix + ".returning");
    }

    /** Whether one of the names that it needs is in use. */
    boolean clashes() {
        return FileTrees.isTaken(copy()) || FileTrees.isTaken(draft()) || FileTrees.isTaken(returning());
    }

    void make() throws IOException {
        if (existed) {
            DurableTrees.copy(folder.toRealPath(), draft());
            rename(draft(), copy());
        }
    }

    /**
     * Replaces the content of the data folder with an earlier copy, or empties the folder if there is no copy. Call it
     * after {@link #make}.
     */
    void replaceWith(@Nullable Path earlier) throws IOException {
        for (Path entry : FileTrees.list(folder)) {
            FileTrees.delete(entry);
        }
        for (Path entry : earlier == null ? List.<Path>of() : FileTrees.list(earlier)) {
            DurableTrees.copy(entry, FileTrees.createFolder(folder).resolve(entry.getFileName()));
        }
        if (Files.isDirectory(folder)) {
            DurableFiles.sync(folder);
        }
    }

    /** Puts the data back as it was. What has been written since is then in {@link #failed}. */
    void undo() throws IOException {
        if (!existed && !FileTrees.list(folder).isEmpty()) {
            DurableTrees.moveContent(folder, failed());
        }
        if (Files.isDirectory(copy())) {
            boolean untouched = !FileTrees.isTaken(failed())
                    && Files.isDirectory(folder)
                    && DurableTrees.haveSameContent(folder, copy());
            if (!untouched) {
                DurableTrees.moveContent(folder, failed());
            }
            rename(copy(), untouched ? draft() : returning());
        }
        if (Files.isDirectory(returning())) {
            DurableTrees.moveContent(returning(), folder);
            Files.delete(returning());
            DurableFiles.sync(FileTrees.parent(folder));
        }
        FileTrees.delete(draft());
    }

    private static void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        DurableFiles.sync(FileTrees.parent(to));
    }
}
