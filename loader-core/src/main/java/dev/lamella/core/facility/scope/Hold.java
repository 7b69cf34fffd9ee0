package dev.lamella.core.facility.scope;

import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes new calls into some mods wait while an update restarts those. A runtime always has one, which covers no mod while there is no
 * update, and each change makes another. There are three kinds of caller:
 *
 * <ul>
 *   <li>The update's own callbacks never wait. They see the mods as they are.
 *   <li>A {@link Dependency} is a thread that the update may be waiting for. It goes on if all the mods that it needs are running.
 *       Otherwise it waits, but only for a bounded time once the update seems to wait for it.
 *   <li>Everybody else waits until the update has ended.
 * </ul>
 */
public final class Hold {
    private static final long LOOK_EVERY_MILLIS = 5;
    /** For how long the update may stand still, in a callback that may need a waiting thread, before that thread's call fails. */
    private static final long LONGEST_STANDSTILL_NANOS = TimeUnit.SECONDS.toNanos(1);

    /**
     * A thread that the update may be waiting for.
     *
     * @param mod the restarting mod whose callbacks may wait for it; {@code null} if any callback may
     */
    private record Dependency(@Nullable CallGate mod) {}

    private final CallTracker tracker;
    private final long operation;
    private final boolean active;
    private final String firstMod;
    /** The gates of the old loads, and then of each load that the operation makes. */
    private final Queue<CallGate> gates = new ConcurrentLinkedQueue<>();

    private final Map<String, CallGate> firstGates = new ConcurrentHashMap<>();
    private final Map<String, CallGate> latestGates = new ConcurrentHashMap<>();
    private final Map<Object, Object> carried = new ConcurrentHashMap<>();
    /** Rises whenever a held mod opens or closes. */
    private final AtomicInteger steps = new AtomicInteger();

    private final Set<CallGate> wereOpen = ConcurrentHashMap.newKeySet();
    private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
    /** Completed once the operation has committed or rolled back, which is before its calls of {@code onReady}. */
    private final CompletableFuture<Boolean> settled = new CompletableFuture<>();

    private final Queue<Runnable> removals = new ConcurrentLinkedQueue<>();
    /** What each waiting thread waits on. It gives {@code false} to one that must give up. */
    private final Map<Thread, CompletableFuture<Boolean>> waiting = new ConcurrentHashMap<>();

    private volatile boolean hasCallers;
    private volatile boolean admitsAll;
    private boolean callbackTimedOut;

    Hold(CallTracker tracker, List<CallGate> held) {
        this.tracker = tracker;
        this.operation = tracker.runningOperation;
        this.active = !held.isEmpty();
        this.firstMod = active ? held.get(0).scope.name() : "";
        if (!active) {
            settled.complete(true);
        }
        for (CallGate gate : held) {
            cover(gate);
            if (gate.isOpen()) {
                wereOpen.add(gate);
            }
        }
    }

    /** Whether a reload is under way. */
    public boolean isActive() {
        return active;
    }

    /** Takes in a mod that is loaded during the reload, if there is one. */
    public void cover(CallGate gate) {
        if (active) {
            gates.add(gate);
            gate.hold = this;
            latestGates.put(gate.scope.name(), gate);
            CallGate replaced = firstGates.putIfAbsent(gate.scope.name(), gate);
            if (replaced != null && !wasOpen(replaced)) {
                gate.identity = replaced.identity;
            }
        }
    }

    public boolean covers(CallGate gate) {
        return gate.hold == this;
    }

    /** Whether the gate is that of a held mod that was enabled when the reload began. */
    public boolean wasOpen(CallGate gate) {
        return wereOpen.contains(gate);
    }

    /** A gate of the named mod, if that is held. */
    public @Nullable CallGate gateOf(String mod) {
        return firstGates.get(mod);
    }

    /** Whether anybody has been kept waiting. */
    public boolean hasCallers() {
        return hasCallers;
    }

    /** Whether it is still the runtime's hold, so that what has been looked up since it was taken stands. */
    public boolean isCurrent() {
        return tracker.hold() == this;
    }

    int steps() {
        return steps.get();
    }

    void noteStep() {
        steps.incrementAndGet();
    }

    /** What the old version of a mod leaves for the new one under a key. Outside an update nothing is left, and each use gets the first value. */
    @SuppressWarnings("unchecked") // A key has one type.
    public <T> T carried(Object key, Supplier<T> first) {
        return active ? (T) carried.computeIfAbsent(key, unused -> first.get()) : first.get();
    }

    /** Whether the gate is that of a mod that was enabled when the update began, and has not been unloaded for its successor. */
    boolean isOldVersion(CallGate gate) {
        return wasOpen(gate) && gate.equals(latestGates.get(gate.scope.name()));
    }

