package dev.lamella.core.operator.console;

import dev.lamella.api.ModChange;
import dev.lamella.api.ModChange.State;
import dev.lamella.api.ModChange.State.Kind;
import dev.lamella.api.Outcome;
import dev.lamella.api.Reply;
import dev.lamella.api.Version;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Turns the result of an operation into the console's reply. */
final class ResultText {
    private ResultText() {}

    static Reply reply(BuiltInCommand command, Outcome result) {
        if (!result.problems().isEmpty()) {
            return Reply.failed(result.problems());
        }
        List<String> sentences = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        Map<Kind, List<State>> states = new LinkedHashMap<>();
        for (ModChange change : result.changes()) {
            if (change instanceof State state) {
                states.computeIfAbsent(sentenceOf(state.kind(), command), kind -> new ArrayList<>())
                        .add(state);
            } else if (change instanceof ModChange.Files files) {
                sentences.add(sentence(files));
                files.kept().forEach((file, kept) -> notes.add("Your " + file + " is kept as " + kept + "."));
                files.edits().forEach(file -> notes.add("Your " + file + " stays as it is."));
            } else {
                notes.add(((ModChange.Warning) change).message());
            }
        }
        states.forEach((kind, changes) -> sentences.add(sentence(kind, changes, command)));
        notes.add(0, String.join(" ", sentences));
        return Reply.of(String.join("\n", notes));
    }

    /** The mods that a reload starts share one sentence. */
    private static Kind sentenceOf(Kind kind, BuiltInCommand command) {
        return kind == Kind.RESTARTED || (kind == Kind.LOADED && command == BuiltInCommand.RELOAD)
                ? Kind.RELOADED
                : kind;
    }

    private static String sentence(Kind kind, List<State> changes, BuiltInCommand command) {
        String mods = Text.list(changes.stream().map(State::mod).toList());
        Function<String, String> each = text -> changes.stream()
                .map(change -> change.mod() + text.replace("MOD", Text.word(change.mod())))
                .collect(Collectors.joining(" "));
        return switch (kind) {
            case LOADED -> "Loaded " + mods + ".";
            case RELOADED, RESTARTED ->
                "Reloaded " + (command == BuiltInCommand.RELOAD ? reloaded(changes) : mods) + ".";
            case ENABLED -> "Enabled " + mods + ".";
            case DISABLED -> "Disabled " + mods + ".";
            case REACTIVATED -> "Reactivated " + mods + ".";
            case UNLOADED -> "Unloaded " + mods + ".";
            case UNCHANGED ->
                mods
                        + (changes.size() == 1 ? " is" : " are")
                        + switch (command) {
                            case LOAD -> " already loaded.";
                            case DISABLE -> " already disabled.";
                            case UNLOAD -> " not loaded.";
                            default -> " already enabled.";
                        };
            case SWITCHED_OFF -> each.apply(" will not load at later starts, until: enable MOD");
            case SWITCHED_ON -> each.apply(" is switched on for the next start.");
            case STILL_DISABLED -> each.apply(" stays disabled, until: enable MOD");
            case STILL_SWITCHED_OFF -> each.apply(" stays switched off, until: enable MOD");
            case AWAITS_RESTART -> each.apply(" is a preload mod, so this takes effect at the next start.");
        };
    }

    private static String reloaded(List<State> changes) {
        List<String> asked = changes.stream()
                .filter(change -> change.kind() == Kind.RELOADED)
                .map(change -> Text.title(change.mod(), change.version()))
                .toList();
        List<String> others = changes.stream()
                .filter(change -> change.kind() != Kind.RELOADED)
                .map(State::mod)
                .toList();
        return Text.list(asked) + (others.isEmpty() ? "" : ", with " + Text.list(others));
    }

    private static String sentence(ModChange.Files change) {
        String from = Objects.requireNonNullElse(change.previous(), "");
        String to = change.version();
        String versions = (from.isEmpty() ? "" : " from " + from) + (to.isEmpty() ? "" : " to " + to);
        String place = ", in " + change.place() + ".";
        String left = change.place().isEmpty() ? "" : " Your files stay in " + change.place() + ".";
        return switch (change.action()) {
            case REMOVED -> "Removed " + Text.title(change.mod(), from) + "." + left;
            case UNLINKED ->
                "Removed " + Text.title(change.mod(), from) + ". It was a link, and what that led to is untouched."
                        + left;
            case ROLLED_BACK -> "Rolled " + change.mod() + " back" + versions + place;
            case INSTALLED -> {
                if (from.isEmpty() || to.isEmpty()) {
                    String over =
                            change.previous() == null ? "" : " over " + (from.isEmpty() ? "what was there" : from);
                    yield "Installed " + Text.title(change.mod(), to) + over + place;
                }
                int order = Version.parse(to).compareTo(Version.parse(from));
                yield (order == 0
                                ? "Reinstalled " + Text.title(change.mod(), to)
                                : (order > 0 ? "Updated " : "Downgraded ") + change.mod() + versions)
                        + place;
            }
        };
    }
}
