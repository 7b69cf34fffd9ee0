package dev.lamella.core.facility.scope;

import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Implements the protocol for calls into mods. Every call that an update may hold (that is, make wait) comes in through
 * {@link #enter}.
 *
 * <p>A caller first announces the mods that it is going to, in an {@link ActiveCall} of its own thread, and then looks
 * at the {@link Hold}. An update first sets the hold, and then looks at the announcements. So each call is either held
 * or waited for, and a call writes to no shared memory. A held caller withdraws its announcement, waits, and looks its
 * target up again. A call names the gate of one load, and not the mod, so two versions of a mod can have calls at the
 * same time.
 *
 * <p>A call that returns a future continues as a {@link PendingResult}, which any thread can end.
 */
public final class CallTracker {
    private static final int FEWEST_TO_SWEEP = 256;

    @SuppressWarnings("ThreadLocalUsage") // One for each runtime: several may share a JVM.
    private final ThreadLocal<@Nullable ThreadCalls> current = new ThreadLocal<>();

    private final Set<ThreadCalls> all = ConcurrentHashMap.newKeySet();
    private final SecretValues secrets = new SecretValues(null);
    /**
     * The number of threads at which the threads that have ended are next removed. The number doubles, so adding a
     * thread takes amortised constant time.
     */
    private final AtomicInteger sweepAt = new AtomicInteger(FEWEST_TO_SWEEP);

    /** The thread that runs the callbacks of operations. */
    volatile @Nullable ThreadCalls callbackThread;

    final AtomicInteger arrivals = new AtomicInteger();

    /** A counter that determines which of two registrations is the earlier. */
    final AtomicLong turns = new AtomicLong();

    /** The number of the operation in progress, for its own thread. */
    long runningOperation;

    /** What frameworks run on a thread that is about to be held. */
    private final List<Supplier<? extends Registration>> lockReleasers = new CopyOnWriteArrayList<>();

    /** Nearly always {@code null}. It need not be volatile: the list is immutable, and each call has a volatile write of its own. */
    @Nullable
    List<CallObserver> observers;

    private volatile Hold hold = new Hold(this, new Update(List.of(), List.of()), Hold.Extent.NONE);

    private volatile Set<String> aboutToRestart = Set.of();

    /**
     * Begins a call, after waiting for any update of the mods that it goes to. The caller must then look at their gates, and end it.
     *
     * @throws ServiceUnavailableException if the thread is interrupted, or the update is waiting for it
     */
    public <K> ActiveCall enter(Destination<K> destination, K key) {
        return Objects.requireNonNull(enter(destination, key, true));
    }

    /**
     * As {@link #enter}, but returns {@code null} instead of waiting. It succeeds again once the update has committed
     * or rolled back.
     */
    public <K> @Nullable ActiveCall tryEnter(Destination<K> destination, K key) {
        return enter(destination, key, false);
    }

    private <K> @Nullable ActiveCall enter(Destination<K> destination, K key, boolean waits) {
        ThreadCalls calls = current();
        while (true) {
            Hold seen = hold;
            boolean holds = seen.extent != Hold.Extent.NONE;
            int steps = holds ? seen.steps() : 0;
            ActiveCall call = calls.begin();
            try {
                call.setTarget(destination.announce(key, call));
                if (seen == hold && (!holds || (waits ? seen.admits(call, steps) : seen.admitsAtOnce(call)))) {
                    return call;
                }
            } catch (Throwable e) {
                call.leave();
                throw e;
            }
            call.leave();
            if (seen == hold && !waits) {
                return null;
            }
            seen.await(steps);
        }
    }

    /** The secrets of all the mods, since a call may carry one from any mod into any other. */
    public SecretValues secrets() {
        return secrets;
    }

    /**
     * Returns the mods for whose calls a reload is waiting, whether or not the reload is holding new calls at the
     * moment.
     */
    public Set<String> aboutToRestart() {
        return aboutToRestart;
    }

    public void setAboutToRestart(Set<String> mods) {
        aboutToRestart = mods;
    }

    /** The present hold, which covers no mod unless a reload is under way. */
    public Hold hold() {
        return hold;
    }

    /**
     * Begins an update, which so far holds nobody. The update plans to replace the loads in {@code old} with the loads
     * in {@code fresh}.
     */
    public Update beginUpdate(List<CallGate> old, List<CallGate> fresh) {
        var update = new Update(old, fresh);
        hold = new Hold(this, update, Hold.Extent.NONE);
        return update;
    }

    /**
     * Starts to hold new calls into the given extent of the update's mods, for all of them at the same moment. Calls
     * into the other mods are released.
     */
    public Hold beginHold(Hold.Extent extent) {
        Hold last = hold;
        var next = new Hold(this, last.update, extent);
        hold = next;
        last.end();
        return next;
    }

    /** Releases the held callers, and drops all references to the update's mods. */
    public void endUpdate() {
        Hold last = hold;
        beginUpdate(List.of(), List.of());
        try {
            last.update.runRemovals();
        } finally {
            last.end();
            last.update.clear();
        }
    }

    /** Notes, until the result is closed, that this thread waits for a step of an operation. Frameworks give up their locks meanwhile. */
    public Registration beginWait(Future<?> step) {
        ThreadCalls calls = current();
        Deque<Registration> released = new ArrayDeque<>();
        Registration end = () -> {
            calls.awaits(null);
            released.forEach(Registration::close);
        };
        calls.awaits(step);
        try {
            lockReleasers.forEach(release -> released.push(release.get()));
        } catch (Throwable e) {
            end.close();
            throw e;
        }
        return end;
    }

    public Registration whileWaiting(Scope scope, Supplier<? extends Registration> release) {
        return scope.add(new CollectionRegistration<>(scope, "lock to give up during reloads", lockReleasers, release));
    }

    public void beginOperation(long number) {
        runningOperation = number;
    }

    public ThreadCalls current() {
        ThreadCalls calls = current.get();
        return calls != null ? calls : arrive();
    }

    private ThreadCalls arrive() {
        int limit = sweepAt.get();
        if (all.size() >= limit && sweepAt.compareAndSet(limit, Integer.MAX_VALUE)) {
            try {
                all.removeIf(calls -> calls.thread() == null);
            } finally {
                sweepAt.set(Math.max(FEWEST_TO_SWEEP, 2 * all.size()));
            }
        }
        var calls = new ThreadCalls(this);
        current.set(calls);
        all.add(calls);
        return calls;
    }

    public synchronized void addObserver(CallObserver observer) {
        List<CallObserver> all = new ArrayList<>(observers == null ? List.of() : observers);
        all.add(observer);
        observers = List.copyOf(all);
    }

    public synchronized void removeObserver(CallObserver observer) {
        List<CallObserver> rest = new ArrayList<>(Objects.requireNonNull(observers));
        rest.remove(observer);
        observers = rest.isEmpty() ? null : List.copyOf(rest);
    }

    /** Returns the calls in progress that match the predicate. */
    public List<ActiveCall> calls(Predicate<ActiveCall> isInside) {
        List<ActiveCall> inside = new ArrayList<>();
        for (Iterator<ThreadCalls> tracker = all.iterator(); tracker.hasNext(); ) {
            ThreadCalls calls = tracker.next();
            if (calls.thread() == null) {
                tracker.remove();
                continue;
            }
            for (ActiveCall call = calls.outermost; call != null; call = call.inner) {
                if (isInside.test(call)) {
                    inside.add(call);
                }
            }
        }
        return inside;
    }
}
