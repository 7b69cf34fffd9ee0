package dev.lamella.api;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Queries a runtime's mods, and runs operations on them, such as load, disable, reload and install. Queries never
 * block. Operations queue and run one at a time; one that fails leaves every mod in the state it had, and asking for
 * the state that a mod already has succeeds and calls nothing.
 *
 * <p>A future completes normally, with the {@link Outcome}, on a thread that runs no callbacks. A command, listener or
 * task may wait for it, even to stop its own mod. A callback may ask for an operation but not wait for it: there
 * {@code join} and {@code get} throw {@link IllegalStateException} at once.
 */
public interface Mods {
    /**
     * Marks a {@link Thread} that operations themselves wait for, such as a framework's loop. On it, as in a callback,
     * waiting for an operation fails at once instead of at the time-out.
     */
    interface NeverWaits {}

    /** Stands for every mod in {@link #enter} and {@link #tryEnter}. */
    String EVERY_MOD = "*";

    /**
     * Begins a call into a mod that the runtime would not otherwise see, such as an HTTP request that a host hands to
     * one. As with a command, this waits out a reload of the mod, sets its context class loader, and makes a reload or
     * a disable wait for the call. Look up the mod's objects only afterwards. Close the result on the same thread, with
     * {@code try}-with-resources.
     *
     * <p>A call into {@link #EVERY_MOD} waits for any reload, and any reload waits for it. It sets no class loader, and a
     * plain disable does not wait for it.
     *
     * @throws ServiceUnavailableException if the mod is not enabled, or the thread is interrupted while it waits
     */
    Registration enter(String mod);

    /** As {@link #enter}, but gives nothing instead of waiting, on a {@link NeverWaits} thread too. It succeeds again as
     * soon as the reload has committed or rolled back, so that {@code onReady} may wait for a loop that uses it.
     */
    Optional<Registration> tryEnter(String mod);

    /**
     * Begins a call that goes on after this thread has left it, such as an asynchronous request. It waits out a reload as {@link #enter}
     * does, and any thread may close the result. Until then an update waits, as it does for a future that a service has returned, while
     * a disable does not. It sets no class loader.
     *
     * @throws ServiceUnavailableException if the mod is not enabled, or the thread is interrupted while it waits
     * @throws IllegalArgumentException for {@link #EVERY_MOD}
     */
    Registration enterAsync(String mod);

    /**
     * The mods that a reload is about to restart, while it waits for the calls inside them; otherwise none. A
     * framework that keeps a call open with {@link #enter} should then finish its work, and close that call.
     */
    Set<String> aboutToRestart();

    /**
     * Lets a framework give up a lock for as long as a thread waits for a reload. {@code release} runs on each thread
     * that is about to wait, and what it returns is closed on that thread when the wait is over.
     */
    Registration whileWaiting(Supplier<? extends Registration> release);

    /** The loaded mods, in load order. */
    List<Mod> all();

    /** The loaded mod of that name. */
    Optional<Mod> find(String name);

    /** The loaded mod whose entry jar or {@code lib/} holds the class. */
    Optional<Mod> owner(Class<?> type);

    /** Every mod found: the loaded ones in load order, then the others by name. */
    List<ModStatus> statuses();

    /**
     * Watches for a while, and gives what each loaded mod has cost, the busiest first. An interrupt ends the watch early, and stays set.
     *
     * @throws IllegalArgumentException if the time is not positive
     */
    List<ModUsage> usage(Duration time);

    /**
     * Asks each enabled mod's {@link ModEntry#checkHealth}, and gives the health of every mod that is found or required. It waits for an
     * update that holds callers, and up to five seconds for the checks.
     */
    List<ModHealth> health();

    /** As {@link #health}, for the mods that {@code lamella.json} lists under {@code required}. It gives the problem of each that has one. */
    List<Problem> readiness();

    /**
     * The verdict on the mod's last install, which may be yet to come. It is empty if no install of the mod has been on probation in this
     * runtime.
     */
    Optional<CompletableFuture<ProbationEvent>> probation(String mod);

    /** Installs from repositories, previews changes, and works with lock files. */
    Deployment deployment();

    /** Runs a garbage collection, and lists each mod of which unloaded code is still in memory. */
    List<Leak> leaks();

    /**
     * As {@link #leaks}, and finds what holds that code. If there is any, this pauses the JVM to write a heap dump into a
     * private folder, waits while another process analyses it, and deletes it.
     *
     * @throws IOException if the disk has no room for a dump, or it cannot be written or analysed
     */
    List<LeakTrace> traceLeaks() throws IOException;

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
    CompletableFuture<Outcome> load(List<String> names);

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
    CompletableFuture<Outcome> disable(List<String> names, boolean cascade);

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
    CompletableFuture<Outcome> reload(String name);

    /** The same as {@link #reload(String)}, which always restarts its dependents. */
    default CompletableFuture<Outcome> reload(String name, boolean cascade) {
        return reload(name);
    }

    /** The same as {@link #load(String)}, which always loads its required dependencies. */
    default CompletableFuture<Outcome> load(String name, boolean cascade) {
        return load(name);
    }

    /**
     * Adds or updates mods, each from a jar, a zip or a folder, as one transaction. Only what an earlier package
     * installed and nobody has changed is deleted. If new code fails to load or enable, the old files and code are
     * restored. The install is then on {@link #probation}.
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
}
