package dev.lamella.core.facility.schedule;

import dev.lamella.api.Jobs;
import dev.lamella.api.Registration;
import dev.lamella.api.Scheduler;
import dev.lamella.core.facility.keep.KeptState;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One mod's scheduler. All mods share the timer and the workers, which grow on demand, so none waits for another. */
public final class ModScheduler implements Scheduler {
    private static final int MOST_AT_ONCE = 16;
    /** Some seventy years: far enough to mean never, and near enough to add to a time. */
    private static final long LONGEST_NANOS = Long.MAX_VALUE / 4;

    private final Scope scope;
    private final RuntimeThreads threads;
    private final Deque<Runnable> waiting = new ArrayDeque<>();
    private final Supplier<KeptState> kept;
    private final Set<String> namesOfJobs = ConcurrentHashMap.newKeySet();
    private int running;

    public ModScheduler(Scope scope, RuntimeThreads threads, Supplier<KeptState> kept) {
        this.kept = kept;
        this.scope = scope;
        this.threads = threads;
    }

    @Override
    public Registration after(Duration delay, Runnable task) {
        return scope.add(new Task(scope, this, Task.Kind.ONCE, delayNanos(delay), task));
    }

    @Override
    public <T> Jobs<T> jobs(String name, Class<T> type, Consumer<? super T> handler) {
        return scope.add(new JobQueue<>(scope, this, kept.get(), name, namesOfJobs, type, handler));
    }

    static long delayNanos(Duration delay) {
        if (delay.isNegative()) {
            throw new IllegalArgumentException("The delay is negative: " + delay);
        }
        return nanos(delay);
    }

    @Override
    public Registration every(Duration period, Runnable task) {
        if (period.isNegative() || period.isZero()) {
            throw new IllegalArgumentException("The period is not positive: " + period);
        }
        return scope.add(new Task(scope, this, Task.Kind.REPEATING, nanos(period), task));
    }

    @Override
    public Executor executor() {
        return task -> {
            try {
                if (scope.hasStopped()) {
                    throw new IllegalStateException(
                            scope.name() + " is disabled, so its executor takes no more tasks.");
                }
                scope.add(new Task(scope, this, Task.Kind.AT_ONCE, 0, task));
            } catch (IllegalStateException e) {
                throw new RejectedExecutionException(e.getMessage(), e);
            }
        };
    }

    private static long nanos(Duration duration) {
        return Math.min(TimeUnit.NANOSECONDS.convert(duration), LONGEST_NANOS);
    }

    /** Runs a job after a delay, as soon as this mod has a worker to spare. */
    Future<?> submitAfter(long delayNanos, Runnable job) {
        return threads.schedule(() -> submit(job), delayNanos);
    }

    synchronized void submit(Runnable job) {
        if (running == MOST_AT_ONCE) {
            waiting.add(job);
            return;
        }
        threads.execute(scope.name() + ": a task", () -> {
            try {
                job.run();
            } finally {
                next();
            }
        });
        running++;
    }

    private synchronized void next() {
        running--;
        Runnable job = waiting.poll();
        if (job != null) {
            submit(job);
        }
    }
}
