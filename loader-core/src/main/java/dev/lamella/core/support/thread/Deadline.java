package dev.lamella.core.support.thread;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * The end of the time that a mod's code may take. The deadline is extended while a debugger is attached, so that a
 * breakpoint causes no time-out.
 */
public final class Deadline {
    /** Waiting threads check the deadline far more often than this, unless the whole JVM has been suspended. */
    private static final long SUSPENDED_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final long length;
    private long end;

    /** Creates a deadline at that distance from now. */
    public Deadline(Duration length) {
        this.length = length.toNanos();
        this.end = System.nanoTime() + this.length;
    }

    public synchronized long nanosLeft() {
        return end - System.nanoTime();
    }

    public synchronized boolean hasPassed() {
        long overdue = -nanosLeft();
        // A debugger that detaches at a breakpoint is gone by the time that the JVM resumes.
        if (overdue >= 0 && (Debugger.isAttached() || (overdue > SUSPENDED_NANOS && Debugger.canAttach()))) {
            end = System.nanoTime() + length;
            return false;
        }
        return overdue >= 0;
    }
}
