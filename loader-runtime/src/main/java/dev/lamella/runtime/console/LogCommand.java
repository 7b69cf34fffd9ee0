package dev.lamella.runtime.console;

import dev.lamella.api.Commands;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Mods;
import dev.lamella.api.Sender;
import dev.lamella.api.TypedCommandHandler;
import dev.lamella.runtime.log.Levels;
import dev.lamella.runtime.log.Log;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code log [MOD] [LEVEL]}: shows or sets how much a mod logs. */
public record LogCommand(Levels levels, Mods mods)
        implements TypedCommandHandler<LogCommand.Arguments>, Function<Sender, List<String>> {
    /** How much is logged. */
    public enum Level {
        TRACE,
        DEBUG,
        INFO,
        WARN,
        ERROR,
        OFF
    }

    /** The command's arguments. */
    public record Arguments(Optional<String> mod, Optional<Level> level) {}

    public void registerWith(Commands commands) {
        commands.register("log", "Shows or sets log levels", Arguments.class, this)
                .suggest("mod", this);
    }

    @Override
    public String run(Sender sender, Arguments arguments) {
        String mod = arguments.mod().orElse(null);
        if (mod == null) {
            return Stream.concat(Stream.of(Levels.OTHERS), levels.mods().stream())
                    .map(this::describe)
                    .collect(Collectors.joining("\n"));
        }
        if (!apply(sender).contains(mod) && !levels.mods().contains(mod)) {
            throw new ModRefusal("There is no mod named " + mod + ". `list` shows the mods, and * stands for all.");
        }
        arguments.level().ifPresent(level -> levels.set(mod, level.name().toLowerCase(Locale.ROOT)));
        return describe(mod);
    }

    /** The names that have a level. */
    @Override
    public List<String> apply(Sender sender) {
        return Stream.concat(
                        Stream.of(Levels.OTHERS, Log.RUNTIME),
                        mods.statuses().stream().map(ModStatus::name))
                .toList();
    }

    private String describe(String mod) {
        return mod + " logs at " + levels.of(mod);
    }
}
