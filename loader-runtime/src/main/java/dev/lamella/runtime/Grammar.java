package dev.lamella.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.Lamella;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.UnmatchedArgumentException;

/** Hands {@link Subcommand} and {@link Option} to picocli, which parses, explains mistakes and writes the help. */
final class Grammar {
    private Grammar() {}

    /**
     * Parses a command line, or prints the help or the version that it asks for and returns nothing.
     *
     * @throws UsageException if it is wrong
     */
    static Optional<Invocation> parse(PrintStream out, boolean colour, String... args) {
        CommandLine lamella = commandLine();
        try {
            ParseResult result = lamella.parseArgs(SendArguments.separate(args));
            lamella.setOut(new PrintWriter(out, true, UTF_8));
            lamella.setColorScheme(CommandLine.Help.defaultColorScheme(colour ? Ansi.ON : Ansi.OFF));
            if (CommandLine.printHelpIfRequested(result)) {
                return Optional.empty();
            }
            if (!result.hasSubcommand()) {
                throw new UsageException("Say what to do.\n" + lamella.getUsageMessage(Ansi.OFF));
            }
            return Optional.of(invocation(result.subcommand()));
        } catch (ParameterException e) {
            String mistake = e instanceof UnmatchedArgumentException unmatched && !unmatched.isUnknownOption()
                    ? "\"" + unmatched.getUnmatched().get(0) + "\" was not expected here"
                    : e.getMessage();
            String suggestion = e instanceof UnmatchedArgumentException unmatched
                            && !unmatched.getSuggestions().isEmpty()
                    ? " Did you mean " + unmatched.getSuggestions().get(0) + "?"
                    : "";
            throw new UsageException(mistake + "." + suggestion + "\nSee: "
                    + e.getCommandLine().getCommandSpec().qualifiedName() + " --help");
        }
    }

    private static CommandLine commandLine() {
        CommandSpec lamella = command("lamella", "Runs mods, and replaces them while they run.");
        for (Subcommand subcommand : Subcommand.values()) {
            lamella.addSubcommand(subcommand.word(), spec(subcommand));
        }
        return new CommandLine(lamella).setExpandAtFiles(false).setInterpolateVariables(false);
    }

    private static CommandSpec spec(Subcommand subcommand) {
        CommandSpec spec = command(subcommand.word(), subcommand.help);
        for (Option option : subcommand.options) {
            OptionSpec.Builder builder = OptionSpec.builder(option.flag).description(option.help);
            if (option.takesValue()) {
                builder.paramLabel(option.valueLabel).type(option.repeats() ? String[].class : String.class);
            }
            spec.addOption(builder.build());
        }
        boolean several = subcommand.takesSeveralOperands();
        if (!subcommand.operandLabel.isEmpty()) {
            spec.addPositional(PositionalParamSpec.builder()
                    .paramLabel(subcommand.operandLabel)
                    .description(subcommand.operandHelp)
                    .type(several ? String[].class : String.class)
                    .index(several ? "0..*" : "0")
                    .arity(several ? "1..*" : "1")
                    .required(true)
                    .build());
        }
        return spec;
    }

    private static CommandSpec command(String name, String help) {
        CommandSpec spec = CommandSpec.create().name(name).version("Lamella " + Lamella.version());
        spec.addOption(OptionSpec.builder("-h", "--help")
                .usageHelp(true)
                .description("Show this help.")
                .build());
        spec.addOption(OptionSpec.builder("-V", "--version")
                .versionHelp(true)
                .description("Show the version.")
                .build());
        spec.usageMessage().description(help).sortOptions(false).sortSynopsis(false);
        spec.parser().separator("=").posixClusteredShortOptionsAllowed(false);
        return spec;
    }

    private static Invocation invocation(ParseResult result) {
        Subcommand subcommand = Subcommand.valueOf(result.commandSpec().name().toUpperCase(Locale.ROOT));
        var options = new HashMap<Option, List<String>>();
        for (Option option : subcommand.options) {
            OptionSpec matched = result.matchedOption(option.flag);
            if (matched != null && option.takesValue()) {
                options.put(option, matched.stringValues());
            } else if (matched != null && matched.<Boolean>getValue()) {
                options.put(option, List.of());
            }
        }
        List<String> operands =
                result.hasMatchedPositional(0) ? result.matchedPositional(0).stringValues() : List.of();
        return new Invocation(subcommand, options, operands);
    }
}
