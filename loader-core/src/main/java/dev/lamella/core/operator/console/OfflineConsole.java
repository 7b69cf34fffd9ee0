package dev.lamella.core.operator.console;

import dev.lamella.api.Reply;
import dev.lamella.core.facility.command.Action;
import dev.lamella.core.facility.command.CommandIndex;
import dev.lamella.core.facility.command.CommandTable;
import dev.lamella.core.facility.command.Syntax;
import dev.lamella.core.facility.command.Word;
import dev.lamella.core.facility.types.Records;
import dev.lamella.core.lifecycle.operation.InstallOperations;
import dev.lamella.core.lifecycle.operation.OperationLog;
import dev.lamella.core.loading.link.StartPreview;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.event.Level;

/** Runs the commands that also work on a home in which nothing runs. */
public final class OfflineConsole {
    private OfflineConsole() {}

    /** Whether the command changes the home, which must then be locked. */
    public static boolean writes(List<String> words) {
        var writing = EnumSet.of(BuiltInCommand.INSTALL, BuiltInCommand.ROLLBACK, BuiltInCommand.REMOVE);
        return !words.isEmpty()
                && BuiltInCommand.named(words.get(0)).filter(writing::contains).isPresent();
    }

    public static Reply run(
            List<String> words,
            Supplier<StartPreview> previews,
            Set<String> builtIns,
            InstallOperations installs,
            boolean hasProbation) {
        BuiltInCommand command =
                words.isEmpty() ? null : BuiltInCommand.named(words.get(0)).orElse(null);
        if (command == null || (command != BuiltInCommand.GRAPH && !writes(words))) {
            return CommandTable.badCommand(
                    "", "Only graph, install, rollback and remove work on a home that is not running.");
        }
        // A failure is no warning here: nothing runs that it could concern.
        var log = new OperationLog("the console of a stopped home", Level.INFO, name -> null);
        InstallOperations.Observer probation = hasProbation ? new InstallOperations.Observer() {} : null;
        return switch (command) {
            case GRAPH ->
                run(words, BuiltInCommand.GraphArgs.class, args -> {
                    StartPreview preview = previews.get();
                    return Reply.of(new Graph(preview.statuses(), preview.order(), builtIns).draw(args.format()));
                });
            case INSTALL ->
                run(
                        words,
                        BuiltInCommand.Install.class,
                        args -> args.wait_()
                                ? CommandTable.badCommand(
                                        "",
                                        "On a stopped home the probation begins at the next start, so there is nothing to wait for.")
                                : ResultText.reply(
                                        command,
                                        installs.install(
                                                BuiltInCommand.all(args.file(), args.more()),
                                                args.force(),
                                                probation,
                                                log)));
            case ROLLBACK ->
                run(
                        words,
                        BuiltInCommand.Rollback.class,
                        args -> ResultText.reply(
                                command,
                                installs.rollback(BuiltInCommand.all(args.mod(), args.more()), args.force(), log)));
            default ->
                run(
                        words,
                        BuiltInCommand.Remove.class,
                        args -> ResultText.reply(
                                command,
                                installs.remove(BuiltInCommand.all(args.mod(), args.more()), args.cascade(), log)));
        };
    }

    private static <A extends Record> Reply run(List<String> words, Class<A> arguments, Function<A, Reply> handler) {
        var syntax = new Syntax<>(Records.describe(arguments));
        try {
            return handler.apply(syntax.parse(Word.of(words.subList(1, words.size()))));
        } catch (Action.Misuse e) {
            var listing = new CommandIndex.Listing(words.get(0), syntax.parameters(), "", "");
            return CommandTable.badCommand("", listing.name() + " " + e.getMessage() + " Usage: " + listing.usage());
        }
    }
}
