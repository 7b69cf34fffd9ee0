package dev.lamella.core.facility.jvm;

import java.lang.invoke.MethodHandles.Lookup;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.Timer;
import java.util.TimerTask;
import java.util.WeakHashMap;
import java.util.stream.Collectors;

/** Notes the tasks that a mod's code gives to a {@link Timer}, its own or another's, since a timer shows nobody its queue. */
@SuppressWarnings("JavaUtilDate") // The JDK's signatures.
public final class TimerTasks {
    private record Placement(Timer timer, boolean periodic) {}

    /** An entry keeps its timer, which the mod may have dropped, for as long as that has the task. */
    private final Map<TimerTask, Placement> tasks = Collections.synchronizedMap(new WeakHashMap<>());

    private TimerTasks() {}

    static TimerTasks of(ModEffects mod) {
        return mod.part(TimerTasks.class, unused -> new TimerTasks());
    }

    public static void schedule(Timer timer, TimerTask task, long delay, Lookup caller) {
        timer.schedule(task, delay);
        note(timer, task, false, caller);
    }

    public static void schedule(Timer timer, TimerTask task, Date time, Lookup caller) {
        timer.schedule(task, time);
        note(timer, task, false, caller);
    }

    public static void schedule(Timer timer, TimerTask task, long delay, long period, Lookup caller) {
        timer.schedule(task, delay, period);
        note(timer, task, true, caller);
    }

    public static void schedule(Timer timer, TimerTask task, Date time, long period, Lookup caller) {
        timer.schedule(task, time, period);
        note(timer, task, true, caller);
    }

    public static void scheduleAtFixedRate(Timer timer, TimerTask task, long delay, long period, Lookup caller) {
        timer.scheduleAtFixedRate(task, delay, period);
        note(timer, task, true, caller);
    }

    public static void scheduleAtFixedRate(Timer timer, TimerTask task, Date time, long period, Lookup caller) {
        timer.scheduleAtFixedRate(task, time, period);
        note(timer, task, true, caller);
    }

    private static void note(Timer timer, TimerTask task, boolean periodic, Lookup caller) {
        of(ModEffects.of(caller)).tasks.put(task, new Placement(timer, periodic));
    }

    /** Cancels all tasks, or only those that are periodic or on a cancelled timer, and returns how many of the others had yet to run. This runs mod code. */
    int cancel(boolean all) {
        Map<TimerTask, Placement> due;
        synchronized (tasks) {
            due = new HashMap<>(tasks);
        }
        Set<Timer> live = due.values().stream()
                .filter(placement -> !placement.periodic())
                .map(Placement::timer)
                .distinct()
                .filter(timer -> takes(timer, () -> {}))
                .collect(Collectors.toSet());
        due.values().removeIf(placement -> !all && !placement.periodic() && live.contains(placement.timer()));
        int dropped = 0;
        for (Map.Entry<TimerTask, Placement> task : due.entrySet()) {
            dropped += task.getKey().cancel() && !task.getValue().periodic() ? 1 : 0;
            tasks.remove(task.getKey());
        }
        due.values().stream().map(Placement::timer).distinct().forEach(timer -> {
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

    /** Asks a timer to end after the tasks that are due, unless those plan more; {@code true} if it has ended before. */
    boolean end(Timer timer) {
        long now = System.currentTimeMillis();
        return !takes(timer, () -> {
            if (!hasTaskFrom(now)) {
                timer.cancel();
            }
        });
    }

    /** Gives a timer a job for now; {@code false} if it has been cancelled. */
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
