package dev.lamella.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * Loads, stops and updates mods. Operations wait in a queue, and run one at a time. An operation that fails leaves every mod in the state that it had.
 * Asking for the state that a mod already has succeeds, and calls nothing.
 *
 * <p>Each future completes normally, with the {@link Outcome}, on a thread that runs no callbacks. A command, a listener or a
 * task may wait for the future, even to stop its own mod. A callback may ask for an operation, but cannot wait for it: there
 * {@code join} and {@code get} throw {@link IllegalStateException} at once.
 */
public interface ModOperations {
    /** The options that the console's commands have. An operation throws {@link IllegalArgumentException} for an option that it does not have. */
    enum Option {
        /** For a change of files through {@link Deployment}: makes every check, and changes nothing. */
        DRY_RUN,
        /** For an operation that brings new code: checks neither the links between mods nor the version of their data. */
        FORCE,
        /** For {@link Deployment#apply}: removes the mods that the lock file does not list. */
        PRUNE,
        /** For {@code disable} and {@link Deployment#remove}: first stops the mods that need the named ones. */
        CASCADE,
        /** For {@code disable}: the mods are not loaded at later starts either, until they are enabled. */
        KEEP,
        /** For {@link Deployment}: completes only when the probation has ended, and fails unless the change has passed it. */
        WAIT,
        /**
         * For {@link Deployment#apply}: declares that these versions are already known to work, here or on another
         * server. There is then no probation, and a version that this home still keeps for {@code rollback} is not
         * fetched again.
         */
        PROVEN
    }

    /**
     * Reads the mods folder again, then loads and enables the mod, its required dependencies and the passive mods that
     * it can use.
     */
    default CompletableFuture<Outcome> load(String name) {
        return load(List.of(name));
    }

    /**
     * Loads several mods in dependency order, as one transaction.
     *
     * @throws IllegalArgumentException if the list is empty
     */
    default CompletableFuture<Outcome> load(List<String> names) {
        return load(names, Set.of());
    }

    /** As {@link #load(List)}, and takes the option {@link Option#FORCE}. */
    CompletableFuture<Outcome> load(List<String> names, Set<Option> options);

    /** Enables a loaded mod; refused while one of its required dependencies is disabled. */
    default CompletableFuture<Outcome> enable(String name) {
        return enable(name, false);
    }

    /** Enables a loaded mod and, with {@code cascade}, its required dependencies before it. */
    default CompletableFuture<Outcome> enable(String name, boolean cascade) {
        return enable(List.of(name), cascade);
    }

    /**
     * Enables several mods in dependency order, as one transaction.
     *
     * @throws IllegalArgumentException if the list is empty
     */
    CompletableFuture<Outcome> enable(List<String> names, boolean cascade);

    /** Disables a mod; refused while one of its dependents is enabled. */
    default CompletableFuture<Outcome> disable(String name) {
        return disable(name, false);
    }

    /** Disables a mod and, with {@code cascade}, its dependents before it. */
    default CompletableFuture<Outcome> disable(String name, boolean cascade) {
        return disable(List.of(name), cascade);
    }

    /**
     * Disables several mods in dependency order, as one transaction.
     *
     * @throws IllegalArgumentException if the list is empty
     */
    default CompletableFuture<Outcome> disable(List<String> names, boolean cascade) {
        return disable(names, cascade ? Set.of(Option.CASCADE) : Set.of());
    }

    /** As {@link #disable(List, boolean)}, and takes the options {@link Option#CASCADE} and {@link Option#KEEP}. */
    CompletableFuture<Outcome> disable(List<String> names, Set<Option> options);

    /** Disables and unloads a mod; refused while one of its dependents is loaded. */
    default CompletableFuture<Outcome> unload(String name) {
        return unload(name, false);
    }

    /** Disables and unloads a mod and, with {@code cascade}, its dependents before it. */
    default CompletableFuture<Outcome> unload(String name, boolean cascade) {
        return unload(List.of(name), cascade);
    }

    /**
     * Unloads several mods in dependency order, as one transaction.
     *
     * @throws IllegalArgumentException if the list is empty
     */
    CompletableFuture<Outcome> unload(List<String> names, boolean cascade);

    /** Disables a mod and enables it again; refused while one of its dependents is enabled. */
    default CompletableFuture<Outcome> reactivate(String name) {
        return reactivate(name, false);
    }

    /** Disables a mod and enables it again, with {@code cascade} together with its enabled dependents. */
    CompletableFuture<Outcome> reactivate(String name, boolean cascade);

    /**
     * Replaces a loaded mod from disk, and restarts its dependents from the code they had. Bad files are refused
     * before anything stops. If new code fails to load or enable, the old code is started again. Calls
     * into these mods wait meanwhile.
     */
    default CompletableFuture<Outcome> reload(String name) {
        return reload(List.of(name), Set.of());
    }

    /**
     * Reloads several mods as one transaction, and takes the option {@link Option#FORCE}.
     *
     * @throws IllegalArgumentException if the list is empty
     */
    CompletableFuture<Outcome> reload(List<String> names, Set<Option> options);

    /**
     * Adds or updates mods, each from a jar, a zip or a folder, as one transaction. A file is deleted only if an
     * earlier package installed it and nobody has changed it. If new code fails to load or enable, the old files and
     * code are restored. The install is then on {@link #probation}.
     *
     * @throws IllegalArgumentException if the list is empty
     */
    CompletableFuture<Outcome> install(List<Path> packages);

    /**
     * Installs again the version that each mod had before its last install, as one transaction.
     *
     * @throws IllegalArgumentException if the list is empty
     */
    CompletableFuture<Outcome> rollback(List<String> names);

    /** Unloads mods and deletes what their packages installed; refused while another mod needs one of them. */
    default CompletableFuture<Outcome> remove(List<String> names) {
        return remove(names, false);
    }

    /**
     * Unloads mods, with {@code cascade} also their dependents, and deletes what the named mods' packages installed.
     *
     * @throws IllegalArgumentException if the list is empty
     */
    CompletableFuture<Outcome> remove(List<String> names, boolean cascade);

    /**
     * Returns a future for the result of the probation of the mod's last install. The probation may still be running.
     * The optional is empty if no install of the mod has been on probation in this runtime.
     */
    Optional<CompletableFuture<ProbationEvent>> probation(String mod);

    /** Installs, rolls back and removes with options, fetches from repositories, and works with lock files. */
    Deployment deployment();
}
