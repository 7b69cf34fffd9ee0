package dev.lamella.engine.entity;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A text that the engine keeps for one app across restarts. A simulation has no folder, and keeps nothing. */
public final class AppFile {
    private final @Nullable Path file;

    public AppFile(@Nullable Path folder, String name) {
        this.file = folder == null ? null : folder.toAbsolutePath().resolve(name);
    }

    /** A crash may have cut the last character of an appended text in half, which must not hide the rest. */
    public Optional<String> read() throws IOException {
        return file == null || Files.notExists(file)
                ? Optional.empty()
                : Optional.of(new String(Files.readAllBytes(file), UTF_8));
    }

    /** After a power cut the file has the old text or the new, and it has the new once this has returned. */
    public void write(String text) throws IOException {
        if (file != null) {
            Path folder = Files.createDirectories(Objects.requireNonNull(file.getParent()));
            Path fresh = folder.resolve(file.getFileName() + ".new");
            write(fresh, text, false, true);
            Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
            syncFolder(folder);
            // The folder itself may be new.
            syncFolder(Objects.requireNonNullElse(folder.getParent(), folder));
        }
    }

    /** Adds to a file that {@link #write} has made. With {@code sync}, it waits until the disk has all of the file. */
    public void append(String text, boolean sync) throws IOException {
        if (file != null) {
            write(file, text, true, sync);
        }
    }

    private static void write(Path file, String text, boolean append, boolean sync) throws IOException {
        try (var out = new FileOutputStream(file.toFile(), append)) {
            out.write(text.getBytes(UTF_8));
            if (sync) {
                out.getFD().sync();
            }
        }
    }

    /** Windows cannot open a folder. */
    private static void syncFolder(Path folder) throws IOException {
        if (File.separatorChar != '\\') {
            try (FileChannel channel = FileChannel.open(folder)) {
                channel.force(true);
            }
        }
    }

    public void delete() throws IOException {
        if (file != null) {
            Files.deleteIfExists(file);
        }
    }

    @Override
    public String toString() {
        return String.valueOf(file);
    }
}
