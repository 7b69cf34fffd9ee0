package dev.lamella.core.lifecycle.usage;

import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.unload.LiveThreads;
import dev.lamella.core.lifecycle.usage.CallFinder.ObservedCall;
import dev.lamella.core.support.thread.JdkTools;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.event.Level;

/** Logs, once, each call that has run for over five seconds. It samples the calls, so they need not read the clock. */
final class SlowCalls {
    private static final long SLOW_SECONDS = 5;

    private final CallFinder finder;
    private final Set<ObservedCall> reported = new HashSet<>();
    private volatile Map<ObservedCall, Long> firstSeen = Map.of();

    SlowCalls(CallFinder finder) {
        this.finder = finder;
    }

    /** The calls of the last look, each with the time of the first look that found it. */
    Map<ObservedCall, Long> firstSeen() {
        return firstSeen;
    }

    /** Of nested calls that are all slow, only the innermost is to blame. */
    void look(long now) {
        List<ObservedCall> calls = finder.all();
        Map<ObservedCall, Long> seen = new HashMap<>();
        Map<Thread, ObservedCall> innermostSlow = new HashMap<>();
        for (ObservedCall call : calls) {
            long since = firstSeen.getOrDefault(call, now);
            seen.put(call, since);
            if (call.scope().isMod() && now - since >= TimeUnit.SECONDS.toNanos(SLOW_SECONDS) && reported.add(call)) {
                innermostSlow.put(call.thread(), call);
            }
        }
        firstSeen = seen;
        reported.retainAll(seen.keySet());
        innermostSlow.values().forEach(this::report);
    }

    private void report(ObservedCall call) {
        Scope mod = call.scope();
        String thread = LiveThreads.name(call.thread());
        String place = finder.placeOf(call);
        if (!call.isCurrent()) {
            return;
        }
        if (JdkTools.mayBeRecording()) {
            SlowCallEvent.record(mod.name(), call.thread(), place);
        }
        mod.logLifecycle(
                Level.WARN,
                "A call into " + mod.name() + " has run for over " + SLOW_SECONDS + " s on the thread " + thread
                        + ". It stands at " + place + ".");
    }
}
