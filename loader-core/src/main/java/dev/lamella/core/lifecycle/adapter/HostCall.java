package dev.lamella.core.lifecycle.adapter;

import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallGate;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Destination;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.support.text.Text;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A call that a host or a framework announces itself, with {@link Mods#enter}. */
final class HostCall implements Registration {
    private @Nullable ActiveCall call;

    private HostCall(ActiveCall call) {
        this.call = call;
    }

    static Optional<HostCall> begin(String mod, boolean wait, Scope caller, ModRegistry registry, CallTracker tracker) {
        Destination<String> destination = (name, call) -> {
            if (name.equals(Mods.EVERY_MOD)) {
                call.followEveryMod();
                return null;
            }
            LoadedMod loaded = registry.seenBy(caller, name);
            // In the middle of a reload no load of the mod is registered.
            CallGate gate =
                    loaded != null ? loaded.scope().gate() : caller.update().gateOf(name);
            if (gate != null) {
                call.moveTo(gate);
            }
            return gate;
        };
        ActiveCall call = wait ? tracker.enter(destination, mod) : tracker.tryEnter(destination, mod);
        if (call != null && !call.isInEveryMod() && !(call.target() instanceof CallGate gate && gate.admits(call))) {
            call.leave();
            throw new ServiceUnavailableException(mod, "The mod " + Text.quote(mod) + " is not enabled.");
        }
        return call == null ? Optional.empty() : Optional.of(new HostCall(call));
    }

    /**
     * Begins a call that any thread may end. A thread that is already inside the mod extends the call that it has. That
     * call was admitted, so it must not fail because a disable has begun since, or move to a newer version.
     */
    static Registration beginAsync(String mod, Scope caller, ModRegistry registry, CallTracker tracker) {
        ActiveCall running = tracker.current().callInto(mod);
        if (running != null) {
            return extend(running);
        }
        try (HostCall entered = begin(mod, true, caller, registry, tracker).orElseThrow()) {
            return extend(Objects.requireNonNull(entered.call));
        }
    }

    private static Registration extend(ActiveCall call) {
        var rest = new CompletableFuture<Boolean>();
        var unused = call.apply(rest, true);
        return () -> rest.complete(true);
    }

    @Override
    public void close() {
        if (call != null) {
            if (!call.isInnermostHere()) {
                throw new IllegalStateException(
                        "A call must be closed on the thread that entered it, after those begun inside it. Use enterAsync for one that another thread ends.");
            }
            call.leave();
            call = null;
        }
    }
}
