package dev.lamella.core.lifecycle.usage;

import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.leak.LiveThreads;
import dev.lamella.core.lifecycle.usage.CallFinder.Sighting;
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

    private final CallFinder finder;
    private final Set<Sighting> reported = new HashSet<>();
    private volatile Map<Sighting, Long> firstSeen = Map.of();

    SlowCalls(CallFinder finder) {
        this.finder = finder;
    }

    /** The calls of the last look, each with the time of the first look that found it. */
    Map<Sighting, Long> firstSeen() {
        return firstSeen;
    }

    /** Of nested calls that are all slow, only the innermost is to blame. */
    void look(long now) {
        List<Sighting> calls = finder.all();
        Map<Sighting, Long> seen = new HashMap<>();
        Map<Thread, Sighting> innermostSlow = new HashMap<>();
        for (Sighting call : calls) {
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

    private void report(Sighting call) {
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
