package dev.lamella.fleet;

import dev.lamella.fleet.Report.Answer;
import dev.lamella.fleet.Report.Step;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Decides the next step of a roll-out from the answers of the live members. It has no memory, so any member can take over. */
final class Planner {
    private final FleetState state;
    private final Rollout rollout;
    private final SortedMap<String, Answer> answers = new TreeMap<>();
    private final Set<String> unhealthy = new HashSet<>();
    private final List<String> lost;
    private final int batchPercent;
    private final boolean isOverdue;

    /**
     * @param lost the members of the batch that have begun to update, and are gone
     * @param isOverdue whether the present step has taken longer than the settings allow
     */
    Planner(
            FleetState state,
            Rollout rollout,
            Map<String, Report> members,
            List<String> lost,
            int batchPercent,
            boolean isOverdue) {
        this.state = state;
        this.rollout = rollout;
        this.lost = lost;
        this.batchPercent = batchPercent;
        this.isOverdue = isOverdue;
        members.forEach((member, report) -> {
            answers.put(member, report.answerTo(rollout));
            if (!report.problem().isEmpty()) {
                unhealthy.add(member);
            }
        });
    }

    /** The state that follows, which is the same one while there is something to wait for. */
    FleetState next() {
        return switch (rollout.phase()) {
            case CHECKING -> afterChecks();
            case UPDATING -> afterBatch();
            case GOING_BACK -> afterGoingBack();
        };
    }

    private FleetState afterChecks() {
        List<String> failed = at(Step.FAILED);
        List<String> waiting = at(Step.WAITING);
        if (!failed.isEmpty()) {
            return state.ended(
                    rollout, false, "Nothing has changed, because the dry run has failed. " + messagesOf(failed, " "));
        } else if (!waiting.isEmpty()) {
            return isOverdue ? state.ended(rollout, false, late(waiting) + " Nothing has changed.") : state;
        } else if (rollout.dryRun()) {
            return state.ended(
                    rollout,
                    true,
                    messagesOf(at(Step.CHECKED), "\n") + "\nThis was a dry run, so nothing has changed.");
        }
        return beginWithOne();
    }

    /** A member that starts no new code proves nothing, and the probation of one that is unhealthy already cannot judge health. */
    private FleetState beginWithOne() {
        String first = answers.entrySet().stream()
                .max(Comparator.<Map.Entry<String, Answer>, Boolean>comparing(
                                member -> member.getValue().changes() > 0)
                        .thenComparing(member -> !unhealthy.contains(member.getKey()))
                        .thenComparingInt(member -> member.getValue().changes()))
                .orElseThrow()
                .getKey();
        return state.with(
                rollout.updating(List.of(first), "The dry run has passed. " + Words.nameOf(first) + " updates first."));
    }

    private FleetState afterBatch() {
        List<String> failed = at(Step.FAILED);
        if (!failed.isEmpty()) {
            return state.with(rollout.goingBack("The update has failed. " + messagesOf(failed, " ")));
        } else if (!lost.isEmpty()) {
            // The new version may be what has killed it.
            return state.with(rollout.goingBack(Words.names(lost) + " stopped or lost its session during its update."));
        }
        Set<String> passed = Set.copyOf(at(Step.PASSED));
        List<String> busy = rollout.batch().stream()
                .filter(member -> answers.containsKey(member) && !passed.contains(member))
                .toList();
        if (!busy.isEmpty()) {
            return isOverdue ? state.with(rollout.goingBack(late(busy))) : state;
        } else if (passed.isEmpty()) {
            return beginWithOne();
        }
        List<String> next = answers.keySet().stream()
                .filter(member -> !passed.contains(member))
                .limit(Math.max(1, answers.size() * batchPercent / 100))
                .toList();
        return next.isEmpty()
                ? state.ended(
                        rollout, true, "The lock file has been rolled out to " + Words.members(passed.size()) + ".")
                : state.with(rollout.updating(
                        next,
                        passed.size() + " of " + answers.size() + " members have passed. Next: " + Words.names(next)
                                + "."));
    }

    private FleetState afterGoingBack() {
        List<String> stuck = at(Step.STUCK);
        List<String> busy = at(Step.WAITING, Step.CHECKED, Step.UPDATING, Step.PASSED, Step.FAILED);
        if (!busy.isEmpty() && !isOverdue) {
            return state;
        }
        var message = new StringBuilder(rollout.progress());
        if (!busy.isEmpty()) {
            message.append(" Not back yet: ").append(Words.names(busy)).append('.');
        }
        if (!stuck.isEmpty()) {
            message.append(" Not every member can go back. ").append(messagesOf(stuck, " "));
        } else if (busy.isEmpty()) {
            message.append(" Every live member has gone back.");
        }
        return state.ended(rollout, false, message.toString());
    }

    private List<String> at(Step... steps) {
        return answers.entrySet().stream()
                .filter(member -> List.of(steps).contains(member.getValue().step()))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static String late(List<String> members) {
        return Words.names(members) + " did not finish within the stepTimeout of the fleet's settings.";
    }

    /** Members that say the same are named together. */
    private String messagesOf(List<String> members, String separator) {
        Map<String, List<String>> byMessage = members.stream()
                .collect(Collectors.groupingBy(
                        member -> Objects.requireNonNull(answers.get(member)).message(),
                        TreeMap::new,
                        Collectors.toList()));
        return byMessage.entrySet().stream()
                .map(same -> "On " + Words.names(same.getValue()) + ": " + same.getKey())
                .collect(Collectors.joining(separator));
    }
}
