package dev.lamella.core.lifecycle.usage;

import dev.lamella.core.facility.jvm.ModEffects;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.lifecycle.unload.LiveThreads;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the calls that are in progress, and their positions in the code. */
final class CallFinder {
    /** A call that has been seen in a scope. Two are equal if they are the same invocation in the same scope. */
    record ObservedCall(Thread thread, ActiveCall call, int serial, Scope scope) {
        // A record's own equals and hashCode go through method handles, whose first use would slow a long start.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof ObservedCall that
                    && call == that.call
                    && serial == that.serial
                    && scope == that.scope;
        }

        @Override
        public int hashCode() {
            return call.hashCode() + serial;
        }

        /** Whether the call is still there. */
        boolean isCurrent() {
            return scopeOf(call, thread) == scope && call.serial() == serial;
        }

        /** Whether its thread has announced this scope itself, and so tells when it leaves. */
        boolean isAnnounced() {
            return !call.isInEveryMod();
        }
    }

    private final CallTracker tracker;
    private final ModRegistry registry;

    CallFinder(CallTracker tracker, ModRegistry registry) {
        this.tracker = tracker;
        this.registry = registry;
    }

    /** Of one thread's calls, the outermost comes first. */
    List<ObservedCall> all() {
        List<ObservedCall> seen = new ArrayList<>();
        for (ActiveCall call : tracker.calls(any -> any.scope() != null || any.isInEveryMod())) {
            Thread thread = call.thread();
            Scope scope = thread == null ? null : scopeOf(call, thread);
            if (thread != null && scope != null) {
                seen.add(new ObservedCall(thread, call, call.serial(), scope));
            }
        }
        return seen;
    }

    /**
     * Returns the scope that a call is in. A call into every mod, such as a game's tick, counts as being in the mod
     * whose class loader its framework has set as the context class loader.
     */
    private static @Nullable Scope scopeOf(ActiveCall call, Thread thread) {
        if (!call.isInEveryMod()) {
            return call.scope();
        }
        ModEffects mod = ModEffects.of(call.loaderOn(thread));
        return mod == null ? null : mod.scope();
    }

    /** What the mod's entry says of the call's place, as that of a script does. */
    Optional<String> toldPlaceOf(ObservedCall call) {
        LoadedMod mod = registry.get(call.scope().name());
        return mod == null || mod.scope() != call.scope()
                ? Optional.empty()
                : mod.placeOf(call.thread()).map(Text::printable);
    }

    String placeOf(ObservedCall call) {
        return toldPlaceOf(call)
                .orElseGet(() ->
                        LiveThreads.place(call.thread(), call.scope().gate().loader()));
    }
}
