package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.LockedMod;
import dev.lamella.api.ModOperations.Option;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one {@code install} or {@code apply} is to do.
 *
 * @param kept the earlier versions to bring back in the same transaction
 * @param pruned the mods to remove in the same transaction
 */
public record InstallRequest(List<Incoming> packages, List<Kept> kept, List<String> pruned, Set<Option> options) {
    /** The version that a mod had {@code steps} installs ago. */
    public record Kept(String mod, int steps) {
        @Override
        public String toString() {
            return "the earlier " + mod;
        }
    }

    /** A package on this machine. Its {@code source} is its coordinates if it has been fetched, and otherwise its path. */
    public record Incoming(
            Path file, String source, @Nullable LockedMod expected) {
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

    public static InstallRequest of(List<Path> files, Option... options) {
        return new InstallRequest(files.stream().map(Incoming::of).toList(), List.of(), List.of(), Set.of(options));
    }

    public boolean force() {
        return options.contains(Option.FORCE);
    }

    public boolean dryRun() {
        return options.contains(Option.DRY_RUN);
    }

    public boolean isEmpty() {
        return packages.isEmpty() && kept.isEmpty() && pruned.isEmpty();
    }
}
