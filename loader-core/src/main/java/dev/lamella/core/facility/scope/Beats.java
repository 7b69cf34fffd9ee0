package dev.lamella.core.facility.scope;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Records when the repeating tasks of a mod's earlier versions were next due. Each such due time is called a beat. A
 * new task takes over the first beat that has the same period. All times are in nanoseconds.
 */
public final class Beats {
    /** How long an overdue beat is kept, beyond its period, for a version that is slow to start. */
    private static final long GRACE_NANOS = 60_000_000_000L;

    private final Map<Long, Queue<Long>> byPeriod = new HashMap<>();

    public synchronized void leave(long period, long due) {
        byPeriod.computeIfAbsent(period, unused -> new ArrayDeque<>()).add(due);
        byPeriod.forEach((each, beats) -> beats.removeIf(beat -> isStale(each, beat)));
        byPeriod.values().removeIf(Queue::isEmpty);
    }

    public synchronized @Nullable Long take(long period) {
        Queue<Long> beats = byPeriod.get(period);
        Long due = beats == null ? null : beats.poll();
        return due == null || isStale(period, due) ? null : due;
    }

    private static boolean isStale(long period, long due) {
        return System.nanoTime() - due > period + GRACE_NANOS;
    }
}
