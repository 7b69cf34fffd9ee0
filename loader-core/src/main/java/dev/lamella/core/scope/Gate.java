package dev.lamella.core.scope;

import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The way into one mod's code. A caller announces its visit and then looks at the gate; a disable closes the gate and
 * then looks at the visits. So each call is either turned away or waited for.
 */
public final class Gate {
    private static final long LONGEST_PAUSE_NANOS = 20_000_000;

    enum State {
        CLOSED,
        /** During {@code onEnable}: open only to threads that are already inside. */
        OPENING,
        OPEN
    }

    private final Visitors visitors;
    private volatile State state = State.CLOSED;
    private @Nullable ClassLoader loader;

    Gate(Visitors visitors, @Nullable ClassLoader loader) {
        this.visitors = visitors;
        this.loader = loader;
    }

    /** Enters the mod, with its loader as the context class loader; {@code null} if the gate is closed to this thread. */
    public @Nullable Visit enter() {
        return enter(false);
    }

    /** Like {@link #enter()}; with {@code early}, also while the mod is being enabled, for work that it has handed out. */
    public @Nullable Visit enter(boolean early) {
        Visit visit = visitors.current().begin();
        if (enterNext(visit) || (early && state != State.CLOSED)) {
            return visit;
        }
        visit.leave();
        return null;
    }

    /** Moves a visit on to this mod, and tells whether the gate is open to it. If not, it must move on or leave at once. */
    public boolean enterNext(Visit visit) {
        visit.moveTo(this);
        State seen = state;
        return seen == State.OPEN || (seen == State.OPENING && Visitor.isInside(visit.outer, this));
    }

    /** Enters the mod whatever the state of its gate, as its callbacks do. */
    public Visit enterAnyway() {
        Visit visit = visitors.current().begin();
        visit.moveTo(this);
        return visit;
    }

    /** Whether the gate is open to this thread. */
    public boolean admits() {
        State seen = state;
        return seen == State.OPEN || (seen == State.OPENING && Visitor.isInside(visitors.current().top, this));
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
     * @param operation the number of the operation that waits
     * @return the threads that were still inside at the time-out, which are now abandoned
     */
    public List<Thread> drain(long operation, Duration timeout) {
        long deadline = System.nanoTime() + timeout.toNanos();
        for (long pause = 20_000; ; pause = Math.min(pause * 2, LONGEST_PAUSE_NANOS)) {
            Set<Thread> awaited = new LinkedHashSet<>();
            boolean late = System.nanoTime() - deadline > 0;
            for (Visit visit : visitors.inside(this)) {
                Thread thread = visit.visitor.thread();
                if (thread != null && !isExcused(visit, thread, operation, pause == LONGEST_PAUSE_NANOS)) {
                    awaited.add(thread);
                    if (late) {
                        visit.abandon();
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
    private static boolean isExcused(Visit visit, Thread thread, long operation, boolean hasTakenLong) {
        return visit.isAbandoned()
                || visit.hasAskedFor(operation)
                || (hasTakenLong && (visit.visitor.isAwaitingOperation() || Threads.isExiting(thread)));
    }
}
