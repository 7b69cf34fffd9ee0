package dev.lamella.core.facility.scope;

import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * Makes new calls into the mods of an {@link Update} wait. A runtime always has a hold, which covers no mod while there
 * is no update. Each change creates a new hold. There are three kinds of caller:
 *
 * <ul>
 *   <li>The update's own callbacks never wait. They see the mods as they are.
 *   <li>A {@link Dependency} is a thread that the update may be waiting for. It goes on if all the mods that it needs
 *       are running. Otherwise it waits, but only for a bounded time once the update seems to wait for it.
 *   <li>Everybody else waits until the hold has ended.
 * </ul>
 */
public final class Hold {
    private static final long LOOK_EVERY_MILLIS = 5;
    /**
     * How long the update may make no progress, in a callback that may need a waiting thread, before that thread's call
     * fails.
     */
    private static final long LONGEST_STANDSTILL_NANOS = TimeUnit.SECONDS.toNanos(1);

    /**
     * A thread that the update may be waiting for.
     *
     * @param mod the restarting mod whose callbacks may wait for it; {@code null} if any callback may
     */
    private record Dependency(@Nullable CallGate mod) {}

    /** Which loads of the update's mods are held. */
    public enum Extent {
        NONE,
        /** The new versions, while they start beside the old ones. Only their own code can find them. */
        NEW_VERSIONS,
        /** The old versions, while they stop beside the new ones. */
        OLD_VERSIONS,
        /** All loads, and also calls into {@link dev.lamella.api.Mods#EVERY_MOD}. */
        ALL
    }

    final Update update;
    final Extent extent;
    private final CallTracker tracker;
    private final long operation;
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    /** Completed once the operation has committed or rolled back, which is before its calls of {@code onReady}. */
    private final CompletableFuture<Boolean> settled = new CompletableFuture<>();

    /** The future that each waiting thread waits on. It completes with {@code false} if the thread must give up. */
    private final Map<Thread, CompletableFuture<Boolean>> waiting = new ConcurrentHashMap<>();

    private volatile boolean hasCallers;
    /** When the first caller from outside the update began to wait; 0 until then. */
    private volatile long firstCallerAt;

    private volatile boolean admitsAll;
    private boolean callbackTimedOut;

    Hold(CallTracker tracker, Update update, Extent extent) {
        this.tracker = tracker;
        this.operation = tracker.runningOperation;
        this.update = update;
        this.extent = extent;
        if (extent == Extent.NONE) {
            settled.complete(true);
        }
    }

    public Update update() {
        return update;
    }

    public Extent extent() {
        return extent;
    }

    boolean covers(CallGate gate) {
        return update.includes(gate)
                && switch (extent) {
                    case NONE -> false;
                    case NEW_VERSIONS -> !update.isOld(gate);
                    case OLD_VERSIONS -> update.isOld(gate);
                    case ALL -> true;
                };
    }

    /** Whether anybody has been kept waiting. */
    public boolean hasCallers() {
        return hasCallers;
    }

    /**
     * Whether this is still the runtime's current hold. If it is, whatever has been looked up since the hold was read
     * is still valid.
     */
    public boolean isCurrent() {
        return tracker.hold() == this;
    }

    int steps() {
        return update.steps.get();
    }

    /**
     * Whether an announced call may proceed. {@code stepsBefore} is the update's step count from before the call's
     * target was looked up.
     */
    boolean admits(ActiveCall call, int stepsBefore) {
        if (!call.isIn(this) || admitsAll || !call.calls.mayWaitForOperations()) {
            return true;
        } else if (dependency(call.calls, call.outer) == null) {
            return false;
        } else if (settled.isDone()) {
            return steps() == stepsBefore;
        } else if (call.isInEveryMod()) {
            return isInside(call.outer);
        }
        call.promise = update;
        return !call.goesThrough(gate -> update.isMissing(gate, call.outer)) && steps() == stepsBefore;
    }

    /**
     * Whether a caller that never waits may proceed. Until the update has committed or rolled back, only a thread that
     * is already inside the held mods may.
     */
    boolean admitsAtOnce(ActiveCall call) {
        if (settled.isDone() || !call.isIn(this) || isInside(call.outer)) {
            return true;
        }
        hasCallers = true;
        return false;
    }

    /**
     * Describes how the update may depend on the current thread, or returns {@code null} if the update cannot be
     * waiting for it. Call this on that thread itself.
     */
    private @Nullable Dependency dependency(ThreadCalls calls, @Nullable ActiveCall innermost) {
        boolean working = calls.worksFor == update;
        for (ActiveCall call = innermost; call != null && !working; call = call.outer) {
            working = call.isIn(this) || call.hasAskedFor(operation);
        }
        CallGate own = working ? null : ModThreads.ownerOfCurrentThread(update.gates, calls.ownLoader());
        return working || own != null ? new Dependency(own) : null;
    }

