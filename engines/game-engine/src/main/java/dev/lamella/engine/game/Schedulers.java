package dev.lamella.engine.game;

import dev.lamella.engine.call.Calls;
import dev.lamella.engine.call.Lifetime;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.call.Site;
import dev.lamella.engine.declare.ManagerKey;
import dev.lamella.engine.loop.Clock;
import dev.lamella.engine.loop.Timers;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The timers of each manager. */
final class Schedulers {
    private final Clock clock;
    private final Calls calls;
    private final Map<ManagerKey, Scales> managers = new LinkedHashMap<>();

    private final Map<Object, Pending> pending = new LinkedHashMap<>();

    private long frame;
    private final Timers frames = new Timers(() -> frame);

    private record Scales(Timers ticks, Timers nanos) {}

    /** A number of ticks, or a time. */
    record Delay(long amount, boolean inTicks) {
        static Delay ticks(long ticks) {
            return new Delay(ticks, true);
        }

        static Delay of(Duration time) {
            return new Delay(TimeUnit.NANOSECONDS.convert(time), false);
        }
    }

    /** A timer that has not ended. Closing its lifetime cancels it. */
    record Pending(Site site, boolean inTicks, boolean repeats, Timers.Timer timer, Lifetime lifetime) {
        Delay remaining() {
            return new Delay(timer.remaining(), inTicks);
        }
    }

    Schedulers(Clock clock, Calls calls) {
        this.clock = clock;
        this.calls = calls;
    }

    /** Adds a timer that ends with its holder, and with the owner of the site that it calls. A {@code period} of 0 fires once. */
    Pending add(ManagerKey manager, Owner holder, Delay delay, long period, Site site, Calls.Action task) {
        Scales scales = managers.computeIfAbsent(
                manager, unused -> new Scales(new Timers(clock::ticks), new Timers(clock::nanos)));
        return add(delay.inTicks() ? scales.ticks() : scales.nanos(), holder, delay, period, site, task);
    }

    /** As {@link #add}, for a timer that counts frames. */
    Pending addInFrames(Owner holder, long count, boolean repeats, Site site, Calls.Action task) {
        return add(frames, holder, Delay.ticks(count), repeats ? count : 0, site, task);
    }

    void beginFrame() {
        frame++;
        frames.fire();
    }

    private Pending add(Timers scale, Owner holder, Delay delay, long period, Site site, Calls.Action task) {
        var lifetime = new Lifetime(holder, site.owner());
        Timers.Timer timer;
        try {
            timer = scale.add(delay.amount(), period, () -> {
                if (period == 0) {
                    lifetime.close();
                }
                if (holder.callable()) {
                    calls.run(site, task);
                }
            });
        } catch (IllegalArgumentException e) {
            lifetime.close();
            throw e;
        }
        var added = new Pending(site, delay.inTicks(), period > 0, timer, lifetime);
        pending.put(timer, added);
        lifetime.onEnd(timer);
        lifetime.onEnd(() -> pending.remove(timer));
        return added;
    }

    List<Pending> pendingIn(String mod) {
        return pending.values().stream()
                .filter(timer -> timer.site().owner().mod().equals(mod))
                .toList();
    }

    void fire() {
        for (Scales scales : List.copyOf(managers.values())) {
            scales.ticks().fire();
            scales.nanos().fire();
        }
    }
}
