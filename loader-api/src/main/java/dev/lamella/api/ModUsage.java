package dev.lamella.api;

/**
 * What one mod has cost while {@link Mods#usage} watched it.
 *
 * @param mod its name
 * @param cpuPercent its processor time, where 100 is all of one core
 * @param allocatedBytesPerSecond how fast it has allocated on the heap
 * @param threads the live threads that it and its libraries have started
 * @param classes the classes that have been loaded from its jars
 * @param callsInProgress the calls that were inside it at the end
 * @param errors the errors of its callbacks, listeners, tasks, commands, services and requests since it was loaded
 * @param slowestCallMillis the time of its longest call, which may still be running; 0 if it had none
 * @param slowestCallPlace the position in the code at which that call was observed; empty if the call was too short to
 *     be observed
 */
public record ModUsage(
        String mod,
        double cpuPercent,
        long allocatedBytesPerSecond,
        int threads,
        int classes,
        int callsInProgress,
        long errors,
        double slowestCallMillis,
        String slowestCallPlace) {}
