package dev.lamella.core.lifecycle.usage;

import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.usage.CallFinder.Sighting;
import java.util.HashMap;
import java.util.List;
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
    private final CallFinder finder;
    private final long start;

    /** A call that does not announce its mod is timed from the first sample that finds it there. For the watching thread. */
    private final Map<Sighting, Stay> unannounced = new HashMap<>();

    /** {@code olderCalls} has, for calls that may still be going, when they were first seen. */
    CallTimes(CallFinder finder, Function<String, Tally> tallies, long start, Map<Sighting, Long> olderCalls) {
        this.finder = finder;
        this.tallies = tallies;
        this.start = start;
        olderCalls.forEach((call, since) -> {
            if (!call.isAnnounced()) {
                unannounced.put(call, new Stay(since));
            } else if (call.isCurrent()) {
                stays.put(call.call(), new Stay(since));
            }
        });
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

    /** Counts the calls that are still going with their times so far. */
    void noteRunning(List<Sighting> calls) {
        unannounced.keySet().retainAll(calls);
        for (Sighting call : calls) {
            noteRunning(
                    call,
                    call.isAnnounced()
                            ? stayOf(call.call())
                            : unannounced.computeIfAbsent(call, unused -> new Stay(System.nanoTime())));
        }
    }

    private void noteRunning(Sighting sighting, Stay stay) {
        long began = stay.began;
        long age = System.nanoTime() - began;
        Tally mod = tallies.apply(sighting.scope().name());
        if (age > Math.max(WORTH_A_LOOK_NANOS, mod.slowestNanos() / 2)) {
            String known = stay.placeSince(began);
            String place = known.isEmpty()
                    ? finder.placeOf(sighting)
                    : finder.toldPlaceOf(sighting).orElse(known);
            if (sighting.isCurrent()) {
                stay.place = new Place(began, place);
            }
        }
        if (sighting.isCurrent() && stay.began == began) {
            mod.noteCall(age, stay.placeSince(began));
        }
    }
}
