package dev.lamella.api;

import dev.lamella.api.ModOperations.Option;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * The console's commands for deploying mods. Each future completes normally with the command's reply, and may be waited
 * for wherever a future of {@link Mods} may be waited for. A download runs on a worker thread, and blocks neither
 * callers nor other operations.
 *
 * <p>The data of a reply has {@code changes}, a list with the {@code mod}, the {@code change} and the {@code version}
 * of each.
 */
public interface Deployment {
    /** Installs packages as one transaction. Each source is a path, or {@code mvn:GROUP:ARTIFACT} with an optional {@code :VERSION}. */
    CompletableFuture<Reply> install(List<String> sources, Option... options);

    /** As {@link Mods#rollback}. */
    CompletableFuture<Reply> rollback(List<String> mods, Option... options);

    /** As {@link Mods#remove}. */
    CompletableFuture<Reply> remove(List<String> mods, Option... options);

    /** Makes the home match a lock file, as one transaction. */
    CompletableFuture<Reply> apply(Path lockFile, Option... options);

    /**
     * As {@link #apply(Path, Option...)}, for the entries of a lock file.
     *
     * @param ignored the mods to leave as they are, whether or not they have an entry
     */
    CompletableFuture<Reply> apply(List<LockedMod> mods, Set<String> ignored, Option... options);

    /**
     * Reads the entries of a lock file.
     *
     * @throws ModRefusal with the cause, if the file cannot be read or is no lock file
     */
    List<LockedMod> read(Path lockFile);

    /**
     * Returns the entries that {@link #lock} would write. The future fails with a {@link ModRefusal} if {@code lock}
     * would fail.
     */
    CompletableFuture<List<LockedMod>> installed();

    /** Writes the name, version, source and digest of each installed mod into a lock file. */
    CompletableFuture<Reply> lock(Path lockFile);

    /**
     * Checks the files of the installed mods. The reply has a problem for each shipped file that is missing or changed,
     * and for each jar that has been added to a mod.
     */
    CompletableFuture<Reply> verify();

    /** Lists the newer releases of the mods that came from a repository. The data has them under {@code outdated}. */
    CompletableFuture<Reply> outdated();
}
