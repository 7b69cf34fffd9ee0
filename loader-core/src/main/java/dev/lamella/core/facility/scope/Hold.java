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
import org.jspecify.annotations.Nullable;

/**
 * Makes new calls into some mods wait while an operation restarts those. A runtime always has one, which covers no mod
 * while there is no reload, and each change makes another. So a caller takes the hold, looks up its target, announces
 * its call and asks {@link #admitOrWait}; if the hold is no longer the same, it starts again.
 */
public final class Hold {

    private final CallTracker tracker;
    private final long operation;
    private final boolean active;
    private final String firstMod;
    /** The gates of the old loads, and then of each load that the operation makes. */
    private final Queue<CallGate> gates = new ConcurrentLinkedQueue<>();

    private final Map<String, CallGate> firstGates = new ConcurrentHashMap<>();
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

    /** Whether an announced call may go on. If not, this ends the call and waits for the reload. */
    public boolean admitOrWait(ActiveCall call) {
        if (isCurrent() && (!active || !call.isIn(this) || isExempt(call.calls, call.outer))) {
            return true;
        }
        call.leave();
        await();
        return false;
    }

    /** As {@link #admitOrWait}, but does not wait. Until the hold is settled, it lets only a thread go on that is already inside. */
    public boolean tryAdmit(ActiveCall call) {
        if (isCurrent() && (settled.isDone() || !call.isIn(this) || isInside(call.outer))) {
            return true;
        }
        call.leave();
        hasCallers = true;
        return false;
    }

    /** Whether this thread would have to wait for a held mod. */
    public boolean holdsThisThread() {
        ThreadCalls calls = tracker.current();
        return active && !isExempt(calls, calls.top);
    }

    /** A thread that the operation waits for is never held, since that would deadlock. */
    private boolean isExempt(ThreadCalls calls, @Nullable ActiveCall innermost) {
        for (ActiveCall call = innermost; call != null; call = call.outer) {
            if (call.hasAskedFor(operation)) {
                return true;
            }
        }
        return admitsAll
                || calls.exemptFrom == this
                || isInside(innermost)
                || !calls.mayWaitForOperations()
                || ModThreads.isCurrentThreadOf(gates, calls.ownLoader());
    }

    private boolean isInside(@Nullable ActiveCall innermost) {
        for (ActiveCall call = innermost; call != null; call = call.outer) {
            if (call.isIn(this)) {
                return true;
            }
        }
        return false;
    }

    /** Waits until the reload has ended, or lets its callers through for a while. */
    public void await() {
        if (!active || !isCurrent()) {
            return;
        }
        hasCallers = true;
        ThreadCalls calls = tracker.current();
        Deque<Registration> released = new ArrayDeque<>();
        CompletableFuture<Boolean> turn = ended.copy();
        waiting.put(Thread.currentThread(), turn);
        calls.awaits(turn);
        try {
            tracker.lockReleasers.forEach(release -> released.push(release.get()));
            if (!admitsAll && !turn.get()) {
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

    /** Wraps a task for another thread, so that it is exempt from the hold if this thread is. */
    public Runnable passExemptionTo(Runnable work) {
        if (!active || holdsThisThread()) {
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

    /** Whether an announced timed task may run. If not, this ends the call, and runs {@code retry} when it may. */
    public boolean admitOrRetry(ActiveCall call, Runnable retry) {
        if (tryAdmit(call)) {
            return true;
        }
        var unused = settled.thenRun(retry);
        return false;
    }

    /** Lets the mods' timed tasks and the frameworks' loops go on, for which {@code onReady} may wait. */
    public void settle() {
        settled.complete(true);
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
        }
    }
}
