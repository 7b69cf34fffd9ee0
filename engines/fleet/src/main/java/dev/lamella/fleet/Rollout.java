package dev.lamella.fleet;

import java.util.List;

/**
 * A roll-out that is under way. It has all that a new coordinator needs to carry it on.
 *
 * @param id also the name of its lock file's node
 * @param batch the members whose turn it is
 * @param progress what is happening, in whole sentences; while the members go back, the reason for that
 */
record Rollout(
        String id, String askedBy, boolean prune, boolean dryRun, Phase phase, List<String> batch, String progress) {
    enum Phase {
        CHECKING,
        UPDATING,
        GOING_BACK
    }

    Rollout updating(List<String> next, String progress) {
        return new Rollout(id, askedBy, prune, dryRun, Phase.UPDATING, next, progress);
    }

    Rollout goingBack(String reason) {
        return new Rollout(id, askedBy, prune, dryRun, Phase.GOING_BACK, List.of(), Words.cut(reason));
    }

    String describe() {
        return phase == Phase.GOING_BACK ? progress + " The members are going back." : progress;
    }
}
