package dev.lamella.core.scope;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** All the threads that have ever entered a mod of one runtime and are still alive. */
public final class Visitors {
    private static final int SWEEP_EVERY = 256;

    @SuppressWarnings("ThreadLocalUsage") // One for each runtime: several may share a JVM.
    private final ThreadLocal<@Nullable Visitor> current = new ThreadLocal<>();

    private final Set<Visitor> all = ConcurrentHashMap.newKeySet();
    private final AtomicInteger arrivals = new AtomicInteger();

    public Visitor current() {
        Visitor visitor = current.get();
        return visitor != null ? visitor : arrive();
    }

    private Visitor arrive() {
        if (arrivals.incrementAndGet() % SWEEP_EVERY == 0) {
            all.removeIf(visitor -> visitor.thread() == null);
        }
        var visitor = new Visitor();
        current.set(visitor);
        all.add(visitor);
        return visitor;
    }

    /** The stays in a mod that are going on now. */
    List<Visit> inside(Gate gate) {
        List<Visit> inside = new ArrayList<>();
        for (Iterator<Visitor> visitors = all.iterator(); visitors.hasNext(); ) {
            Visitor visitor = visitors.next();
            if (visitor.thread() == null) {
                visitors.remove();
                continue;
            }
            for (Visit visit = visitor.outermost; visit != null; visit = visit.inner) {
                if (visit.gate == gate) {
                    inside.add(visit);
                }
            }
        }
        return inside;
    }
}
