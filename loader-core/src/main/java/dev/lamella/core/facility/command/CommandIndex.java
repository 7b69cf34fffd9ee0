package dev.lamella.core.facility.command;

import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells a sender about the commands that it may run, and about no others. */
public final class CommandIndex {
    /**
     * A command as {@code help} lists it.
     *
     * @param name the shortest way to type it
     * @param mod empty unless a mod has registered it
     */
    public record Listing(String name, List<Parameter> parameters, String help, String mod) {
        public String usage() {
            return Stream.concat(Stream.of(name), parameters.stream().map(Parameter::usage))
                    .collect(Collectors.joining(" "));
        }
    }

    private final CommandNames names;

    /**
     * The first words of the commands that have had a secret argument. People also type these commands while the mod is
     * not running.
     */
    private final Set<String> withSecrets = ConcurrentHashMap.newKeySet();

    CommandIndex(CommandNames names) {
        this.names = names;
    }

    /** The commands that work now, by name, and whose names begin with these words. */
    public List<Listing> listings(CommandCaller caller, List<String> words) {
        return usable(caller, words).stream()
                .map(this::listing)
                .sorted(Comparator.comparing(Listing::name))
                .toList();
    }

    Listing listing(Command command) {
        return new Listing(
                names.typedName(command),
                command.action().parameters(),
                command.help,
                command.scope().isMod() ? command.owner : "");
    }

    private List<Command> usable(CommandCaller caller, List<String> words) {
        return (words.isEmpty() ? names.all() : names.beginningWith(words.get(0)))
                .stream()
                        .filter(command -> command.words.size() >= words.size() && command.agreesWith(words))
                        .filter(command -> command.isAvailable() && command.isAllowed(caller))
                        .toList();
    }

    /** The words of names that may follow these. A long name is offered once its colon is typed, or if it is the only one. */
    public List<String> nextWords(CommandCaller caller, List<String> words, String begun) {
        return usable(caller, words).stream()
                .filter(command -> command.words.size() > words.size())
                .map(command -> (words.isEmpty() && (begun.contains(":") || names.rivalOf(command) != null)
                                ? command.owner + ":"
                                : "")
                        + command.name.split(" ", -1)[words.size()])
                .distinct()
                .toList();
    }

    /** Why these words name no command. */
    public BadInput unknown(CommandCaller caller, List<String> words) {
        int known = 0;
        while (known < words.size()
                && !nextWords(caller, words.subList(0, known + 1), "").isEmpty()) {
            known++;
        }
        List<String> group = words.subList(0, known);
        String word = known < words.size() ? words.get(known) : "";
        List<String> choices = nextWords(caller, group, word).stream().sorted().toList();
        String hint = Spelling.didYouMean(word, choices);
        if (known == 0) {
            return new BadInput("There is no command " + Text.quote(word) + "." + hint
                    + (choices.contains("help") ? " Type help for a list." : ""));
        }
        return new BadInput(Text.words(group)
                + (choices.size() == 1 ? " needs " : " needs one of ")
                + String.join(", ", choices)
                + (known == words.size() ? "." : ", but got " + Text.quote(word) + "." + hint)
                + usage(listings(caller, group)));
    }

    /** The usage of a command, and of those whose names begin with its own. */
    String usage(CommandCaller caller, List<String> name) {
        return usage(listings(caller, name));
    }

    private static String usage(List<Listing> listings) {
        return listings.isEmpty()
                ? ""
                : listings.stream().map(Listing::usage).collect(Collectors.joining(" | ", " Usage: ", ""));
    }

    /** How many of the words are a command's name, or the start of one; 0 if the first is unknown. */
    public int nameLength(List<String> words) {
        Command command = names.find(words);
        return command != null
                ? command.words.size()
                : names.beginningWith(words.get(0)).isEmpty() ? 0 : 1;
    }

    void rememberSecrets(String name, List<Parameter> parameters) {
        for (Parameter parameter : parameters) {
            if (parameter.secret()) {
                withSecrets.add(Text.fold(name.split(" ", 2)[0]));
            }
        }
    }

    /** Whether the words are, or with a typo might be, for a command that has a secret argument. */
    public boolean takesSecret(List<String> words) {
        Command found = names.find(words);
        String first = Text.fold(words.get(0).replaceFirst("^/|^[^:]*:", ""));
        if (found == null
                && (withSecrets.contains(first)
                        || !Spelling.didYouMean(first, withSecrets).isEmpty())) {
            return true;
        }
        return names.beginningWith(words.get(0)).stream()
                .filter(command ->
                        found != null && command.words.size() >= found.words.size() && command.agreesWith(found.words))
                .flatMap(command -> command.action().parameters().stream())
                .anyMatch(Parameter::secret);
    }
}
