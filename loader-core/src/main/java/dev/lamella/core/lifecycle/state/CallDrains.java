package dev.lamella.core.lifecycle.state;

import dev.lamella.core.facility.jvm.OwnPools;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Drain;
import dev.lamella.core.facility.scope.Hold;
import dev.lamella.core.facility.scope.ModFailures;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.callback.CallbackExecutor;
import dev.lamella.core.lifecycle.callback.InternalErrors;
import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.Deadline;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.slf4j.event.Level;

/** Waits for the calls and the queued work of mods that are about to stop. */
public final class CallDrains {
    /** How long the first attempt holds new callers while it waits for the calls in progress. */
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);
    /** For how long an update waits for a mod's own pools while none of their tasks finishes. */
    private static final Duration POOL_PATIENCE = Duration.ofSeconds(1);

    private final CallTracker tracker;
    private final CallbackExecutor callbacks;
    private final RuntimeThreads threads;
    private final Duration timeout;

    public CallDrains(CallTracker tracker, CallbackExecutor callbacks, RuntimeThreads threads, Duration timeout) {
        this.tracker = tracker;
        this.callbacks = callbacks;
        this.threads = threads;
        this.timeout = timeout;
    }

    /** Waits for the calls that were in the mod when its gate closed. */
    void drain(Scope scope) {
        Drain drain = drainOf(List.of(scope));
        if (scope.hasWork()) {
            drain.callsIn(scope.gate()).workQueuedIn(List.of(scope)).await(() -> false);
        }
        drain.callsIn(scope.gate()).await(() -> false);
    }

    /**
     * Lets the work on a mod's own pools finish, as long as it makes progress. The wait runs as a callback, because a
     * pool may be an instance of one of the mod's classes.
     */
    private void awaitOwnPools(LoadedMod mod, Duration patience) {
        OwnPools.of(mod.effects)
                .ifPresent(pools -> callbacks.runOrLog(
                        mod.scope,
                        "finishing its queued work",
                        () -> pools.awaitPresentWork(
                                patience, false, poolLimit().multipliedBy(2))));
    }

    /**
     * Lets the work on the pools of a disabled mod finish, before the mod's state is read. Unlike
     * {@link #awaitOwnPools}, this also waits while a task has not begun.
     */
    void finishQueuedWork(LoadedMod mod) {
        OwnPools.of(mod.effects)
                .ifPresent(pools -> callbacks.runOrLog(mod.scope, "finishing its queued work", () -> {
                    boolean finished = pools.awaitPresentWork(POOL_PATIENCE, true, poolLimit());
                    // One pool may have submitted tasks to another meanwhile.
                    if (!finished || !pools.awaitPresentWork(POOL_PATIENCE, true, poolLimit())) {
                        mod.scope.logLifecycle(
                                Level.WARN,
                                "A task on a pool of " + mod.name()
                                        + " is still running, and what it changes from now on is not kept."
                                        + " End it in onDisable.");
                    } else if (pools.laterTasks() > 0) {
                        mod.scope.logLifecycle(
                                Level.WARN,
                                "A pool of " + mod.name()
                                        + " has a task that is planned for later, and what that changes is not kept."
                                        + " Use scheduler().jobs for work that must outlast an update.");
                    }
                }));
    }

    /** The time limit of one wait for the pools, chosen so that two waits end before the callback's time-out. */
    private Duration poolLimit() {
        return timeout.multipliedBy(2).dividedBy(5);
    }

    /**
     * Holds new calls, and returns once the calls inside these old versions, and the work that they have queued, have
     * ended.
     */
    void hold(List<LoadedMod> mods, Hold.Extent extent) {
        // First let the backlog finish while callers are still served, and then the work that the last calls have
        // added.
        mods.forEach(mod -> awaitOwnPools(mod, POOL_PATIENCE));
        List<Scope> scopes = mods.stream().map(LoadedMod::scope).toList();
        holdOnceDrained(
                scopes,
                extent,
                (drain, hold, stalled) ->
                        drain.callsIn(hold).await(stalled) && drainWork(drain, scopes, hold, stalled));
        mods.forEach(mod -> InternalErrors.runOrLog(
                "updating " + mod.name(), () -> awaitOwnPools(mod, POOL_PATIENCE.dividedBy(20))));
    }

    /**
     * Holds new calls for a switch to new versions. Calls inside the old versions may continue, but calls into every
     * mod must end first.
     */
    void holdForSwitch(List<LoadedMod> mods) {
        List<Scope> scopes = mods.stream().map(LoadedMod::scope).toList();
        // The JVM takes milliseconds to link this code and that of a held caller, so both run once while nobody waits.
        drainOf(scopes).callsInEveryMod().await(() -> true);
        tracker.hold().rehearse();
        holdOnceDrained(
                scopes,
                Hold.Extent.ALL,
                (drain, hold, stalled) -> drain.callsInEveryMod().await(stalled));
    }

    private interface Attempt {
        boolean drains(Drain drain, Hold hold, BooleanSupplier stalled);
    }

    /**
     * Holds new calls and drains the running ones, in several attempts if necessary. A held caller may own a lock that
     * a running call needs, and nobody should wait behind a long call. So if the drain stalls, callers are let through
     * until the calls that stalled it have ended. The slower those calls were, the longer the next attempt waits.
     */
    private void holdOnceDrained(List<Scope> scopes, Hold.Extent extent, Attempt attempt) {
        Drain drain = drainOf(scopes);
        Hold.Extent before = tracker.hold().extent();
        BooleanSupplier late = new Deadline(timeout)::hasPassed;
        tracker.setAboutToRestart(scopes.stream().map(Scope::name).collect(Collectors.toUnmodifiableSet()));
        try {
            for (long patience = PATIENCE_NANOS; ; ) {
                Hold hold = tracker.beginHold(extent);
                long limit = System.nanoTime() + patience;
                if (attempt.drains(
                        drain,
                        hold,
                        () -> hold.hasCallers() && System.nanoTime() - limit > 0 && !late.getAsBoolean())) {
                    return;
                }
                tracker.beginHold(before);
                long lifted = System.nanoTime();
                drain.await(late);
                patience += Math.min(2 * (System.nanoTime() - lifted), 3 * patience);
            }
        } finally {
            tracker.setAboutToRestart(Set.of());
        }
    }

    /**
     * Waits for the tasks that the calls have submitted to the mods' executors, and for the tasks that those tasks
     * submit. An endless chain of tasks is waited for only briefly.
     */
    private static boolean drainWork(Drain drain, List<Scope> scopes, Hold hold, BooleanSupplier stalled) {
        long limit = System.nanoTime() + PATIENCE_NANOS;
        for (int stage = 0;
                scopes.stream().anyMatch(Scope::hasWork) && (stage < 2 || limit - System.nanoTime() > 0);
                stage++) {
            if (!drain.workQueuedIn(scopes).await(stalled)
                    || !drain.callsIn(hold).await(stalled)) {
                return false;
            }
        }
        return true;
    }

    private Drain drainOf(List<Scope> scopes) {
        return new Drain(tracker, timeout, (thread, gate) -> {
            Optional<Scope> owner =
                    scopes.stream().filter(scope -> scope.gate() == gate).findFirst();
            Scope scope = owner.orElse(scopes.get(0));
            String what = "a call on the thread " + Text.quote(thread.getName());
            scope.logLifecycle(
                    Level.ERROR,
                    ModFailures.timeout(scope.name(), what, timeout, thread, "is disabled without it")
                            .message());
            if (owner.isPresent()) {
                threads.giveUp(thread);
            }
        });
    }
}
