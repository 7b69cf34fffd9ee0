package dev.lamella.core.lifecycle.operation;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one {@code install} or {@code apply} is to do.
 *
 * @param pruned the mods to remove in the same transaction
 */
public record InstallRequest(List<Incoming> packages, List<String> pruned, boolean force, boolean dryRun) {
    /** What a lock file says that a package must be. */
    public record Expected(String mod, String version, String digest) {}

    /** A package on this machine. Its {@code source} is its coordinates if it has been fetched, and otherwise its path. */
    public record Incoming(
            Path file, String source, @Nullable Expected expected) {
        public static Incoming of(Path file) {
            Path whole = file.toAbsolutePath().normalize();
            return new Incoming(whole, whole.toString(), null);
        }

        /** What the log calls it. */
        @Override
        public String toString() {
            return source;
        }
    }

    public static InstallRequest of(List<Path> files) {
        return new InstallRequest(files.stream().map(Incoming::of).toList(), List.of(), false, false);
    }
}
