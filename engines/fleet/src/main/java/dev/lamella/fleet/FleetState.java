package dev.lamella.fleet;

import org.jspecify.annotations.Nullable;

/**
 * What the whole fleet agrees on. It is one node, which every member watches.
 *
 * @param format lets a later release recognise what this one has stored
 * @param good the id of the last roll-out that has succeeded, and so of its lock file; empty before the first
 * @param rollout the one that is under way
 * @param last how the one before has ended
 */
record FleetState(
        int format,
        String good,
        @Nullable Rollout rollout,
        @Nullable Ending last) {
    static final int FORMAT = 1;
    static final FleetState NEW = new FleetState(FORMAT, "", null, null);

    /** The result of a roll-out, in whole sentences. */
    record Ending(String id, boolean ok, String message) {}

    FleetState with(Rollout next) {
        return new FleetState(format, good, next, last);
    }

    /** Only a real roll-out that has succeeded makes its lock file the good one. */
    FleetState ended(Rollout ended, boolean ok, String message) {
        return new FleetState(
                format,
                ok && !ended.dryRun() ? ended.id() : good,
                null,
                new Ending(ended.id(), ok, Words.cut(message)));
    }
}
