package dev.lamella.core.lifecycle.leak;

import dev.lamella.api.Leak;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.callback.CallbackExecutor;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.loading.layer.SharedModules;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.event.Level;

/** Releases what the JDK and its threads hold of an unloaded mod, and reports the mods that stay in memory. */
public final class LeakDetector {
    /** Time for a thread that was told to stop in {@code onDisable} to end. */
    private static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final int COLLECTIONS = 4;
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(40);

    private final SharedModules shared;
    private final RuntimeThreads threads;

    private final Set<UnloadedMod> remembered = ConcurrentHashMap.newKeySet();

    public LeakDetector(SharedModules shared, RuntimeThreads threads) {
        this.shared = shared;
        this.threads = threads;
    }

    /** Takes a mod that is being unloaded out of the JDK's registries and caches. */
    public void clearRegistries(ModClassLoader loader, Scope scope, CallbackExecutor callbacks) {
        JdkRegistries.usedBy(loader, shared)
                .forEach((name, cleanup) -> callbacks.attempt(scope, "clearing " + name, cleanup));
        JdkRegistries.clearCaches(loader);
    }

    /** Notes that a mod has been unloaded, and logs each thread that outlives it. */
    public void unloaded(ModClassLoader loader, Scope scope) {
        var mod = new UnloadedMod(loader);
        remembered.add(mod);
        long deadline = System.nanoTime() + GRACE_NANOS;
        for (Thread thread : LiveThreads.all()) {
            if (!LiveThreads.pointsAt(thread, loader) || threads.isOurs(thread)) {
                continue;
            }
            if (!LiveThreads.isShared(thread) && !RuntimeThreads.join(thread, deadline)) {
                mod.suspects.add(new WeakReference<>(thread));
                scope.logLifecycle(
                        Level.WARN,
                        "The thread " + LiveThreads.describe(thread, loader) + " was started under " + mod.title
                                + " and outlives it. If it is the mod's own, stop it in onDisable, or use mod.scheduler().");
            }
            // An idle thread may be of another mod's pool, and have inherited the loader by chance.
            if (JdkRegistries.isUnder(loader, thread.getContextClassLoader())
                    && LiveThreads.framesIn(thread, loader).length == 0) {
                thread.setContextClassLoader(ClassLoader.getSystemClassLoader());
            }
        }
    }

    /** Clears what holds whichever mod came last, once an operation has unloaded some. */
    public void releaseLastUsed() {
        remembered.removeIf(mod -> mod.refersTo(null));
        threads.renewWorkers();
        if (shared.isUsed("java.lang.runtime.ObjectMethods")) {
            RecordCache.displace();
        }
    }

    /** Collects garbage, and tells what holds each mod that is left. */
    public List<Leak> leaks() {
        List<UnloadedMod> left = new ArrayList<>(remembered);
        // A cleaner or a thread that is just ending can keep a loader through one collection.
        for (int round = 0; round < COLLECTIONS && !left.isEmpty(); round++) {
            LockSupport.parkNanos(round * PAUSE_NANOS);
            System.gc();
            left.removeIf(mod -> mod.refersTo(null));
        }
        left.sort(Comparator.comparing(mod -> mod.title));
        return new LeakCauses(left).explain();
    }
}
