package dev.lamella.core.operator.install;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Permissions;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;

/**
 * Copies and moves trees of files so that a power cut loses nothing. A link counts as a file, and a socket or a pipe is
 * skipped.
 */
final class DurableTrees {
    private DurableTrees() {}

    /** The bytes that a copy takes, with each file in whole blocks. Files may come and go meanwhile. */
    static long size(Path folder, long block) throws IOException {
        long bytes = block;
        for (Path entry : FileTrees.list(folder)) {
            try {
                BasicFileAttributes file = Files.readAttributes(entry, BasicFileAttributes.class, NOFOLLOW_LINKS);
                bytes += file.isDirectory() ? size(entry, block) : (file.size() / block + 1) * block;
            } catch (NoSuchFileException e) {
                // The mod is still running.
            }
        }
        return bytes;
    }

    /** Keeps permissions and times. Nothing may be at {@code to} yet. */
    static void copy(Path from, Path to) throws IOException {
        if (Files.isDirectory(from, NOFOLLOW_LINKS)) {
            Permissions.createPrivateFolder(to);
            for (Path entry : FileTrees.list(from)) {
                copy(entry, to.resolve(entry.getFileName()));
            }
            DurableFiles.sync(to);
            Permissions.set(to, Permissions.of(from).replaceFirst("^...", "rwx"));
        } else if (Files.isSymbolicLink(from)) {
            Files.createSymbolicLink(to, Files.readSymbolicLink(from));
        } else if (Files.isRegularFile(from)) {
            Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES);
            boolean writable = Files.isWritable(to);
            // Windows syncs only a file that is open for writing.
            try (FileChannel file =
                    FileChannel.open(to, writable ? StandardOpenOption.WRITE : StandardOpenOption.READ)) {
                file.force(true);
            }
        }
    }

    /** Moves all that is in one folder into another, which it makes if need be. After a kill it can be called again. */
    static void moveContent(Path from, Path to) throws IOException {
        if (!Files.isDirectory(from)) {
            return;
        }
        if (!Files.isDirectory(to)) {
            Permissions.createPrivateFolder(to);
            DurableFiles.sync(FileTrees.parent(to));
        }
        for (Path entry : FileTrees.list(from)) {
            move(entry, to.resolve(entry.getFileName()));
        }
        DurableFiles.sync(to);
        DurableFiles.sync(from);
    }

    /**
     * Moves a file or a folder. Between file systems, the original is deleted only when its copy is complete. So if a
     * file exists in both places, the original is complete.
     */
    private static void move(Path from, Path to) throws IOException {
        if (!Files.isDirectory(to, NOFOLLOW_LINKS)) {
            try {
                Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
                return;
            } catch (AtomicMoveNotSupportedException e) {
                Files.deleteIfExists(to);
            }
        }
        if (Files.isDirectory(from, NOFOLLOW_LINKS)) {
            moveContent(from, to);
            Permissions.set(to, Permissions.of(from));
        } else {
            copy(from, to);
            DurableFiles.sync(FileTrees.parent(to));
        }
        Files.delete(from);
    }

    static boolean haveSameContent(Path one, Path other) throws IOException {
        List<Path> entries = FileTrees.list(one);
        if (entries.size() != FileTrees.list(other).size()) {
            return false;
        }
        for (Path entry : entries) {
            Path twin = other.resolve(entry.getFileName());
            boolean same = Files.isDirectory(entry, NOFOLLOW_LINKS)
                    ? Files.isDirectory(twin, NOFOLLOW_LINKS) && haveSameContent(entry, twin)
                    : FileState.of(entry).equals(FileState.of(twin));
            if (!same) {
                return false;
            }
        }
        return true;
    }
}
