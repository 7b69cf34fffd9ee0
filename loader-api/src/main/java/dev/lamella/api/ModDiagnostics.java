package dev.lamella.api;

import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Tells what the mods cost, whether they are healthy, and whether unloaded code is still in memory. These methods may take seconds. */
public interface ModDiagnostics {
    /**
     * Watches for a while, and gives what each loaded mod has cost, the busiest first. An interrupt ends the watch early, and stays set.
     *
     * @throws IllegalArgumentException if the time is not positive
     */
    List<ModUsage> usage(Duration time);

    /**
     * Asks each enabled mod's {@link ModEntry#checkHealth}, and gives the health of every mod that is found or required. It waits for an
     * update that holds callers, and up to five seconds for the checks.
     */
    List<ModHealth> health();

    /** As {@link #health}, for the mods that {@code lamella.json} lists under {@code required}. It gives the problem of each that has one. */
    List<Problem> readiness();

    /** Runs a garbage collection, and lists each mod of which unloaded code is still in memory. */
    List<Leak> leaks();

    /**
     * As {@link #leaks}, and finds what holds that code. If there is any, this pauses the JVM to write a heap dump into a
     * private folder, waits while another process analyses it, and deletes it.
     *
     * @throws IOException if the disk has no room for a dump, or it cannot be written or analysed
     */
    List<LeakTrace> traceLeaks() throws IOException;
}
