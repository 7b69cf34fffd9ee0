package dev.lamella.core.lifecycle.usage;

import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallSighting;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.leak.LiveThreads;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Times the calls during a {@link Measurement}, and finds where the long ones stand. */
final class CallTimes {
    /** A look at a stack pauses the JVM, which a shorter call is not worth. */
    private static final long WORTH_A_LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private record Place(long began, String text) {}

    /** The present use of an {@link ActiveCall}. It is reused as that is, so that timing allocates nothing in a mod's name. */
    private static final class Stay {
        volatile long began;
        volatile @Nullable Place place;

        Stay(long began) {
            this.began = began;
        }

        String placeSince(long since) {
            Place seen = place;
            return seen != null && seen.began() == since ? seen.text() : "";
        }
    }

    private final Map<ActiveCall, Stay> stays = new ConcurrentHashMap<>();
    private final Function<String, Tally> tallies;
    private final long start;

    CallTimes(Function<String, Tally> tallies, long start) {
        this.tallies = tallies;
        this.start = start;
    }

    /** Notes a call that is older than the measurement. */
    void hasRunSince(ActiveCall call, long began) {
        stays.putIfAbsent(call, new Stay(began));
    }

    private Stay stayOf(ActiveCall call) {
        Stay stay = stays.get(call);
        return stay != null ? stay : stays.computeIfAbsent(call, unused -> new Stay(start));
    }

    void beforeMove(ActiveCall call, long now) {
        Stay stay = stayOf(call);
        Scope left = call.scope();
        if (left != null) {
            tallies.apply(left.name()).noteCall(now - stay.began, stay.placeSince(stay.began));
        }
        stay.began = now;
    }

    /** Counts a call that is still going with its time so far. */
    void noteRunning(CallSighting sighting) {
        Stay stay = stayOf(sighting.call());
        long began = stay.began;
        long age = System.nanoTime() - began;
        Tally mod = tallies.apply(sighting.scope().name());
        if (age > Math.max(WORTH_A_LOOK_NANOS, mod.slowestNanos() / 2)
                && stay.placeSince(began).isEmpty()) {
            String place =
                    LiveThreads.place(sighting.thread(), sighting.scope().gate().loader());
            if (sighting.isCurrent()) {
                stay.place = new Place(began, place);
            }
        }
        if (sighting.isCurrent() && stay.began == began) {
            mod.noteCall(age, stay.placeSince(began));
        }
    }
}
