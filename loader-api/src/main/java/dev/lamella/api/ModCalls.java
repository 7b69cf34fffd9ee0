package dev.lamella.api;

import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/**
 * Lets a host or a framework make its own calls into mods, with the same protection as calls through a service handle.
 * Such a call waits during an update, and an update waits for it.
 */
public interface ModCalls {
    /** Stands for every mod in {@link #enter} and {@link #tryEnter}. */
    String EVERY_MOD = "*";

    /**
     * Begins a call into a mod that the runtime would not otherwise see, such as an HTTP request that a host passes to
     * a mod. As with a command, this method waits until any reload of the mod has finished, makes the mod's class
     * loader the context class loader, and makes a reload or a disable wait for the call. Look up the mod's objects
     * only afterwards. Close the result on the same thread, with {@code try}-with-resources.
     *
     * <p>A call into {@link #EVERY_MOD} waits for any reload, and any reload waits for it. It sets no class loader, and
     * a plain disable does not wait for it.
     *
     * @throws ServiceUnavailableException if the mod is not enabled, or the thread is interrupted while it waits
     */
    Registration enter(String mod);

    /**
     * Works like {@link #enter}, but returns an empty result instead of waiting, even on a {@link Mods.NeverWaits}
     * thread. It succeeds again as soon as the reload has committed or rolled back, so {@code onReady} may wait for a
     * loop that calls this method.
     */
    Optional<Registration> tryEnter(String mod);

    /**
     * Begins a call that continues after this thread has left it, such as an asynchronous request. Like {@link #enter},
     * this method first waits until any reload of the mod has finished. Any thread may close the result. Until the
     * result is closed, an update waits for the call, as it does for a future that a service has returned. A disable
     * does not wait for it. This method sets no class loader.
     *
     * <p>A thread that is already inside the mod extends its present call instead. It neither waits nor fails, even if
     * a disable has begun meanwhile, and the call stays with the version that the thread is in.
     *
     * @throws ServiceUnavailableException if the mod is not enabled, or the thread is interrupted while it waits
     * @throws IllegalArgumentException for {@link #EVERY_MOD}
     */
    Registration enterAsync(String mod);

    /**
     * Returns the mods that a reload is about to restart, while the reload waits for the calls inside them. At any
     * other time the set is empty. A framework that keeps a call open with {@link #enter} should then finish its work,
     * and close that call.
     */
    Set<String> aboutToRestart();

    /**
     * Lets a framework release a lock for as long as a thread waits for a reload. {@code release} runs on each thread
     * that is about to wait, and what it returns is closed on that thread when the wait is over.
     */
    Registration whileWaiting(Supplier<? extends Registration> release);
}