    /** Whether an announced call may go on. {@code stepsBefore} is from before its target was looked up. */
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
        call.promise = this;
        return !call.goesThrough(gate -> isMissing(gate, call.outer)) && steps() == stepsBefore;
    }

    /** For a caller that never waits. Until the update is settled, only a thread that is already inside goes on. */
    boolean admitsAtOnce(ActiveCall call) {
        if (settled.isDone() || !call.isIn(this) || isInside(call.outer)) {
            return true;
        }
        hasCallers = true;
        return false;
    }

    /** Whether the gate's mod was running before the update and does not run now. It is never missing to a thread that is inside it. */
    private boolean isMissing(CallGate gate, @Nullable ActiveCall innermost) {
        CallGate first = firstGates.get(gate.scope.name());
        CallGate latest = latestGates.get(gate.scope.name());
        return first != null
                && latest != null
                && wasOpen(first)
                && !latest.isOpen()
                && !ThreadCalls.isInside(innermost, latest);
    }

    /** Asked on the thread itself; {@code null} if the update cannot be waiting for it. */
    private @Nullable Dependency dependency(ThreadCalls calls, @Nullable ActiveCall innermost) {
        boolean working = calls.exemptFrom == this;
        for (ActiveCall call = innermost; call != null && !working; call = call.outer) {
            working = call.isIn(this) || call.hasAskedFor(operation);
        }
        CallGate own = working ? null : ModThreads.ownerOfCurrentThread(gates, calls.ownLoader());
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
        if (!active || !isCurrent()) {
            return;
        }
        ThreadCalls calls = tracker.current();
        Dependency dependency = dependency(calls, calls.top);
        hasCallers = true;
        Deque<Registration> released = new ArrayDeque<>();
        CompletableFuture<Boolean> turn = ended.copy();
        waiting.put(Thread.currentThread(), turn);
        calls.awaits(turn);
        try {
            tracker.lockReleasers.forEach(release -> released.push(release.get()));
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
            calls.awaits(null);
            released.forEach(Registration::close);
        }
    }

    private boolean awaitStep(Dependency dependency, int stepsBefore, CompletableFuture<Boolean> turn)
            throws InterruptedException, ExecutionException {
        CallGate mod = dependency.mod();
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

    /** The threads that are waiting. */
    public Set<Thread> waitingThreads() {
        return Set.copyOf(waiting.keySet());
    }

    /** Makes a waiting thread's call fail, so that it gives up its locks. */
    public void turnAway(Thread thread) {
        Optional.ofNullable(waiting.get(thread)).ifPresent(turn -> turn.complete(false));
    }

    /** Notes of a thread that it cannot go on before the reload has ended, so that nobody waits for it. */
    public void markBlocked(ThreadCalls blocked) {
        blocked.awaits(ended);
    }

    /** Notes that a callback has timed out, perhaps because it was waiting for a held thread. */
    public void noteTimeout() {
        callbackTimedOut = !waiting.isEmpty();
    }

    /** If that seems to be happening again, stops holding anybody: a roll-back that fails is worse than a call that does. */
    public void releaseAllIfTimedOut() {
        if (callbackTimedOut) {
            admitsAll = true;
            waiting.values().forEach(turn -> turn.complete(true));
        }
    }

    /** Wraps a task for another thread, which the update may be waiting for if it may be waiting for this one. */
    public Runnable passExemptionTo(Runnable work) {
        ThreadCalls giver = tracker.current();
        if (!active || (giver.mayWaitForOperations() && dependency(giver, giver.top) == null)) {
            return work;
        }
        return () -> {
            ThreadCalls calls = tracker.current();
            calls.exemptFrom = this;
            try {
                work.run();
            } finally {
                calls.exemptFrom = null;
            }
        };
    }

    /** Runs something once the update has committed or rolled back. */
    public void whenSettled(Runnable work) {
        var unused = settled.thenRun(work);
    }

    /** Lets the mods' timed tasks and the frameworks' loops go on, for which {@code onReady} may wait. */
    public void settle() {
        settled.complete(true);
        noteStep();
    }

    /** Runs a removal from a registry once callers go on again. */
    void afterwards(Runnable removal) {
        removals.add(removal);
        if (!isCurrent()) {
            runRemovals();
        }
    }

    private void runRemovals() {
        for (Runnable removal; (removal = removals.poll()) != null; ) {
            removal.run();
        }
    }

    /** Lets the callers go on, and keeps nothing of the mods. */
    public void end() {
        tracker.beginHold(List.of());
        try {
            runRemovals();
        } finally {
            ended.complete(true);
            settle();
            gates.clear();
            wereOpen.clear();
            firstGates.clear();
            latestGates.clear();
            carried.clear();
        }
    }
}
