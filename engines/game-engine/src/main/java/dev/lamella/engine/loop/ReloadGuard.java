package dev.lamella.engine.loop;

import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import java.time.Duration;
import java.util.Collections;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps the game's code and reloads apart: each waits for the other to end. */
public final class ReloadGuard {
    private static final Registration NOTHING = () -> {};

    /** A call that a reload waits for may need a call from another server, so those are let through now and then. */
    private static final long LONGEST_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Mods mods;
    private final long patienceNanos;
    /** The mod of each command that is waiting for later ticks. */
    private final Queue<String> awaitingTicks = new ConcurrentLinkedQueue<>();

    /** When the tick thread first saw that a reload waits, and when it last let remote calls through. */
    private long reloadSeen;

    private long pausedSince;
    private boolean reloadWaits;

    /** A reload waits for unanswered remote calls for {@code patience} at most. */
    public ReloadGuard(Mods mods, Duration patience) {
        this.patienceNanos = patience.toNanos();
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

    /** Makes a reload wait until the result is closed; null if one is under way already. */
    @Nullable
    Registration tryEnter() {
        return mods.tryEnter(Mods.EVERY_MOD).orElse(null);
    }

    /** Whose new calls should wait, so that the open ones of the mods that are about to restart can run out. */
    Set<RemoteWork.Source> pausesFor(RemoteWork work) {
        long now = System.nanoTime();
        boolean drains = !Collections.disjoint(mods.aboutToRestart(), work.modsWithOpenCalls());
        if (drains && now - pausedSince < LONGEST_PAUSE_NANOS) {
            return Set.of(RemoteWork.Source.CLIENT, RemoteWork.Source.SERVER);
        }
        pausedSince = now;
        return drains ? Set.of(RemoteWork.Source.CLIENT) : Set.of();
    }

    /** Whether a reload, present or to come, should go on waiting for the tick thread. */
    boolean waitsFor(RemoteWork work) {
        Set<String> restarting = mods.aboutToRestart();
        long now = System.nanoTime();
        reloadSeen = reloadWaits ? reloadSeen : now;
        reloadWaits = !restarting.isEmpty();
        return reloadWaits
                ? !Collections.disjoint(restarting, work.modsWithOpenCalls()) && now - reloadSeen < patienceNanos
                : !work.modsWithOpenCalls().isEmpty();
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
