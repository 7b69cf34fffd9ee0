package dev.lamella.core.facility.command;

import dev.lamella.api.CommandHandler;
import dev.lamella.api.CommandRegistration;
import dev.lamella.api.Commands;
import dev.lamella.api.DataRecord;
import dev.lamella.api.DataType;
import dev.lamella.api.Registration;
import dev.lamella.api.Reply;
import dev.lamella.api.Sender;
import dev.lamella.api.TypedCommandHandler;
import dev.lamella.core.facility.scope.ModFailures;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.types.Records;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The {@link Commands} of one mod, or of the host. */
public final class ScopeCommands implements Commands {
    /** Stands at the cursor, so that a word that is not yet begun is a word too. */
    private static final String CURSOR = "_";

    private final CommandTable table;
    private final Scope scope;
    private final String owner;
    private final Locale locale;

    /** {@code owner} leads the long names and the permissions of its commands. */
    public ScopeCommands(CommandTable table, Scope scope, String owner, Locale locale) {
        this.table = table;
        this.scope = scope;
        this.owner = owner;
        this.locale = locale;
    }

    @Override
    public Registration register(String name, String help, CommandHandler handler) {
        Objects.requireNonNull(handler, "handler");
        Action action = (caller, args) -> reply(handler.run(Word.texts(args)));
        return table.add(scope, owner, name, help, () -> action);
    }

    @Override
    public <A extends Record> CommandRegistration register(
            String name, String help, Class<A> arguments, TypedCommandHandler<? super A> handler) {
        return add(name, help, Records.describe(arguments), handler);
    }

    @Override
    public CommandRegistration register(
            String name, String help, DataType<DataRecord> arguments, TypedCommandHandler<? super DataRecord> handler) {
        return add(name, help, arguments, handler);
    }

    private <A extends Record> CommandRegistration add(
            String name, String help, DataType<A> arguments, TypedCommandHandler<? super A> handler) {
        Objects.requireNonNull(handler, "handler");
        var action =
                new TypedAction<A>(arguments, true, (caller, values) -> reply(handler.run(caller.sender(), values)));
        Registration command = table.add(scope, owner, name, help, () -> action);
        table.index().rememberSecrets(name, action.parameters());
        return new CommandRegistration() {
            @Override
            public CommandRegistration suggest(
                    String component, Function<? super Sender, ? extends Collection<String>> values) {
                Objects.requireNonNull(values, "values");
                action.suggest(component, (sender, typed) -> values.apply(sender));
                return this;
            }

            @Override
            public void close() {
                command.close();
            }
        };
    }

    private static Reply reply(@Nullable String output) {
        return Reply.of(Objects.requireNonNullElse(output, ""));
    }

    @Override
    public Reply execute(String line) {
        return table.execute(CommandCaller.trusted(scope.name(), locale, scope.asRequester()), line);
    }

    @Override
    public Reply execute(Sender sender, String line) {
        Objects.requireNonNull(sender, "sender");
        Objects.requireNonNull(line, "line");
        try {
            return table.execute(caller(sender), line);
        } catch (RuntimeException failure) {
            return Reply.failed(List.of(ModFailures.of(scope, "its sender of a command", failure)));
        }
    }

    private CommandCaller caller(Sender sender) {
        return new CommandCaller(sender, Text.quote(sender.name()) + " through " + scope.asRequester());
    }

    @Override
    public List<String> complete(Sender sender, String line) {
        for (String ending : List.of(CURSOR, CURSOR + '"')) {
            try {
                List<String> words = Words.of(line + ending);
                String last = words.get(words.size() - 1);
                return table
                        .complete(
                                caller(sender),
                                words.subList(0, words.size() - 1),
                                last.substring(0, last.lastIndexOf(CURSOR)))
                        .stream()
                        .map(Text::word)
                        .toList();
            } catch (BadInput openQuote) {
                // The next ending closes it.
            }
        }
        return List.of();
    }
}
