package dev.lamella.core.support.thread;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** The end of the time that a mod's code may take. It moves on while a debugger is attached, so a breakpoint fails nothing. */
public final class Deadline {
    /** Those who wait look far more often than this, unless the whole JVM has stood still. */
    private static final long SUSPENDED_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final long length;
    private long end;

    /** One that is that long from now. */
    public Deadline(Duration length) {
        this.length = length.toNanos();
        this.end = System.nanoTime() + this.length;
    }

    public synchronized long nanosLeft() {
        return end - System.nanoTime();
    }

    public synchronized boolean hasPassed() {
        long overdue = -nanosLeft();
        // A debugger that leaves at a breakpoint is gone by the time that the JVM goes on.
        if (overdue >= 0 && (Debugger.isAttached() || (overdue > SUSPENDED_NANOS && Debugger.canAttach()))) {
            end = System.nanoTime() + length;
            return false;
        }
        return overdue >= 0;
    }
}
