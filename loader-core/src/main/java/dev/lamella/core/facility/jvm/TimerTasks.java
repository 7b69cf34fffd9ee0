package dev.lamella.core.facility.jvm;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Notes the tasks that a mod's code gives to a {@link Timer}, its own or another's, because a timer does not expose its
 * queue.
 */
@SuppressWarnings("JavaUtilDate") // The JDK's signatures.
public final class TimerTasks {
    /** The JDK's methods whose calls come to the method of the same name here. */
    static final String REPLACED = "java.util.Timer+ schedule scheduleAtFixedRate";

    /**
     * The timer on which a task is scheduled. The timer is needed to wake its thread when the task is cancelled. But
     * the JDK ends the thread of a timer that has been dropped, so the timer is held only until the task has no further
     * run.
     */
    private static final class Placement {
        private final Reference<Timer> timer;
        private final long period;

        @SuppressWarnings("UnusedVariable") // It only keeps the timer from being collected.
        private volatile @Nullable Timer held;

        Placement(Timer timer, long period) {
            this.timer = new WeakReference<>(timer);
            this.period = period;
            this.held = timer;
        }

        boolean periodic() {
            return period > 0;
        }

        Stream<Timer> timer() {
            return Stream.ofNullable(timer.get());
        }
    }

    private final Map<TimerTask, Placement> tasks = Collections.synchronizedMap(new WeakHashMap<>());
    private final Chore releasing;

    private TimerTasks(ModEffects mod) {
        releasing = mod.newChore(this::releaseIdleTimers);
    }

    static TimerTasks of(ModEffects mod) {
        return mod.part(TimerTasks.class, TimerTasks::new);
    }

    public static void schedule(Timer timer, TimerTask task, long delay, Lookup caller) {
        timer.schedule(task, delay);
        note(timer, task, 0, caller);
    }

    public static void schedule(Timer timer, TimerTask task, Date time, Lookup caller) {
        timer.schedule(task, time);
        note(timer, task, 0, caller);
    }

    public static void schedule(Timer timer, TimerTask task, long delay, long period, Lookup caller) {
        timer.schedule(task, delay, period);
        note(timer, task, period, caller);
    }

    public static void schedule(Timer timer, TimerTask task, Date time, long period, Lookup caller) {
        timer.schedule(task, time, period);
        note(timer, task, period, caller);
    }

    public static void scheduleAtFixedRate(Timer timer, TimerTask task, long delay, long period, Lookup caller) {
        timer.scheduleAtFixedRate(task, delay, period);
        note(timer, task, period, caller);
    }

    public static void scheduleAtFixedRate(Timer timer, TimerTask task, Date time, long period, Lookup caller) {
        timer.scheduleAtFixedRate(task, time, period);
        note(timer, task, period, caller);
    }

    private static void note(Timer timer, TimerTask task, long period, Lookup caller) {
        TimerTasks noted = of(ModEffects.of(caller));
        noted.tasks.put(task, new Placement(timer, period));
        noted.releasing.plan();
    }

    private Map<TimerTask, Placement> copyOfTasks() {
        synchronized (tasks) {
            return new HashMap<>(tasks);
        }
    }

    /**
     * Returns whether a task is left that may still run. A periodic task that is late may only be waiting for its turn.
     */
    private boolean releaseIdleTimers() {
        long past = System.currentTimeMillis() - 1000;
        boolean again = false;
        for (Map.Entry<TimerTask, Placement> task : copyOfTasks().entrySet()) {
            Placement placement = task.getValue();
            boolean ahead = task.getKey().scheduledExecutionTime() + placement.period > past;
            placement.held = ahead ? placement.timer.get() : null;
            again |= ahead || placement.periodic();
        }
        return again;
    }

    /** Cancels all tasks, or only those that are periodic or on a cancelled timer, and returns how many of the others had yet to run. This runs mod code. */
    int cancel(boolean all) {
        Map<TimerTask, Placement> due = copyOfTasks();
        Set<Timer> live = due.values().stream()
                .filter(placement -> !placement.periodic())
                .flatMap(Placement::timer)
                .distinct()
                .filter(timer -> takes(timer, () -> {}))
                .collect(Collectors.toSet());
        due.values()
                .removeIf(placement ->
                        !all && !placement.periodic() && placement.timer().allMatch(live::contains));
        int dropped = 0;
        for (Map.Entry<TimerTask, Placement> task : due.entrySet()) {
            dropped += task.getKey().cancel() && !task.getValue().periodic() ? 1 : 0;
            tasks.remove(task.getKey());
        }
        due.values().stream().flatMap(Placement::timer).distinct().forEach(timer -> {
            timer.purge();
            // Its thread holds the task that it is waiting for, until it is woken.
            takes(timer, () -> {});
        });
        return dropped;
    }

    /** Whether a task that runs once is planned for this time or later. */
    boolean hasTaskFrom(long millis) {
        synchronized (tasks) {
            return tasks.entrySet().stream()
                    .anyMatch(
                            task -> !task.getValue().periodic() && task.getKey().scheduledExecutionTime() >= millis);
        }
    }

    /**
     * Asks a timer to end after the tasks that are due, unless those tasks schedule more. Returns {@code true} if the
     * timer had already ended.
     */
    boolean end(Timer timer) {
        long now = System.currentTimeMillis();
        return !takes(timer, () -> {
            if (!hasTaskFrom(now)) {
                timer.cancel();
            }
        });
    }

    /** Schedules a job to run at once. Returns {@code false} if the timer has been cancelled. */
    private static boolean takes(Timer timer, Runnable job) {
        try {
            timer.schedule(
                    new TimerTask() {
                        @Override
                        public void run() {
                            job.run();
                        }
                    },
                    0);
            return true;
        } catch (IllegalStateException cancelled) {
            return false;
        }
    }
}
