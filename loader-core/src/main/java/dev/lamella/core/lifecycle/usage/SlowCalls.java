package dev.lamella.core.lifecycle.usage;

import dev.lamella.core.facility.scope.CallSighting;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.leak.LiveThreads;
import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.JdkTools;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.slf4j.event.Level;

/** Reports, once, each call that is seen in a mod again and again. So a call itself reads no clock. */
final class SlowCalls {
    private static final long SLOW_SECONDS = 5;

    private final CallTracker tracker;
    private final Set<CallSighting> reported = new HashSet<>();
    private volatile Map<CallSighting, Long> firstSeen = Map.of();

    SlowCalls(CallTracker tracker) {
        this.tracker = tracker;
    }

    /** The calls of the last look, each with the time of the first look that found it. */
    Map<CallSighting, Long> firstSeen() {
        return firstSeen;
    }

    /** Of nested calls that are all slow, only the innermost is to blame. */
    void look(long now) {
        List<CallSighting> calls = tracker.sightings();
        Map<CallSighting, Long> seen = new HashMap<>();
        Map<Thread, CallSighting> innermostSlow = new HashMap<>();
        for (CallSighting call : calls) {
            long since = firstSeen.getOrDefault(call, now);
            seen.put(call, since);
            if (call.scope().isMod() && now - since >= TimeUnit.SECONDS.toNanos(SLOW_SECONDS) && reported.add(call)) {
                innermostSlow.put(call.thread(), call);
            }
        }
        firstSeen = seen;
        reported.retainAll(seen.keySet());
        innermostSlow.values().forEach(SlowCalls::report);
    }

    private static void report(CallSighting call) {
        Scope mod = call.scope();
        String thread = call.thread().getName();
        String place = LiveThreads.place(call.thread(), mod.gate().loader());
        if (!call.isCurrent()) {
            return;
        }
        if (JdkTools.mayBeRecording()) {
            SlowCallEvent.record(mod.name(), call.thread(), place);
        }
        mod.logLifecycle(
                Level.WARN,
                "A call into " + mod.name() + " has run for over " + SLOW_SECONDS + " s on the thread "
                        + Text.quote(thread) + ". It stands at " + place + ".");
    }
}
