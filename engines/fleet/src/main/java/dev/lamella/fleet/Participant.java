package dev.lamella.fleet;

import dev.lamella.api.LockedMod;
import dev.lamella.api.ModOperations.Option;
import dev.lamella.api.Reply;
import dev.lamella.fleet.Report.Answer;
import dev.lamella.fleet.Report.Step;
import dev.lamella.fleet.Rollout.Phase;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/**
 * Makes one home follow the fleet's state. It has the good lock file, unless its turn in a roll-out has come and that has not failed. So a
 * member that has missed any number of steps needs only the latest state. One thread uses this class.
 */
final class Participant {
    private static final Duration FIRST_RETRY = Duration.ofSeconds(1);
    private static final Duration LONGEST_RETRY = Duration.ofMinutes(1);

    private final String id;
    private final Store store;
    private final Home home;
    private final Logger log;
    private final Runnable wake;

    private Answer answer = Answer.waiting("");
    /** The id of the lock file that the home has; {@code null} if that is not known. */
    private @Nullable String applied;
    /** The update that is being fetched, installed or on probation. */
    private @Nullable Update update;
    /** The last attempt to apply the good lock file, if it has failed. */
    private @Nullable Failure failure;

    private record Update(String lock, CompletableFuture<Reply> reply) {}

    private record Failure(String lock, String message, Duration pause, long at) {}

    /** {@code wake} asks for another call of {@link #follow}. */
    Participant(String id, Store store, Home home, Logger log, Runnable wake) {
        this.id = id;
        this.store = store;
        this.home = home;
        this.log = log;
        this.wake = wake;
    }

    Answer answer() {
        return answer;
    }

    Optional<String> applied() {
        return Optional.ofNullable(applied);
    }

    /** Why the home does not have the good lock file. */
    Optional<String> problem() {
        return Optional.ofNullable(failure)
                .map(failed -> "The fleet's last good lock file cannot be applied: " + failed.message());
    }

    void follow(FleetState state) throws Exception {
        Rollout rollout = state.rollout();
        String current = rollout == null ? "" : rollout.id();
        if (!answer.rollout().equals(current)) {
            answer = Answer.waiting(current);
        }
        takeVerdict();
        Phase phase = rollout == null ? null : rollout.phase();
        if (phase != Phase.UPDATING || !(answer.step() == Step.UPDATING || answer.step() == Step.PASSED)) {
            restore(state.good());
        }
        if (rollout == null || update != null) {
            return;
        }
        if (phase == Phase.CHECKING && answer.step() == Step.WAITING) {
            check(rollout);
        } else if (phase == Phase.UPDATING
                && (answer.step() == Step.WAITING || answer.step() == Step.CHECKED)
                && rollout.batch().contains(id)) {
            beginUpdate(rollout, state.good().isEmpty());
        } else if (phase == Phase.GOING_BACK) {
            answer = failure == null ? answer.then(Step.BACK, "") : answer.then(Step.STUCK, failure.message());
        }
    }

    private void check(Rollout rollout) throws Exception {
        Reply reply = home.apply(store.lock(rollout.id()), Option.DRY_RUN).get();
        List<String> removed = changed(reply, Set.of("removed", "unlinked"));
        if (!reply.ok()) {
            answer = answer.then(Step.FAILED, Words.of(reply.problems()));
        } else if (!removed.isEmpty() && !rollout.prune()) {
            answer = answer.then(
                    Step.FAILED,
                    "The lock file does not list " + String.join(", ", removed)
                            + ". Add --prune to remove that, or name it under \"ignore\" in the member's settings.");
        } else {
            // The last line says that it was a dry run.
            String preview = reply.output().replaceFirst("\\n.*\\z", "").replace('\n', ' ');
            List<String> started = new ArrayList<>(changed(reply, Set.of("installed")));
            started.removeAll(changed(reply, Set.of("still-disabled", "still-switched-off")));
            answer = new Answer(rollout.id(), Step.CHECKED, started.size(), Words.cut(preview));
        }
    }

    private static List<String> changed(Reply reply, Set<String> kinds) {
        return ((List<?>) reply.data().getOrDefault("changes", List.of()))
                .stream()
                        .map(change -> (Map<?, ?>) change)
                        .filter(change -> kinds.contains(String.valueOf(change.get("change"))))
                        .map(change -> String.valueOf(change.get("mod")))
                        .toList();
    }

    private void beginUpdate(Rollout rollout, boolean isFirst) throws Exception {
        List<LockedMod> lock = store.lock(rollout.id());
        try {
            if (isFirst) {
                home.noteOriginal();
            }
        } catch (IOException | ExecutionException e) {
            answer = answer.then(
                    Step.FAILED, "Its present mods cannot be noted, so it could not go back: " + e.getMessage());
            return;
        }
        store.noteBegun(rollout, id);
        log.info("It is this member's turn in the roll-out {}.", rollout.id());
        applied = null;
        failure = null;
        // A mod that somebody has disabled here would never get a verdict.
        boolean startsNothing = answer.step() == Step.CHECKED && answer.changes() == 0;
        answer = answer.then(Step.UPDATING, "");
        update = new Update(rollout.id(), startsNothing ? home.apply(lock) : home.apply(lock, Option.WAIT));
        var unused = update.reply().whenComplete((reply, thrown) -> wake.run());
    }

    private void takeVerdict() {
        Update ended = update;
        if (ended == null || !ended.reply().isDone()) {
            return;
        }
        update = null;
        String problem = ended.reply()
                .handle((reply, thrown) -> thrown != null ? thrown.toString() : Words.of(reply.problems()))
                .join();
        if (ended.lock().equals(answer.rollout()) && answer.step() == Step.UPDATING) {
            applied = problem.isEmpty() ? ended.lock() : null;
            answer = answer.then(problem.isEmpty() ? Step.PASSED : Step.FAILED, problem);
        }
    }

    /** This ends the probation of an update that is no longer wanted. One that is still being fetched is undone by a later call. */
    private void restore(String good) throws Exception {
        if (update != null && answer.step() == Step.UPDATING) {
            answer = answer.then(Step.FAILED, "The roll-out has been given up.");
        }
        Failure earlier = failure != null && failure.lock().equals(good) ? failure : null;
        if (earlier != null
                && System.nanoTime() - earlier.at() < earlier.pause().toNanos()) {
            return;
        }
        if (!good.equals(applied)) {
            Optional<List<LockedMod>> lock = good.isEmpty() ? home.original() : Optional.of(store.lock(good));
            applied = null;
            Reply reply = lock.isEmpty()
                    ? Reply.of("")
                    : home.apply(lock.get(), Option.PROVEN).get();
            if (!reply.ok()) {
                Duration pause = earlier == null
                        ? FIRST_RETRY
                        : Collections.min(List.of(earlier.pause().multipliedBy(2), LONGEST_RETRY));
                failure = new Failure(good, Words.of(reply.problems()), pause, System.nanoTime());
                return;
            }
        }
        failure = null;
        if (update == null) {
            applied = good;
            home.forgetOriginal();
        }
    }
}
