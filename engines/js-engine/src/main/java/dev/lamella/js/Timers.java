package dev.lamella.js;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Registration;
import dev.lamella.api.Scheduler;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Function;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Undefined;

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

    void define() {
        realm.define("setTimeout", realm.function("setTimeout", (cx, args) -> start(args, false)));
        realm.define("setInterval", realm.function("setInterval", (cx, args) -> start(args, true)));
        for (String name : List.of("clearTimeout", "clearInterval")) {
            realm.define(name, realm.function(name, (cx, args) -> {
                Timer timer = pending.get((long) ScriptRuntime.toNumber(args, 0));
                if (timer != null) {
                    timer.end();
                }
                return Undefined.instance;
            }));
        }
    }

    /** Closing the result forgets the timers made from now on, which the scheduler drops when the mod is disabled. */
    AutoCloseable whileEnabled() {
        long before = lastId.get();
        return () ->
                pending.values().stream().filter(timer -> timer.id > before).forEach(Timer::end);
    }

    private Object start(Object[] args, boolean repeats) {
        if (args.length == 0 || !(args[0] instanceof Function function)) {
            throw ScriptRuntime.typeError("A timer needs a function");
        }
        long millis = Math.min((long) ScriptRuntime.toNumber(args, 1), MAX_DELAY_MILLIS);
        Duration delay = Duration.ofMillis(Math.max(millis, repeats ? 1 : 0));
        var timer = new Timer(function, Arrays.stream(args).skip(2).toArray(), delay);
        Scheduler scheduler = realm.mod().scheduler();
        try {
            timer.task = repeats ? scheduler.every(delay, timer::repeat) : scheduler.after(delay, timer::expire);
            pending.put(timer.id, timer);
            if (!repeats) {
                timeouts.add(timer);
            }
        } catch (IllegalStateException stopping) {
            // No fault of the script's: a timer that sets itself again cannot know that its mod is being disabled.
            realm.mod().logger().debug("A timer was set after the mod had stopped, and will not run");
        }
        return (double) timer.id;
    }

    private final class Timer {
        private final long id = lastId.incrementAndGet();
        private final Function function;
        private final Object[] args;
        private final long due;
        private volatile @Nullable Registration task;

        Timer(Function function, Object[] args, Duration delay) {
            this.function = function;
            this.args = args;
            this.due = System.nanoTime() - origin + delay.toNanos();
        }

        void repeat() {
            runLogged(cx -> {
                try {
                    return pending.containsKey(id) ? call(cx) : null;
                } finally {
                    // Or an endless loop would take the CPU and the lock again at once.
                    if (Activation.current().isLate()) {
                        end();
                    }
                }
            });
        }

        /** The scheduler's threads reach the lock in any order, so each runs the earliest timeout until its own has run. */
        void expire() {
            var done = new AtomicBoolean();
            while (!done.getAndSet(true)) {
                runLogged(cx -> {
                    Timer first = pending.containsKey(id) ? timeouts.pollFirst() : null;
                    if (first == null) {
                        return null;
                    }
                    done.set(first == this);
                    first.end();
                    return first.call(cx);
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

        private @Nullable Object call(Context cx) {
            return function.call(cx, realm.scope(), realm.scope(), args.clone());
        }

        private void runLogged(Realm.Work work) {
            try {
                realm.run(work);
            } catch (ScriptError | ModRefusal e) {
                realm.mod().logger().error("A timer failed: {}", e.getMessage(), e);
            }
        }
    }
}
