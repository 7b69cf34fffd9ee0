package dev.lamella.runtime;

import dev.lamella.api.Platform;
import dev.lamella.api.World;
import dev.lamella.core.Lamella;
import dev.lamella.core.LamellaBuilder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A parsed command line.
 *
 * @param options the options that were given, with their values
 */
record Invocation(Subcommand subcommand, Map<Option, List<String>> options, List<String> operands) {
    /**
     * Reads {@code run} with its options spelled out in the ordinary way, since loading picocli takes as long as
     * starting a hundred mods. Anything else, every mistake included, is left to {@link Grammar}.
     */
    static Optional<Invocation> ofPlainRun(String... args) {
        if (args.length == 0 || !args[0].equals(Subcommand.RUN.word())) {
            return Optional.empty();
        }
        var options = new HashMap<Option, List<String>>();
        for (int next = 1; next < args.length; ) {
            Option option = runOption(args[next++]);
            if (option == null || (options.containsKey(option) && !option.repeats())) {
                return Optional.empty();
            }
            var values = new ArrayList<>(options.getOrDefault(option, List.of()));
            if (option.takesValue()) {
                if (next == args.length || args[next].startsWith("-")) {
                    return Optional.empty();
                }
                values.add(args[next++]);
            }
            options.put(option, values);
        }
        return Optional.of(new Invocation(Subcommand.RUN, options, List.of()));
    }

    private static @Nullable Option runOption(String flag) {
        for (Option option : Subcommand.RUN.options) {
            if (option.flag.equals(flag)) {
                return option;
            }
        }
        return null;
    }

    boolean has(Option option) {
        return options.containsKey(option);
    }

    Path home() {
        return (has(Option.DEV) && !has(Option.HOME)
                        ? Path.of(value(Option.DEV, "")).resolve("run")
                        : Path.of(value(Option.HOME, "")))
                .toAbsolutePath();
    }

    /** The option's value in lower case, which must be one of the choices. The first is the default. */
    String choice(Option option, String... choices) {
        String given = value(option, choices[0]);
        String choice = given.toLowerCase(Locale.ROOT);
        if (!List.of(choices).contains(choice)) {
            throw new UsageException(
                    option.flag + " is \"" + given + "\", but must be one of " + String.join(", ", choices) + ".");
        }
        return choice;
    }

    /** A runtime as the options describe it. */
    LamellaBuilder builder() {
        LamellaBuilder builder = Lamella.at(home()).repositories(new BundledRepositories());
        if (has(Option.PLATFORM)) {
            String platform = choice(Option.PLATFORM, "server", "client", "universal");
            builder = builder.platform(Platform.valueOf(platform.toUpperCase(Locale.ROOT)));
        }
        if (has(Option.WORLD)) {
            builder = builder.world(new World.Local(value(Option.WORLD, "")));
        }
        for (String setting : options.getOrDefault(Option.SET, List.of())) {
            int equals = setting.indexOf('=');
            if (equals < 1) {
                throw new UsageException("--set takes KEY=VALUE, but was given \"" + setting + "\".");
            }
            builder = builder.option(setting.substring(0, equals), setting.substring(equals + 1));
        }
        for (String project : options.getOrDefault(Option.DEV, List.of())) {
            builder = builder.develop(Path.of(project));
        }
        if (has(Option.LOCK_FILE)) {
            builder = builder.follow(Path.of(value(Option.LOCK_FILE, "")), has(Option.PRUNE));
        } else if (has(Option.PRUNE) && subcommand == Subcommand.RUN) {
            throw new UsageException("--prune needs a lock file. Name one with --lock.");
        }
        return has(Option.WATCH) ? builder.watch() : builder;
    }

    private String value(Option option, String otherwise) {
        return options.getOrDefault(option, List.of(otherwise)).get(0);
    }
}
