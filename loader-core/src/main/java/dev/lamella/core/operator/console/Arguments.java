package dev.lamella.core.operator.console;

import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Parses the arguments of a built-in command, and checks them against its usage. */
final class Arguments {
    private static final Pattern PARAMETER = Pattern.compile("\\[(--[a-z]+)( [^]]+)?]|\\[[^]]+]|\\S+");

    final List<String> words = new ArrayList<>();
    private final Map<String, String> flags = new HashMap<>();

    Arguments(BuiltInCommand command, List<String> args) throws BadInput {

        Map<String, Boolean> known = flagsOf(command);
        for (Iterator<String> rest = args.iterator(); rest.hasNext(); ) {
            String arg = rest.next();
            String[] parts = arg.split("=", 2);
            Boolean takesValue = known.get(Text.fold(parts[0]));
            if (takesValue == null && arg.startsWith("--") && !known.isEmpty()) {
                throw misuse(
                        command, "has no option " + Text.quote(arg) + "." + Spelling.didYouMean(arg, known.keySet()));
            } else if (takesValue == null) {
                words.add(arg);
            } else if (takesValue ? parts.length == 1 && !rest.hasNext() : parts.length == 2) {
                throw misuse(command, (takesValue ? "needs a value after " : "takes no value for ") + parts[0] + ".");
            } else {
                flags.put(Text.fold(parts[0]), takesValue && parts.length == 1 ? rest.next() : parts[parts.length - 1]);
            }
        }
        List<String> positions = PARAMETER
                .matcher(command.parameters)
                .results()
                .filter(match -> match.group(1) == null)
                .map(MatchResult::group)
                .toList();
        long required =
                positions.stream().filter(position -> !position.startsWith("[")).count();
        if (words.size() < required) {
            throw misuse(
                    command, "needs a " + Text.fold(positions.get(words.size())).replace("...", "") + ".");
        }
        if (words.size() > positions.size() && !command.parameters.contains("...")) {
            throw misuse(
                    command, "got too many words." + (positions.isEmpty() ? "" : " Put a name with spaces in quotes."));
        }
    }

    /** The command's flags, each with whether it takes a value. */
    static Map<String, Boolean> flagsOf(BuiltInCommand command) {
        return PARAMETER
                .matcher(command.parameters)
                .results()
                .filter(match -> match.group(1) != null)
                .collect(Collectors.toMap(match -> match.group(1), match -> match.group(2) != null));
    }

    static BadInput misuse(BuiltInCommand command, String complaint) {
        return new BadInput(command.word() + " " + complaint + " Usage: " + command.usage());
    }

    String first() {
        return words.get(0);
    }

    boolean has(String flag) {
        return flags.containsKey(flag);
    }

    String value(String flag, String absent) {
        return flags.getOrDefault(flag, absent);
    }

    /** The words as files, relative to the working folder. */
    List<Path> files() throws BadInput {
        List<Path> files = new ArrayList<>();
        for (String word : words) {
            files.add(FolderNames.resolve(Path.of(""), word));
        }
        return files;
    }
}
