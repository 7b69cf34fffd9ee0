package dev.lamella.api;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/**
 * Schedules a mod's background tasks. They run on the runtime's threads, up to 16 of one mod at a time, and never wait
 * for another mod's. What a task throws is logged under its mod. Disabling the mod waits for those that are running, up
 * to the time-out, and starts no more.
 */
public interface Scheduler {
    /**
     * Runs a task once. The delay counts from now or, if the mod is not enabled yet, from its enable. An update of the mod drops it,
     * and says so. Use {@link #jobs} for work that must not be lost.
     *
     * @throws IllegalArgumentException if the delay is negative
     */
    Registration after(Duration delay, Runnable task);

    /**
     * Runs a task once each period, first after one period, and also after it has thrown. Runs never overlap, and those
     * that a slow run has missed are skipped. After an update it keeps the beat of the old version's task with the same period.
     *
     * @throws IllegalArgumentException if the period is not positive
     */
    Registration every(Duration period, Runnable task);

    /**
     * Runs tasks as soon as it can, from {@code onEnable} on; those given earlier wait for the enable. Once the mod is
     * disabled it throws {@link java.util.concurrent.RejectedExecutionException}, and drops the tasks that have not
     * started, cancelling those that are futures. Those of {@code CompletableFuture.supplyAsync} and its like cannot be
     * cancelled, so they still run before {@code onDisable}.
     */
    Executor executor();

    /**
     * Gives the mod's jobs of that name, with those that an earlier version has left. Call it in {@code onLoad} or {@code onEnable}. The
     * handler runs as a task.
     *
     * @throws IllegalArgumentException if the name has a handler already, or a job that is left does not fit the type
     */
    <T> Jobs<T> jobs(String name, Class<T> type, Consumer<? super T> handler);
}
