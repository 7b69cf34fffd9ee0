package dev.lamella.core.lifecycle.unload;

import dev.lamella.core.facility.jvm.BackgroundWorkStopper;
import dev.lamella.core.facility.jvm.ModEffects;
import dev.lamella.core.lifecycle.callback.CallbackExecutor;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.slf4j.event.Level;

/** Watches, on a thread of its own, over the background work that outlasts a mod's unload, and interrupts it at the time-out. */
final class LeftoverWork implements JvmCleanup.Steps {
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    private static final long PAUSE_AFTER_INTERRUPT_NANOS = TimeUnit.SECONDS.toNanos(1);
    /**
     * How long a shutdown waits for a task that has begun. Many libraries have a task that only waits for more work.
     */
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(1);

    private static final int MOST_NAMED = 20;

    private final ModEffects mod;
    private final BackgroundWorkStopper work;
    private final Duration timeout;
    private final long unloaded = System.nanoTime();
    private final CompletableFuture<Boolean> caughtUp = new CompletableFuture<>();

    LeftoverWork(ModEffects mod, BackgroundWorkStopper work, Duration timeout) {
        this.mod = mod;
        this.work = work;
        this.timeout = timeout;
    }

    boolean isOf(ModClassLoader loader) {
        return mod.loader() == loader;
    }

    /** The time until it is interrupted; negative afterwards. */
    Duration timeLeft() {
        return timeout.minusNanos(System.nanoTime() - unloaded);
    }

    List<Thread> threads() {
        return work.threads();
    }

    /** Returns when all has ended, which for a thread that ignores its interrupt may be never. */
    void awaitEnd() {
        long lastQueued = unloaded;
        long pause = 100_000;
        for (; !timeLeft().isNegative(); pause = Math.min(2 * pause, LONGEST_PAUSE_NANOS)) {
            if (hasEnded()) {
                caughtUp.complete(true);
                return;
            }
            lastQueued = work.hasQueuedWork() ? System.nanoTime() : lastQueued;
            if (!work.isBusy() || System.nanoTime() - lastQueued > GRACE_NANOS) {
                caughtUp.complete(true);
            }
            LockSupport.parkNanos(pause);
        }
        caughtUp.complete(true);
        run("interrupting its threads", this::interrupt);
        for (; !hasEnded(); pause = Math.min(pause + pause / 4, PAUSE_AFTER_INTERRUPT_NANOS)) {
            LockSupport.parkNanos(pause);
        }
    }

    private boolean hasEnded() {
        try {
            return work.tryFinish();
        } catch (RuntimeException | LinkageError e) {
            // A pool of the mod's own class has refused a call. Its threads are interrupted all the same.
            return timeLeft().isNegative() && work.threads().isEmpty();
        }
    }

    private void interrupt() {
        ModClassLoader loader = mod.loader();
        List<Thread> own = work.threads();
        List<Thread> inPools = LiveThreads.all().stream()
                .filter(thread -> !own.contains(thread)
                        && LiveThreads.isOfPoolOrTimer(thread)
                        && LiveThreads.framesIn(thread, loader).length > 0)
                .toList();
        String title = Text.title(loader.layer().snapshot().manifest());
        Stream.concat(own.stream(), inPools.stream())
                .limit(MOST_NAMED)
                .forEach(thread -> warn("The thread " + LiveThreads.describe(thread, loader) + " has outlived " + title
                        + " by the time-out, and is interrupted."));
        inPools.stream().filter(LiveThreads::isOfTimer).forEach(Thread::interrupt);
        int dropped = work.interruptAll();
        if (dropped > 0) {
            warn(title + " has left tasks that did not begin within the time-out, and are dropped: " + dropped + ".");
        }
    }

    private void warn(String message) {
        mod.scope().logLifecycle(Level.WARN, message);
    }

    /** Waits while tasks are queued, and a moment for the last of them. */
    void awaitQueuedWork() {
        RuntimeThreads.await(caughtUp, Math.max(0, timeLeft().toNanos()));
    }

    @Override
    public void run(String what, CallbackExecutor.Body step) {
        try {
            step.run();
        } catch (Throwable failure) {
            mod.scope().report("After its unload, " + what, failure);
        }
    }
}
