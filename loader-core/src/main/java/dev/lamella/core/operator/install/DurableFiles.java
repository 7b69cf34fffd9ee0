package dev.lamella.core.operator.install;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Permissions;
import java.io.File;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Writes files so that, after a kill or a power cut, each is whole or absent. */
final class DurableFiles {
    /** A file is written under this name, in its own folder and so on its own file system, and then renamed. */
    private static final String DRAFT = ".lamella-draft";

    private static final String KEPT = ".kept";

    /** File systems allow a name 255 bytes. */
    private static final int LONGEST_STEM = 240;

    private DurableFiles() {}

    /** Creates the file, link or folder that {@code state} describes, where nothing is yet. {@code source} has the content, if the state is a file's. */
    static void create(Path path, FileState state, @Nullable Path source) throws IOException {
        FileTrees.createFolder(FileTrees.parent(path));
        switch (state.kind()) {
            case FILE -> copy(Objects.requireNonNull(source), path, state);
            case LINK -> Files.createSymbolicLink(path, path.getFileSystem().getPath(state.content()));
            case FOLDER -> Permissions.set(Files.createDirectory(path), state.permissions());
            case ABSENT, OTHER -> {}
        }
    }

    private static void copy(Path source, Path file, FileState state) throws IOException {
        Path draft = file.resolveSibling(DRAFT);
        Files.deleteIfExists(draft);
        Permissions.createPrivate(draft);
        try (FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE)) {
            if (!FileState.copy(source, Channels.newOutputStream(channel)).equals(state.content())) {
                throw new IOException(source + " has changed since it was read");
            }
            channel.force(true);
        }
        Permissions.set(draft, state.permissions());
        Files.move(draft, file);
    }

    /** Deletes what a copy to that path has left if it was cut short. */
    static void deleteDraftOf(Path file) throws IOException {
        if (Files.isDirectory(FileTrees.parent(file))) {
            Files.deleteIfExists(file.resolveSibling(DRAFT));
        }
    }

    /** The first of {@code NAME.kept}, {@code NAME.kept-2} and so on that is neither on the disk nor reserved. */
    static Path keptName(Path file, Predicate<Path> reserved) {
        String name = FileTrees.name(file);
        while (name.getBytes(UTF_8).length > LONGEST_STEM) {
            name = name.substring(0, name.offsetByCodePoints(name.length(), -1));
        }
        Path kept = file.resolveSibling(name + KEPT);
        for (int number = 2; FileTrees.isTaken(kept) || reserved.test(kept); number++) {
            kept = file.resolveSibling(name + KEPT + "-" + number);
        }
        return kept;
    }

    /** Flushes a folder's list of entries to the disk. This is skipped on Windows, which cannot open a folder. */
    static void sync(Path folder) throws IOException {
        if (File.separatorChar != '\\') {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }
}
