package dev.lamella.core.facility.scope;

import dev.lamella.api.Mods;
import dev.lamella.core.support.thread.Deadline;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Waits, on behalf of the operation in progress, until certain calls have ended. A call that takes longer than the
 * time-out is abandoned.
 */
public final class Drain {
    private static final long LONGEST_PAUSE_NANOS = 20_000_000;

    /** Is notified of an abandoned call, and of the gate that the call was in, if any. */
    public interface StuckCalls {
        void abandoned(Thread thread, @Nullable CallGate gate);
    }

    /** One use of an {@link ActiveCall}, which its thread reuses. */
    private record CallId(ActiveCall call, int serial) {}

    private record Wait(Predicate<ActiveCall> isInside, Deadline deadline) {}

    private final CallTracker tracker;
    private final Duration timeout;
    private final StuckCalls stuck;
    private final Map<CallId, Wait> calls = new LinkedHashMap<>();
    private final Map<ScopedRegistration, Deadline> queuedWork = new HashMap<>();
    private final Set<ScopedRegistration> overdue = new HashSet<>();

    public Drain(CallTracker tracker, Duration timeout, StuckCalls stuck) {
        this.tracker = tracker;
        this.timeout = timeout;
        this.stuck = stuck;
    }

    /** Adds the calls that are in a mod now. */
    public Drain callsIn(CallGate gate) {
        return add(call -> call.gate == gate || call.isPromised(gate));
    }

    /** Adds the calls that are in a hold's old versions now, or on their way through them. */
    public Drain callsIn(Hold hold) {
        return add(call -> call.isInEveryMod() ? call.isIn(hold) : call.goesThrough(hold.update::isOld));
    }

    /** Adds the calls into {@link Mods#EVERY_MOD}, which block every update. */
    public Drain callsInEveryMod() {
        return add(ActiveCall::isInEveryMod);
    }

    private Drain add(Predicate<ActiveCall> isInside) {
        var deadline = new Deadline(timeout);
        for (ActiveCall call : tracker.calls(isInside)) {
            calls.merge(
                    new CallId(call, call.serial),
                    new Wait(isInside, deadline),
                    (earlier, now) -> new Wait(isInside, earlier.deadline()));
        }
        return this;
    }

    /**
     * Adds the work that these mods have queued, which is waited for until it has begun, and the futures that they have
     * yet to complete.
     */
    public Drain workQueuedIn(List<Scope> scopes) {
        var deadline = new Deadline(timeout);
        scopes.stream()
                .flatMap(scope -> scope.registrations().stream())
                .filter(work -> work.isQueued() && !overdue.contains(work))
                .forEach(work -> queuedWork.putIfAbsent(work, deadline));
        return this;
    }

    /** Waits for everything that has been added. Returns {@code false} if {@code stop} ends the wait early. */
    public boolean await(BooleanSupplier stop) {
        for (long pause = 20_000; ; pause = Math.min(pause * 2, LONGEST_PAUSE_NANOS)) {
            boolean hasTakenLong = pause == LONGEST_PAUSE_NANOS;

            Set<Thread> reported = new HashSet<>();
            calls.entrySet().removeIf(call -> isOver(call.getKey(), call.getValue(), hasTakenLong, reported));
            queuedWork
                    .entrySet()
                    .removeIf(work ->
                            !work.getKey().isQueued() || (work.getValue().hasPassed() && overdue.add(work.getKey())));
            if (calls.isEmpty() && queuedWork.isEmpty()) {
                return true;
            }
            if (stop.getAsBoolean()) {
                return false;
            }
            LockSupport.parkNanos(pause);
        }
    }

    private boolean isOver(CallId id, Wait wait, boolean hasTakenLong, Set<Thread> reported) {
        ActiveCall call = id.call();
        Thread thread = call.calls.thread();
        if (thread == null
                || !wait.isInside().test(call)
                || call.serial != id.serial()
                || isExcused(call, thread, hasTakenLong)) {
            return true;
        }
        if (!wait.deadline().hasPassed()) {
            return false;
        }
        call.abandon();
        if (reported.add(thread)) {
            stuck.abandoned(thread, call.gate);
        }
        return true;
    }

    /**
     * Whether the drain should stop waiting for a call. The wait would never end if the call waits for this operation,
     * for an operation that is queued behind it, or for the JVM's exit. A call that has requested this operation may be
     * waiting for it in a way that cannot be detected, so the drain waits only briefly for such a call.
     */
    private boolean isExcused(ActiveCall call, Thread thread, boolean hasTakenLong) {
        boolean asked = call.hasAskedFor(tracker.runningOperation) && !(thread instanceof Mods.NeverWaits);
        boolean awaiting = call.calls.isAwaitingOperation();
        return call.isAbandoned()
                || (asked && awaiting)
                || (hasTakenLong && (asked || awaiting || RuntimeThreads.isExiting(thread)));
    }
}
