package dev.lamella.core.lifecycle.adapter;

import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallGate;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Hold;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.support.text.Text;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A call that a host or a framework announces itself, with {@link Mods#enter}. */
final class HostCall implements Registration {
    private @Nullable ActiveCall call;

    private HostCall(ActiveCall call) {
        this.call = call;
    }

    static Optional<Registration> begin(String mod, boolean wait, ModRegistry registry, CallTracker tracker) {
        while (true) {
            Hold hold = tracker.hold();
            boolean everyMod = mod.equals(Mods.EVERY_MOD);
            LoadedMod loaded = registry.get(mod);
            // In the middle of a reload no load of the mod is registered.
            CallGate gate = loaded != null ? loaded.scope().gate() : hold.gateOf(mod);
            ActiveCall call = tracker.current().begin();
            if (everyMod) {
                call.followEveryMod();
            }
            boolean open = everyMod || (gate != null && gate.enterNext(call));
            if (wait ? hold.admitOrWait(call) : hold.tryAdmit(call)) {
                if (open) {
                    return Optional.of(new HostCall(call));
                }
                call.leave();
                throw new ServiceUnavailableException(mod, "The mod " + Text.quote(mod) + " is not enabled.");
            }
            if (!wait && hold.isCurrent()) {
                return Optional.empty();
            }
        }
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
