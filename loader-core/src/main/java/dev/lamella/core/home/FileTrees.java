package dev.lamella.core.home;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The file operations that the JDK has no single call for. */
public final class FileTrees {
    private FileTrees() {}

    /** Makes a folder unless it is there. Unlike {@link Files#createDirectories} on Java 17, it accepts a link to one. */
    public static Path folder(Path folder) throws IOException {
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

    public static boolean isHidden(Path path) {
        return name(path).startsWith(".");
    }

    /** The regular files at or below a path, through links. */
    public static List<Path> files(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            return paths.filter(Files::isRegularFile).sorted().toList();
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
        Path draft = file.resolveSibling("." + name(file) + ".draft");
        Files.deleteIfExists(draft);
        try {
            Files.writeString(draft, text, CREATE_NEW, WRITE, SYNC);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }
}
