package dev.lamella.api;

import java.time.Duration;
import java.util.concurrent.Executor;

/**
 * Schedules a mod's background tasks. They run on the runtime's threads, up to 16 of one mod at a time, and never wait
 * for another mod's. What a task throws is logged under its mod. Disabling the mod waits for those that are running, up
 * to the time-out, and starts no more.
 */
public interface Scheduler {
    /**
     * Runs a task once. The delay counts from now or, if the mod is not enabled yet, from its enable.
     *
     * @throws IllegalArgumentException if the delay is negative
     */
    Registration after(Duration delay, Runnable task);

    /**
     * Runs a task once each period, first after one period, and also after it has thrown. Runs never overlap, and those
     * that a slow run has missed are skipped.
     *
     * @throws IllegalArgumentException if the period is not positive
     */
    Registration every(Duration period, Runnable task);

    /**
     * Runs tasks as soon as it can, from {@code onEnable} on; those given earlier wait for the enable. Once the mod is
     * disabled it throws {@link java.util.concurrent.RejectedExecutionException}, and drops the tasks that have not
     * started, cancelling those that are futures.
     */
    Executor executor();
}
