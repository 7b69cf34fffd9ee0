package dev.lamella.core.facility.jvm;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Delayed;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Waits for the work on the JDK's pools that a mod has made. A long task cannot be distinguished from a task that loops
 * until the mod stops, so a wait ends when no task has finished for a while.
 */
public final class OwnPools {
    private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    private final List<ExecutorService> pools;

    private OwnPools(List<ExecutorService> pools) {
        this.pools = pools;
    }

    /** Empty for a mod that has none. It calls no mod code. */
    public static Optional<OwnPools> of(ModEffects mod) {
        return mod.part(BackgroundWork.class)
                .map(work -> work.made.all(ExecutorService.class).stream()
                        .filter(pool -> pool instanceof ThreadPoolExecutor || pool instanceof ForkJoinPool)
                        .toList())
                .filter(pools -> !pools.isEmpty())
                .map(OwnPools::new);
    }

    /**
     * Waits for the tasks that are running or due now, and returns whether they have finished.
     *
     * @param patience how long to wait while no task finishes. This time grows once tasks have proved to be slow
     * @param whileQueued whether to wait beyond that as long as a task has not begun
     */
    public boolean awaitPresentWork(Duration patience, boolean whileQueued, Duration limit) {
        long start = System.nanoTime();
        long[] targets = pools.stream()
                .mapToLong(pool -> finished(pool) + queued(pool) + active(pool))
                .toArray();
        long longestGap = patience.toNanos();
        long lastProgress = start;
        long seen = finished();
        while (!haveReached(targets)) {
            long now = System.nanoTime();
            long finished = finished();
            if (finished != seen) {
                longestGap = Math.max(longestGap, 2 * (now - lastProgress));
                lastProgress = now;
                seen = finished;
            }
            boolean stalled = now - lastProgress > longestGap
                    && !(whileQueued && pools.stream().anyMatch(pool -> queued(pool) > 0));
            if (stalled || now - start > limit.toNanos()) {
                return false;
            }
            LockSupport.parkNanos(PAUSE_NANOS);
        }
        return true;
    }

    /** How many tasks are planned to run once, at a later time. */
    public long laterTasks() {
        return pools.stream()
                .filter(ScheduledThreadPoolExecutor.class::isInstance)
                .flatMap(pool -> ((ScheduledThreadPoolExecutor) pool).getQueue().stream())
                .filter(task ->
                        task instanceof RunnableScheduledFuture<?> timed && !timed.isPeriodic() && !timed.isDone())
                .count();
    }

    private boolean haveReached(long[] targets) {
        for (int i = 0; i < targets.length; i++) {
            ExecutorService pool = pools.get(i);
            if (finished(pool) < targets[i] && !isIdle(pool)) {
                return false;
            }
        }
        return true;
    }

    /**
     * A task that a thread has just taken from its queue is briefly visible neither as queued nor as running, so this
     * method checks twice.
     */
    private static boolean isIdle(ExecutorService pool) {
        if (queued(pool) + active(pool) > 0) {
            return false;
        }
        LockSupport.parkNanos(PAUSE_NANOS);
        return queued(pool) + active(pool) == 0;
    }

    private long finished() {
        return pools.stream().mapToLong(OwnPools::finished).sum();
    }

    private static long finished(ExecutorService pool) {
        return pool instanceof ThreadPoolExecutor plain
                ? plain.getCompletedTaskCount()
                : ((ForkJoinPool) pool).getStealCount();
    }

    private static long active(ExecutorService pool) {
        return pool instanceof ThreadPoolExecutor plain
                ? plain.getActiveCount()
                : ((ForkJoinPool) pool).getActiveThreadCount();
    }

    private static long queued(ExecutorService pool) {
        if (pool instanceof ScheduledThreadPoolExecutor timed) {
            return timed.getQueue().stream()
                    .filter(task -> ((Delayed) task).getDelay(TimeUnit.NANOSECONDS) <= 0)
                    .count();
        }
        return pool instanceof ThreadPoolExecutor plain
                ? plain.getQueue().size()
                : ((ForkJoinPool) pool).getQueuedSubmissionCount();
    }
}
