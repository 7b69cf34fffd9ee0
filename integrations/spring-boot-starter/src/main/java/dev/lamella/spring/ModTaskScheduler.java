package dev.lamella.spring;

import dev.lamella.api.Registration;
import dev.lamella.api.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Delayed;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.scheduling.TaskScheduler;
import org.springframework.scheduling.Trigger;
import org.springframework.scheduling.support.SimpleTriggerContext;

/** Runs {@code @Scheduled} methods as the mod's tasks: they begin once it is enabled, and a reload waits for one that is running. */
final class ModTaskScheduler implements TaskScheduler {
    private final Scheduler scheduler;

    ModTaskScheduler(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, Trigger trigger) {
        return schedule(task, trigger, true);
    }

    private ScheduledFuture<?> schedule(Runnable task, Trigger trigger, boolean repeats) {
        var runs = new Runs(task, trigger, repeats);
        runs.planNext();
        return runs;
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable task, Instant start) {
        return schedule(task, last -> last.lastCompletion() == null ? start : null, false);
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Instant start, Duration period) {
        return schedule(task, last -> after(last.lastScheduledExecution(), period, start));
    }

    @Override
    public ScheduledFuture<?> scheduleAtFixedRate(Runnable task, Duration period) {
        return scheduleAtFixedRate(task, getClock().instant(), period);
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Instant start, Duration delay) {
        return schedule(task, last -> after(last.lastCompletion(), delay, start));
    }

    @Override
    public ScheduledFuture<?> scheduleWithFixedDelay(Runnable task, Duration delay) {
        return scheduleWithFixedDelay(task, getClock().instant(), delay);
    }

    private static Instant after(@Nullable Instant last, Duration pause, Instant first) {
        return last == null ? first : last.plus(pause);
    }

    /** All the runs of one task. It is done when the trigger has no more. */
    private final class Runs extends CompletableFuture<@Nullable Void>
            implements ScheduledFuture<@Nullable Void>, Runnable {
        private final boolean repeats;
        private final Runnable task;
        private final Trigger trigger;
        private final SimpleTriggerContext last = new SimpleTriggerContext(getClock());
        private volatile Instant due = getClock().instant();
        private volatile @Nullable Registration next;

        Runs(Runnable task, Trigger trigger, boolean repeats) {
            this.repeats = repeats;
            this.task = task;
            this.trigger = trigger;
        }

        void planNext() {
            Instant time = isDone() ? null : trigger.nextExecution(last);
            if (time == null) {
                complete(null);
                return;
            }
            due = time;
            try {
                // An update reports each task that it drops, but only cancels a future. The new version plans a
                // repeating task anew.
                next = scheduler.after(
                        Duration.ofNanos(Math.max(0, getDelay(TimeUnit.NANOSECONDS))), repeats ? this : this::runOnce);
            } catch (IllegalStateException disabled) {
                cancel(false);
            }
        }

        @Override
        public void run() {
            runOnce();
        }

        private void runOnce() {
            Instant start = getClock().instant();
            try {
                if (!isDone()) {
                    task.run();
                }
            } finally {
                last.update(due, start, getClock().instant());
                planNext();
            }
        }

        @Override
        public boolean cancel(boolean interrupt) {
            boolean cancelled = super.cancel(interrupt);
            Registration planned = next;
            if (planned != null) {
                planned.close();
            }
            return cancelled;
        }

        @Override
        public long getDelay(TimeUnit unit) {
            return unit.convert(Duration.between(getClock().instant(), due));
        }

        @Override
        public int compareTo(Delayed other) {
            return Long.compare(getDelay(TimeUnit.NANOSECONDS), other.getDelay(TimeUnit.NANOSECONDS));
        }
    }
}
