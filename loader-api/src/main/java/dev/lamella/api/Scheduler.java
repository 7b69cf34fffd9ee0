package dev.lamella.api;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Schedules a mod's background tasks. They run on the runtime's threads, up to 16 of one mod at a time, and never wait
 * for another mod's tasks. What a task throws is logged under its mod. Disabling the mod waits for its running tasks,
 * up to the time-out, and no further tasks start.
 */
public interface Scheduler {
    /**
     * Runs a task once. The delay counts from now or, if the mod is not enabled yet, from its enable. An update of the
     * mod drops the task, and reports that it did. Use {@link #jobs} for work that must not be lost.
     *
     * @throws IllegalArgumentException if the delay is negative
     */
    Registration after(Duration delay, Runnable task);

    /**
     * Runs a task once each period, with the first run after one period. The task keeps repeating even after it has
     * thrown. Runs never overlap, and runs that were missed because of a slow run are skipped. After an update, the
     * task continues the schedule of the old version's task that had the same period.
     *
     * @throws IllegalArgumentException if the period is not positive
     */
    Registration every(Duration period, Runnable task);

    /**
     * Returns an executor that runs tasks as soon as it can, from {@code onEnable} on. Tasks that are submitted earlier
     * wait until the mod is enabled.
     *
     * <p>Once the mod is disabled, the executor throws {@link java.util.concurrent.RejectedExecutionException}. It
     * drops the tasks that have not started, and cancels them if they are futures. The tasks of
     * {@code CompletableFuture.supplyAsync} and similar methods cannot be cancelled, so they still run before
     * {@code onDisable}.
     */
    Executor executor();

    /**
     * Returns the mod's jobs of that name, including the pending jobs of an earlier version. Call it in {@code onLoad}
     * or {@code onEnable}. The handler runs as a task.
     *
     * @throws IllegalArgumentException if the name has a handler already, or a job from an earlier version does not fit
     *     the type
     */
    <T> Jobs<T> jobs(String name, Class<T> type, Consumer<? super T> handler);
}
