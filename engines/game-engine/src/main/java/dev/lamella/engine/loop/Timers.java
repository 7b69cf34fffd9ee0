package dev.lamella.engine.loop;

import dev.lamella.api.Registration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.function.LongSupplier;

/** Tasks that wait for a point on one scale, ticks or nanoseconds. For the tick thread only. */
public final class Timers {
    /** Far enough to mean never, and near enough that adding to it cannot overflow. */
    private static final long LONGEST = Long.MAX_VALUE / 4;

    private final LongSupplier now;
    private final NavigableSet<Timer> waiting =
            new TreeSet<>(Comparator.<Timer>comparingLong(timer -> timer.due).thenComparingLong(timer -> timer.serial));
    private long serials;

    public Timers(LongSupplier now) {
        this.now = now;
    }

    /** Runs the task after a positive delay and then once each period, unless that is 0. */
    public Timer add(long delay, long period, Runnable task) {
        if (delay <= 0) {
            throw new IllegalArgumentException("The delay or period of a timer must be positive");
        }
        var timer = new Timer(serials++, now.getAsLong() + Math.min(delay, LONGEST), Math.min(period, LONGEST), task);
        waiting.add(timer);
        return timer;
    }

    /** Runs what is due, each timer at most once. */
    public void fire() {
        long time = now.getAsLong();
        while (!waiting.isEmpty() && waiting.first().due <= time) {
            Timer timer = waiting.first();
            waiting.remove(timer);
            if (timer.period > 0) {
                timer.due += ((time - timer.due) / timer.period + 1) * timer.period;
                waiting.add(timer);
            }
            timer.task.run();
        }
    }

    /** Closing it cancels it. */
    public final class Timer implements Registration {
        private final long serial;
        private final long period;
        private final Runnable task;
        private long due;

        private Timer(long serial, long due, long period, Runnable task) {
            this.serial = serial;
            this.due = due;
            this.period = period;
            this.task = task;
        }

        /** At least 1, since what is due waits for the next tick. */
        public long remaining() {
            return Math.max(1, due - now.getAsLong());
        }

        @Override
        public void close() {
            waiting.remove(this);
        }
    }
}
