package dev.lamella.core.operator.console;

import dev.lamella.api.Outcome;
import dev.lamella.api.Reply;
import dev.lamella.core.facility.command.Action;
import dev.lamella.core.facility.command.CommandIndex;
import dev.lamella.core.facility.command.CommandTable;
import dev.lamella.core.facility.command.Syntax;
import dev.lamella.core.facility.command.Word;
import dev.lamella.core.facility.types.Records;
import dev.lamella.core.lifecycle.operation.FileOperations;
import dev.lamella.core.lifecycle.operation.InstallOperations;
import dev.lamella.core.lifecycle.operation.InstallRequest;
import dev.lamella.core.lifecycle.operation.ModOnDisk;
import dev.lamella.core.lifecycle.operation.OperationLog;
import dev.lamella.core.loading.link.StartPreview;
import dev.lamella.core.operator.deploy.Deployer;
import dev.lamella.core.support.home.Home;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.slf4j.event.Level;

/** Runs the commands that also work on a home in which nothing runs. */
public final class OfflineConsole {
    private OfflineConsole() {}

    /** Whether the command changes the home, which must then be locked. */
    public static boolean writes(List<String> words) {
        var writing = EnumSet.of(
                BuiltInCommand.INSTALL, BuiltInCommand.ROLLBACK, BuiltInCommand.REMOVE, BuiltInCommand.APPLY);
        return command(words).filter(writing::contains).isPresent();
    }

    private static Optional<BuiltInCommand> command(List<String> words) {
        return words.stream().findFirst().flatMap(BuiltInCommand::named);
    }

    /** A failure is no warning here, since nothing runs that it could concern. */
    private record Stopped(InstallOperations installs, boolean hasProbation, OperationLog log)
            implements FileOperations {
        @Override
        public Outcome install(InstallRequest request) {
            return installs.install(request, hasProbation ? new InstallOperations.Observer() {} : null, log);
        }

        @Override
        public Outcome rollback(List<String> mods, boolean force, boolean dryRun) {
            return installs.rollback(mods, force, dryRun, log);
        }

        @Override
        public Outcome remove(List<String> mods, boolean cascade, boolean dryRun) {
            return installs.remove(mods, cascade, dryRun, log);
        }

        @Override
        public Outcome inventory(boolean compareFiles, Consumer<ModOnDisk> found) {
            return installs.inventory(compareFiles, found);
        }
    }

    public static Reply run(
            List<String> words,
            Home home,
            Supplier<StartPreview> previews,
            Set<String> builtIns,
            InstallOperations installs,
            Deployer deployer) {
        var stopped = new Stopped(
                installs,
                !home.settings().probation().isZero(),
                new OperationLog("the console of a stopped home", Level.INFO, name -> null));
        var deploy = new DeployCommands(deployer, work -> work.apply(stopped), null);
        return switch (command(words).orElse(BuiltInCommand.HELP)) {
            case LIST ->
                run(words, BuiltInCommand.NoArgs.class, args -> ListCommand.ofStoppedHome(home, previews.get()));
            case GRAPH ->
                run(words, BuiltInCommand.GraphArgs.class, args -> {
                    StartPreview preview = previews.get();
                    return Reply.of(new Graph(preview.statuses(), preview.order(), builtIns).draw(args.format()));
                });
            case INSTALL -> run(words, BuiltInCommand.Install.class, deploy::install);
            case ROLLBACK -> run(words, BuiltInCommand.Rollback.class, deploy::rollback);
            case REMOVE -> run(words, BuiltInCommand.Remove.class, deploy::remove);
            case APPLY -> run(words, BuiltInCommand.Apply.class, deploy::apply);
            case LOCK -> run(words, BuiltInCommand.Lock.class, deploy::lock);
            case VERIFY -> run(words, BuiltInCommand.NoArgs.class, args -> deploy.verify());
            case OUTDATED -> run(words, BuiltInCommand.NoArgs.class, args -> deploy.outdated());
            default ->
                CommandTable.badCommand(
                        "",
                        "Only list, graph, install, rollback, remove, apply, lock, verify and outdated work on a home that is not running.");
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
