package dev.lamella.fleet;

import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the whole fleet agrees on. It is one node, which every member watches.
 *
 * @param format lets a later release recognise what this one has stored
 * @param good the id of the last roll-out that has succeeded, and so of its lock file; empty before the first
 * @param rollout the one that is under way
 * @param last how the one before has ended
 * @param preview how the last one that was only a dry run has ended
 */
record FleetState(
        int format,
        String good,
        @Nullable Rollout rollout,
        @Nullable Ending last,
        @Nullable Ending preview) {
    static final int FORMAT = 1;
    static final FleetState NEW = new FleetState(FORMAT, "", null, null, null);

    /** The result of a roll-out, in whole sentences. */
    record Ending(String id, boolean ok, String message) {}

    FleetState with(Rollout next) {
        return new FleetState(format, good, next, last, preview);
    }

    /** Only a real roll-out that has succeeded makes its lock file the good one. */
    FleetState ended(Rollout ended, boolean ok, String message) {
        var ending = new Ending(ended.id(), ok, Words.cut(message));
        return ended.dryRun()
                ? new FleetState(format, good, null, last, ending)
                : new FleetState(format, ok ? ended.id() : good, null, ending, preview);
    }

    Optional<Ending> endingOf(String id) {
        return Stream.concat(Stream.ofNullable(last), Stream.ofNullable(preview))
                .filter(ending -> ending.id().equals(id))
                .findAny();
    }

    /** Whether that roll-out is under way, or its result is still here. */
    boolean knows(String id) {
        return (rollout != null && rollout.id().equals(id)) || endingOf(id).isPresent();
    }
}
