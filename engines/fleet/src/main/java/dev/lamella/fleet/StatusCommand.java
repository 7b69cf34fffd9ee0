package dev.lamella.fleet;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Shows each member's mods and health, and the roll-out. */
final class StatusCommand {
    private StatusCommand() {}

    static String run(Store store) throws Exception {
        store.prepare();
        FleetState state = store.read().state();
        Rollout rollout = state.rollout();
        List<List<String>> rows = new ArrayList<>(List.of(List.of("MEMBER", "HEALTH", "LOCK FILE", "MODS")));
        List<String> notes = new ArrayList<>();
        SortedMap<String, Report> members = store.members();
        members.forEach((id, report) -> {
            String health = report.problem().isEmpty() ? "healthy" : "unhealthy";
            rows.add(List.of(Words.nameOf(id), health, lockOf(report, state), modsOf(report)));
            if (!report.problem().isEmpty()) {
                notes.add(Words.nameOf(id) + ": " + report.problem());
            }
        });
        if (rollout != null) {
            notes.add(rollout.askedBy() + " has asked for a roll-out. " + rollout.describe());
        } else if (members.values().stream().map(Report::versions).distinct().count() > 1) {
            notes.add("The members do not all have the same mods.");
        }
        if (rollout == null && state.last() != null) {
            notes.add("The last fleet apply: " + state.last().message());
        }
        return (table(rows) + String.join("\n", notes)).strip();
    }

    private static String lockOf(Report report, FleetState state) {
        Report.Step step = state.rollout() == null
                ? Report.Step.WAITING
                : report.answerTo(state.rollout()).step();
        if (step == Report.Step.UPDATING || step == Report.Step.PASSED) {
            return step == Report.Step.PASSED ? "new" : "updating";
        }
        return state.good().isEmpty() ? "none yet" : state.good().equals(report.lock()) ? "last good" : "other";
    }

    private static String modsOf(Report report) {
        return report.versions().entrySet().stream()
                .map(mod -> (mod.getKey() + " " + mod.getValue().strip()).strip())
                .collect(Collectors.joining(", "));
    }

    private static String table(List<List<String>> rows) {
        String format = IntStream.range(0, rows.get(0).size() - 1)
                .mapToObj(column -> "%-"
                        + rows.stream()
                                .mapToInt(row -> row.get(column).length())
                                .max()
                                .orElseThrow() + "s  ")
                .collect(Collectors.joining("", "", "%s"));
        return rows.stream()
                .map(row -> format.formatted(row.toArray()).stripTrailing() + "\n")
                .collect(Collectors.joining());
    }
}
