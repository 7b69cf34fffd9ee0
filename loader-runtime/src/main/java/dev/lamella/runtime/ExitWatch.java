package dev.lamella.runtime;

import dev.lamella.core.Lamella;
import dev.lamella.runtime.log.Origin;
import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.slf4j.Logger;

/** Ends a process whose exit is held up by a shutdown hook, for which the JVM would wait for ever. */
final class ExitWatch {
    private static final int UNKNOWN_STATUS = 1;

    private final Logger logger;
    private volatile int status = UNKNOWN_STATUS;

    ExitWatch(Logger logger) {
        this.logger = logger;
    }

    /** Notes the status that was asked for, to end with. Call it on the thread that starts the hooks. */
    void noteStatus() {
        status = ExitStatus.ofCurrentThread().orElse(UNKNOWN_STATUS);
    }

    /** Gives the hooks one callback time-out after the mods have stopped. Call it on a daemon thread, as the JVM exits. */
    void enforce(Lamella lamella) {
        try {
            Duration patience = lamella.runtime().callbackTimeout();
            lamella.awaitClosed();
            Thread.sleep(patience.toMillis());
            // The log itself may be what is stuck, on a disk that does not answer.
            var farewell = new Thread(() -> report(patience));
            farewell.start();
            farewell.join(2000);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }

    private void report(Duration patience) {
        Set<Integer> awaited = awaitedByTheJvm();
        Thread.getAllStackTraces().forEach((thread, frames) -> {
            if (awaited.contains(System.identityHashCode(thread))) {
                logger.error(
                        "The shutdown hook \"{}\"{} is still running after {} s, so the process ends without it.{}",
                        thread.getName(),
                        Origin.of(thread).map(mod -> " of " + mod).orElse(""),
                        patience.toSeconds(),
                        Arrays.stream(frames).map(frame -> "\n\tat " + frame).collect(Collectors.joining()));
            }
        });
    }

    /** The JVM does not list its hooks, but the thread that runs them waits on the monitor of the one that is stuck. */
    private static Set<Integer> awaitedByTheJvm() {
        return Arrays.stream(ManagementFactory.getThreadMXBean().dumpAllThreads(false, false))
                .filter(thread -> Arrays.stream(thread.getStackTrace())
                        .anyMatch(frame -> frame.getClassName().equals("java.lang.ApplicationShutdownHooks")))
                .map(ThreadInfo::getLockInfo)
                .filter(Objects::nonNull)
                .map(LockInfo::getIdentityHashCode)
                .collect(Collectors.toSet());
    }
}
