package dev.lamella.core.operator.console;

import dev.lamella.api.Reply;
import dev.lamella.core.facility.command.Action;
import dev.lamella.core.facility.command.CommandCaller;
import dev.lamella.core.facility.command.CommandTable;
import dev.lamella.core.facility.command.Progress;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.operation.ModQueries;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs, completes and echoes the lines of a console, whose sender has every permission. */
public final class Console {
    private static final String NAME = "console";

    private final Map<BuiltInCommand, Action> builtIns = new ConcurrentHashMap<>();
    private final CommandTable commands;
    private final ModQueries mods;
    private final Locale locale;

    public Console(CommandTable commands, ModQueries mods, Locale locale) {
        this.commands = commands;
        this.mods = mods;
        this.locale = locale;
    }

    /** Enters the runtime's commands in the table. Each gets its code at its first use, so a start pays for none. */
    public void addBuiltIns(Scope scope, Supplier<BuiltInActions> actions) {
        for (BuiltInCommand command : BuiltInCommand.values()) {
            commands.add(
                    scope,
                    scope.name(),
                    command.word(),
                    command.help,
                    () -> builtIns.computeIfAbsent(
                            command, unused -> actions.get().declare(command)));
        }
    }

    /** Runs a line, and waits for a mod's command only until that has been silent for the time-out. */
    public Reply execute(String line, String requester, Consumer<String> listener) {
        try (var progress = new Progress(listener)) {
            return commands.execute(CommandCaller.trusted(NAME, locale, requester, progress), line, progress);
        }
    }

    public List<String> complete(List<String> wordsBefore, String begun) {
        return commands.completeBounded(CommandCaller.trusted(NAME, locale, NAME), List.copyOf(wordsBefore), begun);
    }

    public String withoutSecrets(String line) {
        return SecretLines.mask(line, commands.index(), mods);
    }
}
