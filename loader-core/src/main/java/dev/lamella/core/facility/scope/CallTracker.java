package dev.lamella.core.facility.scope;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Tracks the calls into mods that all threads have in progress, so that a disable can wait for them. */
public final class CallTracker {
    private static final int SWEEP_EVERY = 256;

    @SuppressWarnings("ThreadLocalUsage") // One for each runtime: several may share a JVM.
    private final ThreadLocal<@Nullable ThreadCalls> current = new ThreadLocal<>();

    private final Set<ThreadCalls> all = ConcurrentHashMap.newKeySet();
    private final AtomicInteger arrivals = new AtomicInteger();

    /** The number of the operation in progress, for its own thread. */
    long runningOperation;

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
        var calls = new ThreadCalls();
        current.set(calls);
        all.add(calls);
        return calls;
    }

    /** The calls into a mod that are going on now. */
    List<ActiveCall> inside(CallGate gate) {
        List<ActiveCall> inside = new ArrayList<>();
        for (Iterator<ThreadCalls> tracker = all.iterator(); tracker.hasNext(); ) {
            ThreadCalls calls = tracker.next();
            if (calls.thread() == null) {
                tracker.remove();
                continue;
            }
            for (ActiveCall call = calls.outermost; call != null; call = call.inner) {
                if (call.gate == gate) {
                    inside.add(call);
                }
            }
        }
        return inside;
    }
}
