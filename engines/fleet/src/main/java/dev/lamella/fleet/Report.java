package dev.lamella.fleet;

import java.util.Map;

/**
 * What one member tells the others. It is the content of the member's node, which lasts as long as its session.
 *
 * @param lock the id of the lock file that it has applied last; empty if there is none, or if applying it has failed
 * @param versions its mods
 * @param problem why it is not healthy; empty if it is
 */
record Report(Answer answer, String lock, Map<String, String> versions, String problem) {
    /** How far a member has come in a roll-out. */
    enum Step {
        WAITING,
        CHECKED,
        UPDATING,
        PASSED,
        FAILED,
        BACK,
        STUCK
    }

    /**
     * A member's part in one roll-out.
     *
     * @param changes how many mods would run new code, as its dry run has found
     * @param message what its dry run would do, or why it has failed
     */
    record Answer(String rollout, Step step, int changes, String message) {
        static Answer waiting(String rollout) {
            return new Answer(rollout, Step.WAITING, 0, "");
        }

        Answer then(Step next, String message) {
            return new Answer(rollout, next, changes, Words.cut(message));
        }
    }

    Answer answerTo(Rollout rollout) {
        return answer.rollout().equals(rollout.id()) ? answer : Answer.waiting(rollout.id());
    }
}