    private boolean isInside(@Nullable ActiveCall innermost) {
        for (ActiveCall call = innermost; call != null; call = call.outer) {
            if (call.isIn(this)) {
                return true;
            }
        }
        return false;
    }

    /** Waits until a call that was not admitted should try again. */
    void await(int stepsBefore) {
        if (extent == Extent.NONE || !isCurrent()) {
            return;
        }
        ThreadCalls calls = tracker.current();
        Dependency dependency = dependency(calls, calls.top);
        hasCallers = true;
        String firstMod = update.firstMod();
        if (dependency == null && firstCallerAt == 0) {
            firstCallerAt = System.nanoTime();
        }
        CompletableFuture<Boolean> turn = ended.copy();
        waiting.put(Thread.currentThread(), turn);
        try (Registration wait = tracker.beginWait(turn)) {
            if (!admitsAll && !(dependency == null ? turn.get() : awaitStep(dependency, stepsBefore, turn))) {
                throw new ServiceUnavailableException(
                        firstMod,
                        "The call cannot wait for the reload of " + firstMod
                                + ", which needs a lock that this thread has.");
            }
        } catch (InterruptedException | ExecutionException e) {
            Thread.currentThread().interrupt();
            throw new ServiceUnavailableException(
                    firstMod, "The call was interrupted while it waited for the reload of " + firstMod + ".");
        } finally {
            waiting.remove(Thread.currentThread());
        }
    }

    private boolean awaitStep(Dependency dependency, int stepsBefore, CompletableFuture<Boolean> turn)
            throws InterruptedException, ExecutionException {
        CallGate mod = dependency.mod();
        String firstMod = update.firstMod();
        for (long since = System.nanoTime(); steps() == stepsBefore; ) {
            ThreadCalls callbacks = tracker.callbackThread;
            if (mod != null && (callbacks == null || !callbacks.isIn(mod))) {
                since = System.nanoTime();
            }
            if ((mod != null && mod.scope.hasStopped()) || System.nanoTime() - since > LONGEST_STANDSTILL_NANOS) {
                throw new ServiceUnavailableException(
                        firstMod,
                        "The call needs a mod that is restarting. It cannot wait for the reload of " + firstMod
                                + ", because that may be waiting for this thread.");
            }
            try {
                return turn.get(LOOK_EVERY_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                // The update has not ended, but it may have taken a step.
            }
        }
        return true;
    }

    /** Warms up the slow part of the code that a held caller runs, without waiting. */
    public void rehearse() {
        var unused = dependency(tracker.current(), null);
    }

    /** The threads that are waiting. */
    public Set<Thread> waitingThreads() {
        return Set.copyOf(waiting.keySet());
    }

    /** Makes a waiting thread's call fail, so that it gives up its locks. */
    public void turnAway(Thread thread) {
        Optional.ofNullable(waiting.get(thread)).ifPresent(turn -> turn.complete(false));
    }

    /** Marks a thread as unable to continue before the reload has ended, so that nobody waits for that thread. */
    public void markBlocked(ThreadCalls blocked) {
        blocked.awaits(ended);
    }

    /** Notes that a callback has timed out, perhaps because it was waiting for a held thread. */
    public void noteTimeout() {
        callbackTimedOut = !waiting.isEmpty();
    }

    /**
     * Stops holding all callers if an earlier callback has timed out while threads were held, because that may happen
     * again. A failed roll-back is worse than a failed call.
     */
    public void releaseAllIfTimedOut() {
        if (callbackTimedOut) {
            admitsAll = true;
            waiting.values().forEach(turn -> turn.complete(true));
        }
    }

    /**
     * Wraps a task that will run on another thread. If the update may be waiting for the current thread, it may also be
     * waiting for the thread that runs the task.
     */
    public Runnable handOn(Runnable work) {
        ThreadCalls giver = tracker.current();
        if (!update.isActive() || (giver.mayWaitForOperations() && dependency(giver, giver.top) == null)) {
            return work;
        }
        return () -> {
            ThreadCalls calls = tracker.current();
            calls.worksFor = update;
            try {
                work.run();
            } finally {
                calls.worksFor = null;
            }
        };
    }

    /** Runs something once the update has committed or rolled back. */
    public void whenSettled(Runnable work) {
        var unused = settled.thenRun(work);
    }

    /** Lets the mods' timed tasks and the frameworks' loops continue, because {@code onReady} may wait for them. */
    public void settle() {
        settled.complete(true);
        update.steps.incrementAndGet();
    }

    /** Lets the callers try again, under the hold that has replaced this one. */
    void end() {
        if (firstCallerAt != 0) {
            update.longestWaitNanos.accumulateAndGet(System.nanoTime() - firstCallerAt, Math::max);
        }
        ended.complete(true);
        settle();
    }
}
