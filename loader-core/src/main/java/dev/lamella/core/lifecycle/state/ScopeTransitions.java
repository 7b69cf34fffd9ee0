package dev.lamella.core.lifecycle.state;

import dev.lamella.core.facility.jvm.OwnPools;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Drain;
import dev.lamella.core.facility.scope.Hold;
import dev.lamella.core.facility.scope.ModFailures;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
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

/** Opens, closes and ends a scope's registrations and resources. All in that which may call mod code runs as a callback. */
public final class ScopeTransitions {
    /** How long callers are held at first for the calls that are inside. */
    private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final CallTracker tracker;
    private final CallbackExecutor callbacks;
    private final RuntimeThreads threads;
    private final Duration timeout;

    public ScopeTransitions(CallTracker tracker, CallbackExecutor callbacks, RuntimeThreads threads, Duration timeout) {
        this.tracker = tracker;
        this.callbacks = callbacks;
        this.threads = threads;
        this.timeout = timeout;
    }

    /** Tells the registrations that the gate has opened or closed. */
    void refresh(Scope scope) {
        for (ScopedRegistration registration : scope.registrations()) {
            InternalErrors.runOrLog("a registration", () -> registration.gateChanged(callbacks));
        }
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
     * Lets the work on a mod's own pools finish. That is a callback, since a pool may be of the mod's class.
     *
     * @param last whether the mod has been disabled, and its state is read next
     */
    void awaitOwnPools(Scope scope, OwnPools pools, Duration patience, boolean last) {
        Duration limit = timeout.multipliedBy(2).dividedBy(5);
        callbacks.runOrLog(scope, "finishing its queued work", () -> {
            if (!last) {
                pools.awaitPresentWork(patience, false, limit.multipliedBy(2));
                return;
            }
            boolean finished = pools.awaitPresentWork(patience, true, limit);
            // One pool may have fed another meanwhile.
            if (!finished || !pools.awaitPresentWork(patience, true, limit)) {
                scope.logLifecycle(
                        Level.WARN,
                        "A task on a pool of " + scope.name()
                                + " is still running, and what it changes from now on is not kept."
                                + " End it in onDisable.");
            }
        });
    }

    /**
     * Holds new calls into the mods, and returns once those inside have ended. A held caller may have a lock that one of
     * those needs, and nobody should wait behind a long call. So if the drain stalls, callers are let through until the
     * calls that stalled it have ended, and the next try is as much more patient as those were slow.
     */
    Hold hold(List<Scope> scopes) {
        tracker.setAboutToRestart(scopes.stream().map(Scope::name).collect(Collectors.toUnmodifiableSet()));
        try {
            return holdOnceDrained(scopes);
        } finally {
            tracker.setAboutToRestart(Set.of());
        }
    }

    private Hold holdOnceDrained(List<Scope> scopes) {
        Drain drain = drainOf(scopes);

        BooleanSupplier late = new Deadline(timeout)::hasPassed;
        for (long patience = PATIENCE_NANOS; ; ) {
            Hold hold = tracker.beginHold(scopes.stream().map(Scope::gate).toList());
            long limit = System.nanoTime() + patience;
            BooleanSupplier stalled = () -> hold.hasCallers() && System.nanoTime() - limit > 0 && !late.getAsBoolean();
            boolean drained = false;
            try {
                drained = drain.callsIn(hold).await(stalled) && drainWork(drain, scopes, hold, stalled);
            } finally {
                if (!drained) {
                    hold.end();
                }
            }
            if (drained) {
                return hold;
            }
            long lifted = System.nanoTime();
            drain.await(late);
            patience += Math.min(2 * (System.nanoTime() - lifted), 3 * patience);
        }
    }

    /** The calls may have given tasks to the mods' executors, and those further ones. An endless series gets only a moment. */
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

    /** Closes all that the scope still has. */
    public void end(Scope scope) {
        close(scope, scope.finishUnload());
    }

    /** Clears up after a callback whose failure stops nothing. It may have left watches untold, too. */
    void afterFailure(Scope scope) {
        close(scope, scope.disownFromLastCallback());
        refresh(scope);
    }

    void close(Scope scope, List<AutoCloseable> due) {
        for (AutoCloseable resource : due) {
            if (resource instanceof ScopedRegistration registration) {
                InternalErrors.runOrLog("a registration", () -> registration.close(callbacks));
            } else {
                callbacks.runOrLog(scope, "closing a " + resource.getClass().getName(), resource::close);
            }
        }
    }
}
