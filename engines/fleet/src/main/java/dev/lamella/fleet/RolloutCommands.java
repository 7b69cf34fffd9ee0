package dev.lamella.fleet;

import dev.lamella.api.LockedMod;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.Registration;
import dev.lamella.fleet.Rollout.Phase;
import dev.lamella.fleet.Store.Versioned;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.apache.zookeeper.KeeperException;

/** Begins and aborts roll-outs. The member that asks only watches, so its death changes nothing. */
final class RolloutCommands {
    private static final Duration LONGEST_OUTAGE = Duration.ofMinutes(1);
    private static final String SEE_STATUS = " Run fleet status to see what has become of the roll-out.";

    private final Store store;
    private final String member;
    private final Duration longestSilence;
    private final BooleanSupplier isStopping;

    /** @param longestSilence after how long a step that is still under way is reported again */
    RolloutCommands(Store store, String member, Duration longestSilence, BooleanSupplier isStopping) {
        this.store = store;
        this.member = member;
        this.longestSilence = longestSilence;
        this.isStopping = isStopping;
    }

    /** Returns the result, or throws a {@link ModRefusal} with the cause of a failure. */
    String apply(List<LockedMod> lock, boolean prune, boolean dryRun, Consumer<String> progress) throws Exception {
        var rollout = new Rollout(
                Words.newId(), member, prune, dryRun, Phase.CHECKING, List.of(), "Every member is doing a dry run.");
        store.prepare();
        try {
            for (Versioned now = store.read(); !now.state().knows(rollout.id()); now = store.read()) {
                Rollout other = now.state().rollout();
                if (other != null) {
                    throw new ModRefusal(other.askedBy()
                            + " has asked for a roll-out that is still under way. Wait for it, or run fleet abort.");
                }
                store.begin(now, rollout, lock);
            }
        } catch (KeeperException.ConnectionLossException | KeeperException.SessionExpiredException e) {
            throw new ModRefusal(store.connection.explain(e) + SEE_STATUS);
        }
        FleetState.Ending ending = await(rollout.id(), progress);
        if (!ending.ok()) {
            throw new ModRefusal(ending.message());
        }
        return ending.message();
    }

    String abort(Consumer<String> progress) throws Exception {
        store.prepare();
        Versioned now = store.read();
        Rollout first = now.state().rollout();
        if (first == null) {
            return "No roll-out is under way.";
        }
        for (Rollout rollout = first;
                rollout != null && rollout.id().equals(first.id()) && rollout.phase() != Phase.GOING_BACK;
                rollout = now.state().rollout()) {
            store.advance(now, now.state().with(rollout.goingBack("The roll-out has been aborted on " + member + ".")));
            now = store.read();
        }
        return await(first.id(), progress).message();
    }

    private FleetState.Ending await(String id, Consumer<String> progress) throws Exception {
        var changes = new Semaphore(0);
        String told = "";
        long toldAt = System.nanoTime();
        long stepBegan = toldAt;
        try (Registration watch = store.onChange(changes::release)) {
            while (!isStopping.getAsBoolean()) {
                FleetState state = readIfConnected().orElse(null);
                if (state != null && !state.knows(id)) {
                    throw new ModRefusal(
                            "The roll-out has ended, but a later one has replaced its result." + SEE_STATUS);
                } else if (state != null && state.endingOf(id).isPresent()) {
                    return state.endingOf(id).orElseThrow();
                }
                String line = state == null
                        ? "ZooKeeper cannot be reached."
                        : Objects.requireNonNull(state.rollout()).describe();
                long now = System.nanoTime();
                if (!line.equals(told)) {
                    progress.accept(line);
                    told = line;
                    stepBegan = now;
                    toldAt = now;
                } else if (state == null && now - stepBegan > LONGEST_OUTAGE.toNanos()) {
                    throw new ModRefusal(line + " The roll-out goes on or is undone when it is back." + SEE_STATUS);
                } else if (now - toldAt > longestSilence.toNanos()) {
                    progress.accept(
                            "This step has taken " + TimeUnit.NANOSECONDS.toSeconds(now - stepBegan) + " s so far.");
                    toldAt = now;
                }
                if (changes.tryAcquire(500, TimeUnit.MILLISECONDS)) {
                    changes.drainPermits();
                }
            }
        }
        throw new ModRefusal("This member is stopping, and the others carry on without it." + SEE_STATUS);
    }

    private Optional<FleetState> readIfConnected() throws Exception {
        try {
            return store.connection.isUp() ? Optional.of(store.read().state()) : Optional.empty();
        } catch (KeeperException.ConnectionLossException | KeeperException.SessionExpiredException e) {
            return Optional.empty();
        }
    }
}
