package dev.lamella.runtime.console;

import dev.lamella.api.CommandHandler;
import dev.lamella.api.Commands;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Mods;
import dev.lamella.runtime.log.Levels;
import dev.lamella.runtime.log.Log;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code log [MOD [LEVEL]]}: shows or sets how much a mod logs. */
public record LogCommand(Levels levels, Mods mods) implements CommandHandler {
    static final String NAME = "log";

    public void registerWith(Commands commands) {
        commands.register(NAME, "Shows or sets log levels: log [MOD [LEVEL]]", this);
    }

    @Override
    public String run(List<String> args) {
        if (args.isEmpty()) {
            return Stream.concat(Stream.of(Levels.OTHERS), levels.mods().stream())
                    .map(this::describe)
                    .collect(Collectors.joining("\n"));
        }
        String mod = args.get(0);
        if (args.size() > 2) {
            throw new ModRefusal("Usage: log [MOD [LEVEL]]. Put a name with spaces in quotes.");
        }
        if (!subjects().contains(mod) && !levels.mods().contains(mod)) {
            throw new ModRefusal("There is no mod named " + mod + ". `list` shows the mods, and * stands for all.");
        }
        if (args.size() == 2) {
            String level = args.get(1).toLowerCase(Locale.ROOT);
            if (!Levels.NAMES.contains(level)) {
                throw new ModRefusal(args.get(1) + " is no level. Use one of " + String.join(", ", Levels.NAMES) + ".");
            }
            levels.set(mod, level);
        }
        return describe(mod);
    }

    /** What may follow these arguments. */
    List<String> complete(List<String> args) {
        return args.isEmpty() ? subjects() : args.size() == 1 ? Levels.NAMES : List.of();
    }

    private List<String> subjects() {
        return Stream.concat(
                        Stream.of(Levels.OTHERS, Log.RUNTIME),
                        mods.statuses().stream().map(ModStatus::name))
                .toList();
    }

    private String describe(String mod) {
        return mod + " logs at " + levels.of(mod);
    }
}
