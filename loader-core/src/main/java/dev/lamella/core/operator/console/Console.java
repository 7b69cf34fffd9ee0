package dev.lamella.core.operator.console;

import dev.lamella.api.Leak;
import dev.lamella.api.Mods;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.core.facility.command.CommandTable;
import dev.lamella.core.lifecycle.Kernel;
import dev.lamella.core.lifecycle.Operation;
import dev.lamella.core.lifecycle.OperationLog;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Rejection;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Runs the runtime's own commands. */
public final class Console implements CommandTable.Action {
    private final Kernel kernel;

    private Console(Kernel kernel) {
        this.kernel = kernel;
    }

    /** Enters the commands in the kernel's table, before any mod can take their names. */
    public static void register(Kernel kernel) {
        var console = new Console(kernel);
        for (BuiltInCommand command : BuiltInCommand.values()) {
            kernel.facilities().commands.add(kernel.ownScope(), command.word(), command.help, console);
        }
    }

    @Override
    public Reply run(String name, List<String> args, String requester) {
        try {
            BuiltInCommand command = BuiltInCommand.named(name).orElseThrow();
            var arguments = new Arguments(command, args);
            return run(command, arguments, arguments.request(requester));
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

    private Reply run(BuiltInCommand command, Arguments args, OperationLog.Request request) throws BadInput, Rejection {
        boolean cascade = args.has("--cascade");
        return switch (command) {
            case LIST -> ListCommand.of(kernel.registry().statuses(), kernel.site(), new DiskVersions(kernel));
            case SHOW -> Reply.of(new ShowCommand(kernel, args.first()).text());
            case GRAPH ->
                Reply.of(new Graph(
                                kernel.registry().statuses(),
                                kernel.registry().linked().values())
                        .draw(args));
            case LOAD -> operate(request, () -> kernel.loading().load(args.first()));
            case ENABLE -> operate(request, () -> kernel.switching().enable(args.first(), cascade));
            case DISABLE ->
                operate(request, () -> kernel.switching().disable(args.first(), cascade, args.has("--keep")));
            case UNLOAD -> operate(request, () -> kernel.switching().unload(args.first(), cascade));
            case REACTIVATE -> operate(request, () -> kernel.switching().reactivate(args.first(), cascade));
            case RELOAD -> operate(request, () -> kernel.loading().reload(args.words));
            case INSTALL -> install(request, args.files());
            case ROLLBACK -> operate(request, () -> kernel.installs().rollback(args.words));
            case REMOVE -> operate(request, () -> kernel.installs().remove(args.words, cascade));
            case CONFIG ->
                kernel.registry().require(args.first()).settings().command(args.words.subList(1, args.words.size()));
            case WORLD -> Reply.of(WorldCommand.run(kernel.runtimeFor(kernel.ownScope()), args));
            case LEAKS -> leaks();
            case HELP -> Reply.of(HelpCommand.text(kernel.facilities().commands.listings(), args));
            case STOP -> stop();
        };
    }

    private Reply install(OperationLog.Request request, List<Path> files) throws Rejection {
        return operate(request, () -> kernel.installs().install(files));
    }

    private Reply operate(OperationLog.Request request, Operation operation) throws Rejection {
        if (Thread.currentThread() instanceof Mods.NeverWaits) {
            throw new Rejection(
                    "",
                    Code.REFUSED,
                    "A callback cannot wait for an operation, which starts only after the callback has "
                            + "returned. Use mods(), or run the command in a task.");
        }
        return kernel.submit(request, operation).join();
    }

    private Reply leaks() {
        List<Leak> leaks = kernel.modsFor(kernel.ownScope()).leaks();
        String output = leaks.stream().map(Leak::message).collect(Collectors.joining("\n"));
        List<Map<String, String>> data = leaks.stream()
                .map(leak -> new TreeMap<>(Map.of("mod", leak.mod(), "message", leak.message())))
                .collect(Collectors.toList());
        return new Reply(
                List.of(), leaks.isEmpty() ? "No unloaded code is left in memory." : output, Map.of("leaks", data));
    }

    private Reply stop() {
        kernel.beginShutdown();
        return Reply.of("Stopping.");
    }
}
