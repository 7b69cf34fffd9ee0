package dev.lamella.core.operator.console;

import dev.lamella.api.ModRuntime;
import dev.lamella.api.Mods;
import dev.lamella.api.Reply;
import dev.lamella.api.Version;
import dev.lamella.core.facility.command.CommandTable;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.operation.ModQueries;
import dev.lamella.core.lifecycle.operation.OperationResult;
import dev.lamella.core.lifecycle.operation.Operations;
import dev.lamella.core.lifecycle.operation.Operations.ModOperations;
import dev.lamella.core.loading.link.ModScanner;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Rejection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Runs the lines of a console: the runtime's own commands here, and the mods' through the command table. */
public final class Console implements CommandTable.Action {
    private final CommandTable commands;
    private final Operations operations;
    private final ModQueries mods;
    private final Home home;
    private final ModScanner scanner;
    private final Map<String, Version> builtIns;
    private final Mods api;
    private final ModRuntime runtime;

    public Console(
            CommandTable commands,
            Operations operations,
            ModQueries mods,
            Home home,
            ModScanner scanner,
            Map<String, Version> builtIns,
            Mods api,
            ModRuntime runtime) {
        this.commands = commands;
        this.operations = operations;
        this.mods = mods;
        this.home = home;
        this.scanner = scanner;
        this.builtIns = builtIns;
        this.api = api;
        this.runtime = runtime;
    }

    /** Enters the runtime's commands in the table, before any mod can take their names. */
    public void registerIn(Scope scope) {
        for (BuiltInCommand command : BuiltInCommand.values()) {
            commands.add(scope, command.word(), command.help, this);
        }
    }

    /** Runs a line, and waits for a mod's command only until the time-out. */
    public Reply execute(String line, String requester) {
        return commands.executeBounded(line, requester);
    }

    public List<String> complete(List<String> wordsBefore) {
        return Completion.after(wordsBefore, commands, mods);
    }

    public String withoutSecrets(String line) {
        return SecretLines.mask(line, commands, mods);
    }

    @Override
    public Reply run(String name, List<String> args, String requester) {
        try {
            BuiltInCommand command = BuiltInCommand.named(name).orElseThrow();
            return run(
                    command,
                    new Arguments(command, args),
                    request -> ResultText.reply(command, operations.await(requester, request)));
        } catch (BadInput e) {
            return CommandTable.badCommand("", e.getMessage());
        } catch (Rejection e) {
            return Reply.failed(e.problems());
        }
    }

    /** An operation has time-outs of its own, but these two call listeners directly. */
    @Override
    public boolean callsMods(String name) {
        return name.equals(BuiltInCommand.CONFIG.word()) || name.equals(BuiltInCommand.WORLD.word());
    }

    private Reply run(
            BuiltInCommand command, Arguments args, Function<Function<ModOperations, OperationResult>, Reply> operate)
            throws BadInput, Rejection {
        boolean cascade = args.has("--cascade");
        boolean force = args.has("--force");
        List<Path> files = command == BuiltInCommand.INSTALL ? args.files() : List.of();
        return switch (command) {
            case LIST -> ListCommand.reply(home, mods, new DiskVersions(mods, scanner));
            case SHOW ->
                Reply.of(new ShowCommand(home, mods, builtIns, args.first()).text(new DiskVersions(mods, scanner)));
            case GRAPH -> Reply.of(new Graph(mods.statuses(), mods.loaded().values()).draw(args));
            case LOAD -> operate.apply(on -> on.load(args.first(), force));
            case ENABLE -> operate.apply(on -> on.enable(args.first(), cascade));
            case DISABLE -> operate.apply(on -> on.disable(args.first(), cascade, args.has("--keep")));
            case UNLOAD -> operate.apply(on -> on.unload(args.first(), cascade));
            case REACTIVATE -> operate.apply(on -> on.reactivate(args.first(), cascade));
            case RELOAD -> operate.apply(on -> on.reload(args.words, force));
            case INSTALL -> operate.apply(on -> on.install(files, force));
            case ROLLBACK -> operate.apply(on -> on.rollback(args.words, force));
            case REMOVE -> operate.apply(on -> on.remove(args.words, cascade));
            case CONFIG -> mods.settings(args.first()).command(args.words.subList(1, args.words.size()));
            case WORLD -> Reply.of(WorldCommand.run(runtime, args));
            case LEAKS -> LeaksCommand.reply(api, args.has("--trace"));
            case HELP -> Reply.of(HelpCommand.text(commands.listings(), args));
            case STOP -> {
                runtime.stop();
                yield Reply.of("Stopping.");
            }
        };
    }
}
