package dev.lamella.core.lifecycle.usage;

import java.util.concurrent.atomic.LongAdder;

/** What has been counted for one mod during a {@link Measurement}, by any threads. */
final class ModTotals {
    final LongAdder cpuNanos = new LongAdder();
    final LongAdder allocatedBytes = new LongAdder();
    private volatile long slowestNanos;
    private volatile String slowestPlace = "";

    void noteCall(long nanos, String place) {
        if (nanos > slowestNanos) {
            synchronized (this) {
                if (nanos > slowestNanos) {
                    slowestNanos = nanos;
                    slowestPlace = place;
                }
            }
        }
    }

    long slowestNanos() {
        return slowestNanos;
    }

    String slowestPlace() {
        return slowestPlace;
    }
}
