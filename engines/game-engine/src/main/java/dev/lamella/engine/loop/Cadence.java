package dev.lamella.engine.loop;

import java.util.concurrent.TimeUnit;

/** A fixed rate that skips the beats it is too late for, so that a stall is never followed by a burst. */
final class Cadence {
    private final long period;
    private long next;

    Cadence(int perSecond, long start) {
        this.period = TimeUnit.SECONDS.toNanos(1) / perSecond;
        this.next = start;
    }

    /** Takes the beats that are due: none, one, or one and those that are skipped. */
    long take(long now) {
        if (now - next < 0) {
            return 0;
        }
        long due = (now - next) / period + 1;
        next += due * period;
        return due;
    }

    long nanosUntilNext(long now) {
        return next - now;
    }
}
