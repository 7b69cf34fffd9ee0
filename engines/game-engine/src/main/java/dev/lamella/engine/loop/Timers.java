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

    /** Runs the task after a positive delay and, if it repeats, after each such delay. */
    public Registration add(long delay, boolean repeats, Runnable task) {
        if (delay <= 0) {
            throw new IllegalArgumentException("The delay or period of a timer must be positive");
        }
        long wait = Math.min(delay, LONGEST);
        var timer = new Timer(serials++, now.getAsLong() + wait, repeats ? wait : 0, task);
        waiting.add(timer);
        return () -> waiting.remove(timer);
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

    private static final class Timer {
        final long serial;
        final long period;
        final Runnable task;
        long due;

        Timer(long serial, long due, long period, Runnable task) {
            this.serial = serial;
            this.due = due;
            this.period = period;
            this.task = task;
        }
    }
}
