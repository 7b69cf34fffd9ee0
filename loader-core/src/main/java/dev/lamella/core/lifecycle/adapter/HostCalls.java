package dev.lamella.core.lifecycle.adapter;

import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallGate;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Hold;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.support.text.Text;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Begins the calls that a host or a framework announces itself, with {@link Mods#enter}. */
public final class HostCalls {
    private final ModRegistry registry;
    private final CallTracker tracker;

    public HostCalls(ModRegistry registry, CallTracker tracker) {
        this.registry = registry;
        this.tracker = tracker;
    }

    Optional<Registration> enter(String mod, boolean wait) {
        while (true) {
            Hold hold = tracker.hold();
            boolean everyMod = mod.equals(Mods.EVERY_MOD);
            CallGate gate = everyMod ? null : gateOf(mod, hold);
            ActiveCall call = tracker.current().begin();
            if (everyMod) {
                call.followEveryMod();
            }
            boolean open = everyMod || (gate != null && gate.enterNext(call));
            if (wait ? hold.lets(call) : hold.letsAtOnce(call)) {
                if (open) {
                    return Optional.of(new Call(call));
                }
                call.leave();
                throw new ServiceUnavailableException(mod, "The mod " + Text.quote(mod) + " is not enabled.");
            }
            if (!wait && hold.isCurrent()) {
                return Optional.empty();
            }
        }
    }

    /** In the middle of a reload no load of the mod is registered. */
    private @Nullable CallGate gateOf(String mod, Hold hold) {
        LoadedMod loaded = registry.get(mod);
        return loaded != null ? loaded.scope().gate() : hold.gateOf(mod);
    }

    Registration whileWaiting(Scope scope, Supplier<? extends Registration> release) {
        return tracker.whileWaiting(scope, release);
    }

    private static final class Call implements Registration {
        private @Nullable ActiveCall call;

        Call(ActiveCall call) {
            this.call = call;
        }

        @Override
        public void close() {
            if (call != null) {
                if (!call.isInnermostHere()) {
                    throw new IllegalStateException(
                            "A call must be closed on the thread that entered it, after those begun inside it.");
                }
                call.leave();
                call = null;
            }
        }
    }

    public Set<String> aboutToRestart() {
        return tracker.aboutToRestart();
    }
}
