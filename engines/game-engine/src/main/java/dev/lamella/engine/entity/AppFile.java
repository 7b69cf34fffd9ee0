package dev.lamella.engine.entity;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A text that the engine keeps for one app across restarts. A simulation has no folder, and keeps nothing. */
public final class AppFile {
    private final @Nullable Path file;

    public AppFile(@Nullable Path folder, String name) {
        this.file = folder == null ? null : folder.resolve(name);
    }

    public Optional<String> read() throws IOException {
        return file == null || Files.notExists(file) ? Optional.empty() : Optional.of(Files.readString(file));
    }

    /** After a crash the file has the old text or the new. */
    public void write(String text) throws IOException {
        if (file != null) {
            Path fresh = Files.createDirectories(Objects.requireNonNull(file.getParent()))
                    .resolve(file.getFileName() + ".new");
            Files.writeString(
                    fresh,
                    text,
                    StandardOpenOption.CREATE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.SYNC);
            Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
        }
    }

    @Override
    public String toString() {
        return String.valueOf(file);
    }
}
