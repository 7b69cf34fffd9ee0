package dev.lamella.core.operator.console;

import dev.lamella.api.ModChange;
import dev.lamella.api.ModChange.State;
import dev.lamella.api.Outcome;
import dev.lamella.api.Reply;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The reply of a command that changes the mods' files, or that would. */
final class ChangeText {
    private ChangeText() {}

    static Reply reply(BuiltInCommand command, Outcome result, boolean dryRun) {
        if (!result.problems().isEmpty()) {
            return Reply.failed(result.problems());
        }
        List<ModChange> made =
                result.changes().stream().filter(change -> !isUnchanged(change)).toList();
        List<String> same = result.changes().stream()
                .filter(ChangeText::isUnchanged)
                .map(change -> Text.title(change.mod(), ((State) change).version()))
                .toList();
        List<String> lines = new ArrayList<>();
        if (command == BuiltInCommand.APPLY && made.stream().allMatch(ModChange.Warning.class::isInstance)) {
            lines.add("Nothing to do: the home has the " + DeployCommands.count(same.size()) + " of the lock file.");
        } else if (command != BuiltInCommand.APPLY && !same.isEmpty()) {
            lines.add(Text.list(same) + (same.size() == 1 ? " is" : " are") + " installed already.");
        }
        if (dryRun) {
            made.forEach(change -> lines.addAll(preview(change)));
            lines.add("This was a dry run, so nothing has changed.");
        } else {
            lines.add(ResultText.reply(command, new Outcome(made, List.of()))
                    .output()
                    .strip());
        }
        return new Reply(
                List.of(),
                String.join("\n", lines).strip(),
                Map.of(
                        "changes",
                        result.changes().stream().flatMap(ChangeText::data).toList()));
    }

    static boolean isUnchanged(ModChange change) {
        return change instanceof State state && state.kind() == State.Kind.UNCHANGED;
    }

    private static Stream<Map<String, String>> data(ModChange change) {
        if (change instanceof State state) {
            return Stream.of(data(state.mod(), state.kind(), state.version()));
        }
        return change instanceof ModChange.Files files
                ? Stream.of(data(files.mod(), files.action(), files.version()))
                : Stream.empty();
    }

    private static Map<String, String> data(String mod, Enum<?> change, String version) {
        return new TreeMap<>(
                Map.of("mod", mod, "change", Text.fold(change.name()).replace('_', '-'), "version", version));
    }

    private static List<String> preview(ModChange change) {
        if (change instanceof ModChange.Warning warning) {
            return List.of(warning.message());
        } else if (change instanceof State state) {
            return List.of("It would "
                    + switch (state.kind()) {
                        case LOADED -> "load " + state.mod();
                        case UNLOADED -> "unload " + state.mod();
                        case STILL_DISABLED, STILL_SWITCHED_OFF -> "not enable " + state.mod();
                        case AWAITS_RESTART -> "leave " + state.mod() + " to the next start";
                        default -> "restart " + state.mod();
                    }
                    + ".");
        }
        var files = (ModChange.Files) change;
        String old = Text.title(files.mod(), Objects.requireNonNullElse(files.previous(), ""));
        String next = Text.title(files.mod(), files.version());
        List<String> lines = new ArrayList<>();
        lines.add("It would "
                + switch (files.action()) {
                    case REMOVED, UNLINKED -> "remove " + old;
                    case INSTALLED, ROLLED_BACK ->
                        files.previous() == null ? "install " + next : "replace " + old + " with " + next;
                }
                + ".");
        files.kept().forEach((file, kept) -> lines.add("It would keep your " + file + " as " + kept + "."));
        return lines;
    }
}
