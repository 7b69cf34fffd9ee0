package dev.lamella.core.lifecycle.usage;

import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.usage.CallFinder.ObservedCall;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Times the calls during a {@link Measurement}, and finds where the long calls are executing. */
final class CallTimes {
    /** Reading a stack pauses the JVM, which is not worthwhile for a call shorter than this. */
    private static final long WORTH_A_LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    private record Place(long began, String text) {}

    /**
     * The present use of an {@link ActiveCall}. It is reused like the call object, so that timing causes no allocation
     * that would be charged to a mod.
     */
    private static final class Timing {
        volatile long began;
        volatile @Nullable Place place;

        Timing(long began) {
            this.began = began;
        }

        String placeSince(long since) {
            Place seen = place;
            return seen != null && seen.began() == since ? seen.text() : "";
        }
    }

    private final Map<ActiveCall, Timing> timings = new ConcurrentHashMap<>();
    private final Function<String, ModTotals> totals;
    private final CallFinder finder;
    private final long start;

    /** A call that does not announce its mod is timed from the first sample that finds it there. For the watching thread. */
    private final Map<ObservedCall, Timing> unannounced = new HashMap<>();

    /** {@code olderCalls} has, for calls that may still be going, when they were first seen. */
    CallTimes(CallFinder finder, Function<String, ModTotals> totals, long start, Map<ObservedCall, Long> olderCalls) {
        this.finder = finder;
        this.totals = totals;
        this.start = start;
        olderCalls.forEach((call, since) -> {
            if (!call.isAnnounced()) {
                unannounced.put(call, new Timing(since));
            } else if (call.isCurrent()) {
                timings.put(call.call(), new Timing(since));
            }
        });
    }

    private Timing timingOf(ActiveCall call) {
        Timing timing = timings.get(call);
        return timing != null ? timing : timings.computeIfAbsent(call, unused -> new Timing(start));
    }

    void beforeMove(ActiveCall call, long now) {
        Timing timing = timingOf(call);
        Scope left = call.scope();
        if (left != null) {
            totals.apply(left.name()).noteCall(now - timing.began, timing.placeSince(timing.began));
        }
        timing.began = now;
    }

    /** Counts the calls that are still going with their times so far. */
    void noteRunning(List<ObservedCall> calls) {
        timings.keySet().removeIf(call -> call.thread() == null);
        unannounced.keySet().retainAll(calls);
        for (ObservedCall call : calls) {
            noteRunning(
                    call,
                    call.isAnnounced()
                            ? timingOf(call.call())
                            : unannounced.computeIfAbsent(call, unused -> new Timing(System.nanoTime())));
        }
    }

    private void noteRunning(ObservedCall call, Timing timing) {
        long began = timing.began;
        long age = System.nanoTime() - began;
        ModTotals mod = totals.apply(call.scope().name());
        if (age > Math.max(WORTH_A_LOOK_NANOS, mod.slowestNanos() / 2)) {
            String known = timing.placeSince(began);
            String place = known.isEmpty()
                    ? finder.placeOf(call)
                    : finder.toldPlaceOf(call).orElse(known);
            if (call.isCurrent()) {
                timing.place = new Place(began, place);
            }
        }
        if (call.isCurrent() && timing.began == began) {
            mod.noteCall(age, timing.placeSince(began));
        }
    }
}
