package dev.lamella.core.facility.scope;

import dev.lamella.api.Registration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tracks the calls into mods that all threads have in progress, so that an operation can wait for them, or hold new ones. */
public final class CallTracker {
    private static final int SWEEP_EVERY = 256;

    @SuppressWarnings("ThreadLocalUsage") // One for each runtime: several may share a JVM.
    private final ThreadLocal<@Nullable ThreadCalls> current = new ThreadLocal<>();

    private final Set<ThreadCalls> all = ConcurrentHashMap.newKeySet();
    private final SecretValues secrets = new SecretValues(null);
    private final AtomicInteger arrivals = new AtomicInteger();

    /** The number of the operation in progress, for its own thread. */
    long runningOperation;

    /** What frameworks run on a thread that is about to be held. */
    final List<Supplier<? extends Registration>> lockReleasers = new CopyOnWriteArrayList<>();

    /** Nearly always {@code null}. It need not be volatile: the list is immutable, and each call has a volatile write of its own. */
    @Nullable
    List<CallObserver> observers;

    private volatile Hold hold = new Hold(this, List.of());

    private volatile Set<String> aboutToRestart = Set.of();

    /** The secrets of all the mods, since a call may carry one from any mod into any other. */
    public SecretValues secrets() {
        return secrets;
    }

    /** The mods for whose calls a reload is waiting, whether it holds new ones just now or not. */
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

    /** Holds new calls into these mods, all from the same moment. */
    public Hold beginHold(List<CallGate> gates) {
        var next = new Hold(this, gates);
        hold = next;
        return next;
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
        if (arrivals.incrementAndGet() % SWEEP_EVERY == 0) {
            all.removeIf(calls -> calls.thread() == null);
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

    /** Some of the calls that are going on now. */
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
