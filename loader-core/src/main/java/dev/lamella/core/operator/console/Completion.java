package dev.lamella.core.operator.console;

import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.core.facility.command.CommandTable;
import dev.lamella.core.lifecycle.operation.ModQueries;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Suggests the words that may be typed next at the console. */
final class Completion {
    private Completion() {}

    static List<String> after(List<String> words, CommandTable commands, ModQueries mods) {
        BuiltInCommand command = words.isEmpty()
                ? BuiltInCommand.HELP
                : BuiltInCommand.named(words.get(0)).orElse(null);
        if (command == null) {
            return List.of();
        }
        if (command == BuiltInCommand.HELP) {
            return words.size() > 1
                    ? List.of()
                    : commands.listings().stream()
                            .map(CommandTable.Listing::name)
                            .toList();
        }
        if (words.get(words.size() - 1).equals("--format")) {
            return List.of("dot", "tree");
        }
        Set<String> candidates = new TreeSet<>(Arguments.flagsOf(command).keySet());
        boolean named = words.stream().skip(1).anyMatch(word -> !word.startsWith("--"));
        if (command.parameters.startsWith("MOD") && (!named || command.parameters.startsWith("MOD..."))) {
            mods.statuses().stream()
                    .filter(status -> suits(command, status, mods.isSwitchedOff(status.name())))
                    .forEach(status -> candidates.add(status.name()));
        }
        words.forEach(candidates::remove);
        return List.copyOf(candidates);
    }

    private static boolean suits(BuiltInCommand command, ModStatus mod, boolean switchedOff) {
        boolean loaded = mod.state() == ModState.ENABLED || mod.state() == ModState.DISABLED;
        return switch (command) {
            case LOAD -> !loaded;
            case ENABLE -> mod.state() == ModState.DISABLED || switchedOff;
            case UNLOAD, REACTIVATE, RELOAD, CONFIG -> loaded;
            default -> true;
        };
    }
}
