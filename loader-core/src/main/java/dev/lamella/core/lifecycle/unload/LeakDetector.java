package dev.lamella.core.lifecycle.unload;

import dev.lamella.api.Leak;
import dev.lamella.api.LeakTrace;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.support.home.TempCopies;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Remembers the unloaded mods, and reports those that stay in memory. */
public final class LeakDetector {
    private static final int COLLECTIONS = 4;
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(40);

    private final JvmCleanup cleanup;
    private final TempCopies tempCopies;
    private final ReferenceQueue<ModClassLoader> collected = new ReferenceQueue<>();
    private final Set<UnloadedMod> remembered = ConcurrentHashMap.newKeySet();

    public LeakDetector(JvmCleanup cleanup, TempCopies tempCopies) {
        this.cleanup = cleanup;
        this.tempCopies = tempCopies;
    }

    public void unloaded(ModClassLoader loader) {
        for (Reference<?> gone; (gone = collected.poll()) != null; ) {
            remembered.remove(gone);
        }
        remembered.add(new UnloadedMod(loader, collected));
    }

    /** Collects garbage, and tells what can be seen to hold each mod that is left. */
    public List<Leak> leaks() {
        return new LeakCauses(survivors(), cleanup).explain();
    }

    /**
     * Collects garbage and, if a mod is left, finds in a heap dump what holds it. Only one dump exists at a time, to
     * limit the use of the disk.
     */
    public synchronized List<LeakTrace> trace() throws IOException {
        List<UnloadedMod> left = survivors();
        if (left.isEmpty()) {
            return List.of();
        }
        Map<String, HeapTracer.Chain> chains = HeapTracer.trace(tempCopies.newPath("heap"));
        left.removeIf(mod -> mod.refersTo(null));
        return new TraceReports(left, chains).all();
    }

    private List<UnloadedMod> survivors() {
        List<UnloadedMod> left = new ArrayList<>(remembered);
        // A cleaner or a thread that is just ending can keep a loader through one collection.
        for (int round = 0; round < COLLECTIONS && !left.isEmpty(); round++) {
            LockSupport.parkNanos(round * PAUSE_NANOS);
            System.gc();
            left.removeIf(mod -> mod.refersTo(null));
        }
        left.sort(Comparator.comparing(mod -> mod.title));
        return left;
    }
}
