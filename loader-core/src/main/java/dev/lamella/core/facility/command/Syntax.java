package dev.lamella.core.facility.command;

import dev.lamella.api.DataType;
import dev.lamella.core.facility.scope.SecretValues;
import dev.lamella.core.facility.types.Records;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The grammar of a command's arguments, which is that of a record's components. */
public final class Syntax<A extends Record> {
    private static final String END_OF_OPTIONS = "--";

    /** Marks the record of a built-in command whose options may also stand at the very end of the line, after its text. */
    public interface OptionsMayFollow {}

    private final DataType<A> type;
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<Parameter> positional = new ArrayList<>();
    private final Map<String, Parameter> options = new LinkedHashMap<>();

    /** @throws IllegalArgumentException if a component cannot be an argument, or stands where no word could reach it */
    public Syntax(DataType<A> type) {
        this.type = type;
        if (!type.raw().isRecord()) {
            throw new IllegalArgumentException("A command's arguments must be a record, but are " + type + ".");
        }
        Parameter last = null;
        for (DataType.Field component : type.fields()) {
            Parameter parameter = Parameter.of(type, component);
            parameters.add(parameter);
            if (parameter.isOption()) {
                options.put(parameter.option(), parameter);
            } else if (last != null && (last.takesTheRest() || parameter.kind().compareTo(last.kind()) < 0)) {
                throw Parameter.unusable(
                        type,
                        component,
                        "is in the wrong position. Put the required ones first, then each Optional, then one that takes the rest.");
            } else {
                positional.add(parameter);
                last = parameter;
            }
        }
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    /** Makes the record, whose constructor may refuse the values. */
    public A parse(List<Word> args) throws Action.Misuse {
        Reading reading = read(args);
        if (reading.awaited != null) {
            throw new Action.Misuse("needs a value after " + reading.awaited.option() + ".");
        }
        Object[] values = new Object[parameters.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = value(parameters.get(i), reading.valuesOf(parameters.get(i)));
        }
        try {
            return Records.make(type, values);
        } catch (BadInput e) {
            String reason = e.getMessage();

            throw new Action.Misuse("does not accept that: " + reason + (reason.matches(".*[.?!]") ? "" : "."));
        }
    }

    private static Object value(Parameter parameter, List<String> words) throws Action.Misuse {
        if (parameter.kind() == Parameter.Kind.FLAG) {
            return !words.isEmpty();
        }
        List<Object> values = new ArrayList<>();
        for (String word : words) {
            values.add(parameter.convert(word));
        }
        if (parameter.kind() == Parameter.Kind.REQUIRED && values.isEmpty()) {
            String expected = parameter.expected();
            throw new Action.Misuse("needs " + parameter.label() + (expected.isEmpty() ? "" : ", " + expected) + ".");
        }
        return switch (parameter.kind()) {
            case REQUIRED -> values.get(0);
            case REST -> List.copyOf(values);
            default -> values.stream().findFirst();
        };
    }

    /** Assigns the words to the parameters, until the words run out. */
    Reading read(List<Word> args) throws Action.Misuse {
        var reading = new Reading();
        int end = args.size();
        while (optionsMayFollow()
                && end > 0
                && looksLikeOption(args.get(end - 1).text())) {
            end--;
        }
        for (int i = 0; i < args.size(); i++) {
            reading.inText &= i < end;
            reading.take(args.get(i));
        }
        return reading;
    }

    private boolean optionsMayFollow() {
        return OptionsMayFollow.class.isAssignableFrom(type.raw());
    }

    private static boolean looksLikeOption(String word) {
        return word.length() > 2 && word.startsWith("--") && Character.isLetter(word.charAt(2));
    }

    /** The words of each parameter so far. */
    final class Reading {
        private final Map<String, List<Word>> words = new HashMap<>();
        private boolean optionsEnded = options.isEmpty();
        private boolean inText;
        private int position;

        /** The option whose value comes next. */
        private @Nullable Parameter awaited;

        List<String> wordsOf(String component) {
            return Word.texts(words.getOrDefault(component, List.of()));
        }

        List<String> valuesOf(Parameter parameter) {
            List<Word> own = words.getOrDefault(parameter.component(), List.of());
            return parameter.restOfLine() && !own.isEmpty() && !isOneQuotation(own)
                    ? List.of(own.stream()
                            .map(Word::typed)
                            .collect(Collectors.joining())
                            .strip())
                    : Word.texts(own);
        }

        private static boolean isOneQuotation(List<Word> words) {
            String typed = words.get(0).typed().strip();
            return words.size() == 1 && typed.endsWith(typed.substring(0, Math.min(1, typed.length())));
        }

        /** Returns the parameter that would receive the next word, if that word is not an option. */
        @Nullable
        Parameter next() {
            return awaited != null ? awaited : position < positional.size() ? positional.get(position) : null;
        }

        /** The options that may come next. */
        List<String> unusedOptions() {
            return options.values().stream()
                    .filter(option -> !optionsEnded
                            && (!inText || optionsMayFollow())
                            && awaited == null
                            && !words.containsKey(option.component()))
                    .map(Parameter::option)
                    .toList();
        }

        private void take(Word typed) throws Action.Misuse {
            String word = typed.text();
            Parameter next = next();
            boolean isOption = !optionsEnded && !inText && looksLikeOption(word);
            if (awaited != null && isOption) {
                throw new Action.Misuse("needs a value after " + awaited.option() + ".");
            } else if (awaited != null) {
                add(awaited, typed);
                awaited = null;
            } else if (isOption) {
                takeOption(word);
            } else if (next == null) {
                throw new Action.Misuse("got too many words, from " + shown(word) + " on."
                        + (positional.isEmpty() ? "" : " Put a value with spaces in quotes."));
            } else if (!optionsEnded && word.equals(END_OF_OPTIONS) && !words.containsKey(next.component())) {
                // In the middle of a list it is a dash in a sentence.
                optionsEnded = true;
            } else {
                add(next, typed);
                position += next.takesTheRest() ? 0 : 1;
                inText = next.restOfLine();
            }
        }

        private void takeOption(String word) throws Action.Misuse {
            String[] parts = word.split("=", 2);
            Parameter option = options.get(Text.fold(parts[0]));
            if (option == null) {
                String hint = Spelling.didYouMean(parts[0], options.keySet());
                throw new Action.Misuse("has no option " + (hint.isEmpty() ? shown(word) : Text.quote(parts[0])) + "."
                        + (hint.isEmpty() && !positional.isEmpty()
                                ? " If that is a value, put -- before the values."
                                : hint));
            }
            if (option.kind() == Parameter.Kind.FLAG && parts.length == 2) {
                throw new Action.Misuse("takes no value for " + option.option() + ".");
            }
            if (option.kind() == Parameter.Kind.NAMED && words.containsKey(option.component())) {
                throw new Action.Misuse("got " + option.option() + " twice.");
            }
            if (option.kind() == Parameter.Kind.NAMED && parts.length == 1) {
                awaited = option;
            } else {
                String value = parts[parts.length - 1];
                add(option, new Word(value.matches("\".*\"") ? value.substring(1, value.length() - 1) : value, value));
            }
        }

        private void add(Parameter parameter, Word word) {
            words.computeIfAbsent(parameter.component(), unused -> new ArrayList<>())
                    .add(word);
        }

        /** A word that is out of place may be a part of a secret. */
        private String shown(String word) {
            return parameters.stream().anyMatch(Parameter::secret) ? SecretValues.MASK : Text.quote(word);
        }
    }
}
