package dev.lamella.js;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Registration;
import dev.lamella.api.Scheduler;
import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** {@code setTimeout} and {@code setInterval}, as tasks of the mod's scheduler. */
final class Timers {
    private static final long MAX_DELAY_MILLIS = Integer.MAX_VALUE;

    private final Realm realm;
    private final Map<Long, Timer> pending = new ConcurrentHashMap<>();
    private final NavigableSet<Timer> timeouts = new ConcurrentSkipListSet<>(
            Comparator.<Timer>comparingLong(timer -> timer.due).thenComparingLong(timer -> timer.id));
    private final AtomicLong lastId = new AtomicLong();
    private final long origin = System.nanoTime();

    Timers(Realm realm) {
        this.realm = realm;
    }

    /** Starts a timer, given its function, its delay and whether it repeats. */
    Object start(Value[] args) {
        boolean repeats = args[2].asBoolean();
        long millis = Math.min((long) args[1].asDouble(), MAX_DELAY_MILLIS);
        Duration delay = Duration.ofMillis(Math.max(millis, repeats ? 1 : 0));
        var timer = new Timer(args[0], delay);
        pending.put(timer.id, timer);
        if (!repeats) {
            timeouts.add(timer);
        }
        Scheduler scheduler = realm.mod().scheduler();
        try {
            timer.task = repeats ? scheduler.every(delay, timer::repeat) : scheduler.after(delay, timer::expire);
        } catch (IllegalStateException stopping) {
            // No fault of the script's: a timer that sets itself again cannot know that its mod is being disabled.
            realm.mod()
                    .logger()
                    .debug("A timer was set after the mod had stopped, and runs only if a callback awaits it");
        }
        return (double) timer.id;
    }

    @Nullable
    Object clear(Value[] args) {
        Optional.ofNullable(pending.get((long) args[0].asDouble())).ifPresent(Timer::end);
        return null;
    }

    long lastId() {
        return lastId.get();
    }

    /** Runs the earliest timeout that is newer than {@code id}, if it is due, and returns how long it is until one may be. */
    long runEarliestAfter(long id) {
        Timer first =
                timeouts.stream().filter(timer -> timer.id > id).findFirst().orElse(null);
        long nanos = first == null ? Long.MAX_VALUE : first.due - (System.nanoTime() - origin);
        if (first != null && nanos <= 0) {
            first.end();
            first.runLogged(first.function::execute);
        }
        return Math.max(nanos, 0);
    }

    /** Closing the result forgets the timers made from now on, which the scheduler drops when the mod is disabled. */
    AutoCloseable whileEnabled() {
        long before = lastId.get();
        return () ->
                pending.values().stream().filter(timer -> timer.id > before).forEach(Timer::end);
    }

    private final class Timer {
        private final long id = lastId.incrementAndGet();
        private final Value function;
        private final long due;
        private volatile @Nullable Registration task;

        Timer(Value function, Duration delay) {
            this.function = function;

            this.due = System.nanoTime() - origin + delay.toNanos();
        }

        void repeat() {
            runLogged(() -> {
                try {
                    return pending.containsKey(id) ? function.execute() : null;
                } finally {
                    // Or an endless loop would take the CPU and the lock again at once.
                    if (Turn.current().isLate()) {
                        end();
                    }
                }
            });
        }

        /** The scheduler's threads reach the lock in any order, so each runs the earliest timeout until its own has run. */
        void expire() {
            var done = new AtomicBoolean();
            while (!done.getAndSet(true)) {
                runLogged(() -> {
                    Timer first = pending.containsKey(id) ? timeouts.pollFirst() : null;
                    if (first == null) {
                        return null;
                    }
                    done.set(first == this);
                    first.end();
                    return first.function.execute();
                });
            }
        }

        void end() {
            pending.remove(id);
            timeouts.remove(this);
            Registration registration = task;
            if (registration != null) {
                registration.close();
            }
        }

        private void runLogged(Supplier<@Nullable Object> work) {
            try {
                realm.run(work);
            } catch (ScriptError | ModRefusal e) {
                realm.mod().countError();
                realm.mod().logger().error("A timer failed: {}", e.getMessage(), e);
            }
        }
    }
}
