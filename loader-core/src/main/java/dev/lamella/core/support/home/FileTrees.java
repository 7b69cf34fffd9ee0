package dev.lamella.core.support.home;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The file operations that the JDK has no single call for. */
public final class FileTrees {
    private FileTrees() {}

    /** Makes a folder unless it is there. Unlike {@link Files#createDirectories} on Java 17, it accepts a link to one. */
    public static Path createFolder(Path folder) throws IOException {
        return Files.isDirectory(folder) ? folder : Files.createDirectories(folder);
    }

    /** What is in a folder, by name; nothing if it is no folder. */
    public static List<Path> list(Path folder) throws IOException {
        List<Path> paths = new ArrayList<>();
        if (Files.isDirectory(folder)) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
                for (Path entry : entries) {
                    paths.add(entry);
                }
            } catch (DirectoryIteratorException e) {
                throw e.getCause();
            }
            Collections.sort(paths);
        }
        return paths;
    }

    public static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    public static Path parent(Path path) {
        return Objects.requireNonNull(path.getParent());
    }

    /** The way from a folder to a path in it, with {@code /} between the names on any system. */
    public static String relative(Path folder, Path path) {
        return folder.relativize(path).toString().replace(File.separatorChar, '/');
    }

    /** Whether anything has that name, a link that leads nowhere included. */
    public static boolean isTaken(Path path) {
        return Files.exists(path, LinkOption.NOFOLLOW_LINKS);
    }

    public static boolean isHidden(Path path) {
        return name(path).startsWith(".");
    }

    /** The regular files at or below a path, through links. */
    public static List<Path> files(Path root) throws IOException {
        return walk(root).stream().filter(Files::isRegularFile).toList();
    }

    /** All that is at or below a path, through links, sorted. */
    public static List<Path> walk(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            return paths.sorted().toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Deletes a file or a tree if it is there. A link is deleted, never followed. */
    public static void delete(Path path) throws IOException {
        try {
            Files.deleteIfExists(path);
        } catch (DirectoryNotEmptyException e) {
            for (Path child : list(path)) {
                delete(child);
            }
            Files.delete(path);
        }
    }

    /** Writes a file so that a reader, or a start after a crash, finds all of the text or none of it. */
    public static void writeWhole(Path file, String text) throws IOException {
        writeWhole(file, text, false);
    }

    /** As {@link #writeWhole(Path, String)}. An existing file keeps its permissions, and a link stays a link. */
    public static void writeWhole(Path file, String text, boolean ownerOnly) throws IOException {
        boolean exists = Files.exists(file);
        Path real = exists ? file.toRealPath() : file;
        Path draft = real.resolveSibling("." + name(real) + ".draft");
        Files.deleteIfExists(draft);
        try {
            if (ownerOnly || exists) {
                Permissions.createPrivate(draft);
            }
            Files.writeString(draft, text, CREATE, WRITE, SYNC);
            if (exists) {
                Permissions.set(draft, Permissions.of(real));
            }
            Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
