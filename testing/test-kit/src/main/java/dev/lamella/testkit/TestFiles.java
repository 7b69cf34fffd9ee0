package dev.lamella.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** File operations that throw nothing checked. */
public final class TestFiles {
    private TestFiles() {}

    public static Path write(Path file, String text) {
        return write(file, text.getBytes(UTF_8));
    }

    /** Writes a file, in place if it exists, with its folders. */
    public static Path write(Path file, byte[] content) {
        return unchecked(() -> {
            Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
            return Files.write(file, content);
        });
    }

    public static byte[] read(Path file) {
        return unchecked(() -> Files.readAllBytes(file));
    }

    /** The regular files at or below a path, sorted. */
    public static List<Path> under(Path root) {
        return tree(root).stream().filter(Files::isRegularFile).toList();
    }

    /** Copies a file or a folder. */
    public static void copy(Path from, Path to) {
        under(from).forEach(file -> write(to.resolve(from.relativize(file)), read(file)));
    }

    /** Deletes a file or a folder. */
    public static void delete(Path root) {
        tree(root).stream()
                .sorted(Comparator.reverseOrder())
                .forEach(path -> unchecked(() -> Files.deleteIfExists(path)));
    }

    private static List<Path> tree(Path root) {
        return unchecked(() -> {
            try (Stream<Path> paths = Files.walk(root)) {
                return paths.sorted().toList();
            }
        });
    }

    private static <T> T unchecked(FileWork<T> work) {
        try {
            return work.run();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private interface FileWork<T> {
        T run() throws IOException;
    }

    /** Unpacks a zip, with its empty folders. */
    public static void unzip(Path zip, Path folder) {
        try (var entries = new ZipInputStream(Files.newInputStream(zip))) {
            for (ZipEntry entry; (entry = entries.getNextEntry()) != null; ) {
                if (entry.isDirectory()) {
                    Files.createDirectories(folder.resolve(entry.getName()));
                } else {
                    write(folder.resolve(entry.getName()), entries.readAllBytes());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
