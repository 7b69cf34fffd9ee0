package dev.lamella.api;

import java.time.Duration;
import java.util.List;

/**
 * Delayed work that survives an update of the mod. A job is data, so it runs once in whichever version of the mod is
 * current when it is due. Jobs are {@linkplain ModContext#keep kept state}: they wait while the mod is disabled, and an
 * unload or a shutdown drops them.
 *
 * @param <T> the class of the jobs
 * @see Scheduler#jobs
 */
public interface Jobs<T> {
    /**
     * Passes a job to the handler after a delay. A job whose handler throws is logged, and is not run again.
     *
     * @throws IllegalArgumentException if the delay is negative, or the job is not data that {@link ModContext#keep}
     *     accepts
     * @throws IllegalStateException if the mod has been disabled
     */
    void after(Duration delay, T job);

    /** Drops the waiting jobs that equal this one, and returns whether there were any. */
    boolean cancel(T job);

    /** The jobs that have not begun, in the order in which they were added. */
    List<T> pending();
}
