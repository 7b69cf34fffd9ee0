package dev.lamella.engine.loop;

import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Keeps the game's code and reloads apart: each waits for the other to end. */
public final class ReloadGuard {
    private static final Registration NOTHING = () -> {};

    private final Mods mods;
    /** The mod of each command that is waiting for later ticks. */
    private final Queue<String> awaitingTicks = new ConcurrentLinkedQueue<>();

    public ReloadGuard(Mods mods) {
        this.mods = mods;
    }

    /** Waits out a reload, if this thread may, and makes the next wait until the result is closed. */
    public Registration enter() {
        return mods.enter(Mods.EVERY_MOD);
    }

    /** Notes, until the result is closed, that a call into the mod cannot end without ticks. */
    public Registration needTicks(String mod) {
        awaitingTicks.add(mod);
        return () -> awaitingTicks.remove(mod);
    }

    /** Makes a reload wait until the result is closed, unless one is under way already. */
    Registration enterIfFree() {
        return mods.tryEnter(Mods.EVERY_MOD).orElse(NOTHING);
    }

    /**
     * Begins a tick; empty during a reload. A reload that is still waiting for a command has stopped nothing, and would
     * wait in vain without the ticks that the command needs.
     */
    Optional<Registration> tryEnterTick() {
        return mods.tryEnter(Mods.EVERY_MOD)
                .or(() -> awaitingTicks.stream().anyMatch(this::isHeld) ? Optional.of(NOTHING) : Optional.empty());
    }

    private boolean isHeld(String mod) {
        try {
            Optional<Registration> call = mods.tryEnter(mod);
            call.ifPresent(Registration::close);
            return call.isEmpty();
        } catch (ServiceUnavailableException disabled) {
            return false;
        }
    }
}
