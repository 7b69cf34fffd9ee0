package dev.lamella.engine.loop;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The game's two measures of time. Only the tick thread advances it; any thread may read it. */
public final class Clock {
    private final int ticksPerSecond;
    private final boolean byHand;
    private final long origin = System.nanoTime();
    private final AtomicLong ticks = new AtomicLong();
    private final AtomicLong skipped = new AtomicLong();

    /** A clock that is stepped by hand takes its time from its ticks, so that a test gives the same result each run. */
    public Clock(int ticksPerSecond, boolean byHand) {
        this.ticksPerSecond = ticksPerSecond;
        this.byHand = byHand;
    }

    public int ticksPerSecond() {
        return ticksPerSecond;
    }

    public boolean byHand() {
        return byHand;
    }

    public long ticks() {
        return ticks.get();
    }

    public long skipped() {
        return skipped.get();
    }

    public long nanos() {
        return byHand ? ticks() * TimeUnit.SECONDS.toNanos(1) / ticksPerSecond : System.nanoTime() - origin;
    }

    public void advance() {
        ticks.incrementAndGet();
    }

    void skip(long count) {
        skipped.addAndGet(count);
    }
}
