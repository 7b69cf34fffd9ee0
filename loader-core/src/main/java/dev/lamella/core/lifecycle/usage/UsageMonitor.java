package dev.lamella.core.lifecycle.usage;

import dev.lamella.api.ModUsage;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.lifecycle.callback.InternalErrors;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.lifecycle.usage.CallFinder.ObservedCall;
import dev.lamella.core.loading.manager.ModManagerRegistry;
import dev.lamella.core.support.thread.JdkTools;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Measures the mods on request. On a thread of its own it looks for slow calls once a second, and publishes its figures
 * through JMX as soon as anybody uses JMX. It does not do so earlier, because starting an MBean server would slow every
 * start.
 */
public final class UsageMonitor implements Runnable, AutoCloseable {
    private static final Duration FOR_JMX = Duration.ofSeconds(2);

    private final CallTracker tracker;
    private final ModRegistry registry;
    private final ModManagerRegistry managers;
    private final Path home;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable SlowCalls slowCalls;

    public UsageMonitor(CallTracker tracker, ModRegistry registry, ModManagerRegistry managers, Path home) {
        this.tracker = tracker;
        this.registry = registry;
        this.managers = managers;
        this.home = home;
    }

    /** Implements {@link dev.lamella.api.Mods#usage}. */
    public List<ModUsage> measure(Duration time) {
        if (time.isNegative() || time.isZero()) {
            throw new IllegalArgumentException("The time is not positive: " + time);
        }
        SlowCalls known = slowCalls;
        Map<ObservedCall, Long> olderCalls = known == null ? Map.of() : known.firstSeen();
        return new Measurement(tracker, new CallFinder(tracker, registry), new ThreadOwners(managers), olderCalls)
                .run(TimeUnit.NANOSECONDS.convert(time), registry::inOrder);
    }

    @Override
    public void run() {
        Runnable removeBean = null;
        while (!awaitClose()) {
            try {
                SlowCalls calls = slowCalls != null ? slowCalls : new SlowCalls(new CallFinder(tracker, registry));
                slowCalls = calls;
                InternalErrors.runOrLog("looking for slow calls", () -> calls.look(System.nanoTime()));
                if (removeBean == null && JdkTools.hasMBeanServer()) {
                    removeBean = UsageBean.register(home, () -> measure(FOR_JMX));
                }
            } catch (OutOfMemoryError full) {
                // A roll-back may free the heap before the next look.
            }
        }
        slowCalls = null;
        if (removeBean != null) {
            removeBean.run();
        }
    }

    private boolean awaitClose() {
        try {
            return closed.await(1, TimeUnit.SECONDS);
        } catch (InterruptedException | OutOfMemoryError e) {
            return false;
        }
    }

    @Override
    public void close() {
        closed.countDown();
    }
}
