package dev.lamella.api;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Tells what the mods cost, whether they are healthy, and whether unloaded code is still in memory. These methods may take seconds. */
public interface ModDiagnostics {
    /**
     * Measures the mods for the given time, and returns the resource usage of each loaded mod, the busiest first. An
     * interrupt ends the measurement early, and the thread's interrupt flag stays set.
     *
     * @throws IllegalArgumentException if the time is not positive
     */
    List<ModUsage> usage(Duration time);

    /**
     * Calls each enabled mod's {@link ModEntry#checkHealth}, and returns the health of every mod that has been found or
     * is required. If an update is making callers wait, this method waits too. It then waits up to five seconds for the
     * checks.
     */
    List<ModHealth> health();

    /**
     * As {@link #health}, for the mods that {@code lamella.json} lists under {@code required}. It returns the problem
     * of each such mod that has a problem.
     */
    List<Problem> readiness();

    /** Runs a garbage collection, and lists each mod of which unloaded code is still in memory. */
    List<Leak> leaks();

    /**
     * As {@link #leaks}, and finds what holds that code. If any unloaded code is in memory, this method pauses the JVM
     * to write a heap dump into a private folder, waits while another process analyses the dump, and then deletes the
     * dump.
     *
     * @throws IOException if the disk has no room for a dump, or it cannot be written or analysed
     */
    List<LeakTrace> traceLeaks() throws IOException;
}
