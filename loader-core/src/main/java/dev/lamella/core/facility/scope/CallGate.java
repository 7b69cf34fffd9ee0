package dev.lamella.core.facility.scope;

import dev.lamella.core.support.thread.RuntimeThreads;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Admits or refuses each call into one mod. A caller records its call and then looks at the gate; a disable closes the gate and
 * then looks at the records. So each call is either turned away or waited for.
 */
public final class CallGate {
    private static final long LONGEST_PAUSE_NANOS = 20_000_000;

    enum State {
        CLOSED,
        /** During {@code onEnable}: open only to threads that are already inside. */
        OPENING,
        OPEN
    }

    final String owner;
    private final CallTracker tracker;
    private volatile State state = State.CLOSED;
    private @Nullable ClassLoader loader;

    CallGate(String owner, CallTracker tracker, @Nullable ClassLoader loader) {
        this.owner = owner;
        this.tracker = tracker;
        this.loader = loader;
    }

    /** Enters the mod, with its loader as the context class loader; {@code null} if the gate is closed to this thread. */
    public @Nullable ActiveCall enter() {
        return enter(false);
    }

    /** Like {@link #enter()}; with {@code early}, also while the mod is being enabled, for work that it has handed out. */
    public @Nullable ActiveCall enter(boolean early) {
        ActiveCall call = tracker.current().begin();
        if (enterNext(call) || (early && state != State.CLOSED)) {
            return call;
        }
        call.leave();
        return null;
    }

    /** Moves a call on to this mod, and tells whether the gate is open to it. If not, it must move on or leave at once. */
    public boolean enterNext(ActiveCall call) {
        call.moveTo(this);
        State seen = state;
        return seen == State.OPEN || (seen == State.OPENING && ThreadCalls.isInside(call.outer, this));
    }

    /** Enters the mod whatever the state of its gate, as its callbacks do. */
    public ActiveCall enterAnyway() {
        ActiveCall call = tracker.current().begin();
        call.moveTo(this);
        return call;
    }

    /** Whether the gate is open to this thread. */
    public boolean admits() {
        State seen = state;
        return seen == State.OPEN || (seen == State.OPENING && ThreadCalls.isInside(tracker.current().top, this));
    }

    /** Whether the gate is open to all. */
    public boolean isOpen() {
        return state == State.OPEN;
    }

    public boolean isClosed() {
        return state == State.CLOSED;
    }

    void set(State next) {
        state = next;
    }

    @Nullable
    ClassLoader loader() {
        return loader;
    }

    void forgetLoader() {
        loader = null;
    }

    /**
     * Waits for the calls that were in the mod when its gate closed.
     *
     *
     * @return the threads that were still inside at the time-out, which are now abandoned
     */
    public List<Thread> drain(Duration timeout) {
        long operation = tracker.runningOperation;
        long deadline = System.nanoTime() + timeout.toNanos();
        for (long pause = 20_000; ; pause = Math.min(pause * 2, LONGEST_PAUSE_NANOS)) {
            Set<Thread> awaited = new LinkedHashSet<>();
            boolean late = System.nanoTime() - deadline > 0;
            for (ActiveCall call : tracker.inside(this)) {
                Thread thread = call.calls.thread();
                if (thread != null && !isExcused(call, thread, operation, pause == LONGEST_PAUSE_NANOS)) {
                    awaited.add(thread);
                    if (late) {
                        call.abandon();
                    }
                }
            }
            if (awaited.isEmpty() || late) {
                return List.copyOf(awaited);
            }
            LockSupport.parkNanos(pause);
        }
    }

    /** Waiting would never end for a call that waits for this operation, for one queued behind it, or for the JVM's exit. */
    private static boolean isExcused(ActiveCall call, Thread thread, long operation, boolean hasTakenLong) {
        return call.isAbandoned()
                || call.hasAskedFor(operation)
                || (hasTakenLong && (call.calls.isAwaitingOperation() || RuntimeThreads.isExiting(thread)));
    }
}
