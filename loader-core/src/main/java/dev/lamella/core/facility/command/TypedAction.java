package dev.lamella.core.facility.command;

import dev.lamella.api.DataType;
import dev.lamella.api.Reply;
import dev.lamella.api.Sender;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A command whose arguments are a record. */
public final class TypedAction<A extends Record> implements Action {
    /** The command's code. */
    public interface Handler<A> {
        Reply run(CommandCaller caller, A arguments) throws Exception;
    }

    /** Supplies the values that Tab offers. {@code typed} returns the words typed so far for any component. */
    public interface Suggester {
        Collection<String> suggest(Sender sender, Function<String, List<String>> typed);
    }

    private final Syntax<A> syntax;
    private final Handler<? super A> handler;
    private final boolean callsMods;
    private final Map<String, Suggester> suggesters = new ConcurrentHashMap<>();
    private final Set<String> fileArguments = new HashSet<>();

    public TypedAction(DataType<A> arguments, boolean callsMods, Handler<? super A> handler) {
        this.syntax = new Syntax<>(arguments);
        this.handler = handler;
        this.callsMods = callsMods;
    }

    public TypedAction<A> suggest(String component, Suggester suggester) {
        List<String> known = new ArrayList<>();
        for (Parameter parameter : parameters()) {
            if (parameter.kind() != Parameter.Kind.FLAG) {
                known.add(parameter.component());
            }
        }
        if (!known.contains(component)) {
            throw new IllegalArgumentException("The command has no argument " + Text.quote(component)
                    + " that takes a value." + Spelling.didYouMean(component, known));
        }
        suggesters.put(component, suggester);
        return this;
    }

    @Override
    public Reply run(CommandCaller caller, List<Word> args) throws Exception {
        return handler.run(caller, syntax.parse(args));
    }

    @Override
    public List<String> secretsIn(List<Word> args) {
        List<Parameter> secret = parameters().stream().filter(Parameter::secret).toList();
        try {
            Syntax<A>.Reading reading = syntax.read(secret.isEmpty() ? List.of() : args);
            return secret.stream()
                    .flatMap(parameter -> reading.valuesOf(parameter).stream())
                    .toList();
        } catch (Misuse unreadable) {
            // The run ends in the same way, before any of the mod's code has a word.
            return List.of();
        }
    }

    @Override
    public List<Parameter> parameters() {
        return syntax.parameters();
    }

    @Override
    public boolean callsMods() {
        return callsMods;
    }

    @Override
    public Collection<String> complete(CommandCaller caller, List<String> args, String begun) {
        int equals = begun.startsWith("--") ? begun.indexOf('=') : -1;
        if (equals > 0) {
            List<String> longer = Stream.concat(args.stream(), Stream.of(begun.substring(0, equals)))
                    .toList();
            return complete(caller, longer, begun.substring(equals + 1)).stream()
                    .map(value -> begun.substring(0, equals + 1) + value)
                    .toList();
        }
        Syntax<A>.Reading reading;
        try {
            reading = syntax.read(Word.of(args));
        } catch (Misuse e) {
            return List.of();
        }
        Parameter next = reading.next();
        List<String> candidates = new ArrayList<>();
        if (next != null) {
            Suggester suggester = suggesters.get(next.component());
            if (suggester != null) {
                candidates.addAll(suggester.suggest(caller.sender(), reading::wordsOf));
            } else {
                // Only the operator may see the names of the server's files.
                candidates.addAll(
                        (next.type().raw() == Path.class || fileArguments.contains(next.component()))
                                        && caller.isTrusted()
                                ? files(begun)
                                : next.values());
            }
            candidates.removeAll(reading.wordsOf(next.component()));
        }
        if (begun.startsWith("-") || next == null || next.kind() != Parameter.Kind.REQUIRED) {
            candidates.addAll(reading.unusedOptions());
        }
        return candidates;
    }

    /** Has text arguments completed as a path is. */
    public TypedAction<A> suggestFiles(String... components) {
        fileArguments.addAll(List.of(components));
        return this;
    }

    private static List<String> files(String begun) {
        String folder = begun.substring(0, begun.lastIndexOf('/') + 1);
        try {
            return FileTrees.list(Path.of(folder)).stream()
                    .map(file -> folder + FileTrees.name(file) + (Files.isDirectory(file) ? "/" : ""))
                    .toList();
        } catch (IOException | InvalidPathException e) {
            return List.of();
        }
    }
}
