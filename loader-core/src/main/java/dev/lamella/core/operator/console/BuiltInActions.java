package dev.lamella.core.operator.console;

import static dev.lamella.core.operator.console.BuiltInCommand.all;

import dev.lamella.api.ModRuntime;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Mods;
import dev.lamella.api.Outcome;
import dev.lamella.api.Reply;
import dev.lamella.api.Version;
import dev.lamella.core.facility.command.Action;
import dev.lamella.core.facility.command.CommandCaller;
import dev.lamella.core.facility.command.CommandTable;
import dev.lamella.core.facility.command.TypedAction;
import dev.lamella.core.facility.types.Records;
import dev.lamella.core.lifecycle.operation.ModQueries;
import dev.lamella.core.lifecycle.operation.Operations;
import dev.lamella.core.lifecycle.operation.Operations.OperationRunner;
import dev.lamella.core.loading.link.ModScanner;
import dev.lamella.core.operator.console.BuiltInCommand.Cascading;
import dev.lamella.core.operator.console.BuiltInCommand.ConfigArgs;
import dev.lamella.core.operator.console.BuiltInCommand.Disable;
import dev.lamella.core.operator.console.BuiltInCommand.GraphArgs;
import dev.lamella.core.operator.console.BuiltInCommand.Help;
import dev.lamella.core.operator.console.BuiltInCommand.Install;
import dev.lamella.core.operator.console.BuiltInCommand.Leaks;
import dev.lamella.core.operator.console.BuiltInCommand.Load;
import dev.lamella.core.operator.console.BuiltInCommand.NoArgs;
import dev.lamella.core.operator.console.BuiltInCommand.Reactivate;
import dev.lamella.core.operator.console.BuiltInCommand.Reload;
import dev.lamella.core.operator.console.BuiltInCommand.Remove;
import dev.lamella.core.operator.console.BuiltInCommand.Rollback;
import dev.lamella.core.operator.console.BuiltInCommand.Show;
import dev.lamella.core.operator.console.BuiltInCommand.Top;
import dev.lamella.core.operator.console.BuiltInCommand.WorldArgs;
import dev.lamella.core.operator.deploy.Deployer;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Rejection;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Gives each built-in command its code and its suggestions. */
public final class BuiltInActions {
    private final CommandTable commands;
    private final Operations operations;
    private final ModQueries mods;
    private final Home home;
    private final ModScanner scanner;
    private final Map<String, Version> builtIns;
    private final Deployer deployer;
    private final Mods api;
    private final ModRuntime runtime;

    public BuiltInActions(
            CommandTable commands,
            Operations operations,
            ModQueries mods,
            Home home,
            ModScanner scanner,
            Map<String, Version> builtIns,
            Deployer deployer,
            Mods api,
            ModRuntime runtime) {
        this.commands = commands;
        this.operations = operations;
        this.mods = mods;
        this.home = home;
        this.scanner = scanner;
        this.builtIns = builtIns;
        this.deployer = deployer;
        this.api = api;
        this.runtime = runtime;
    }

    Action declare(BuiltInCommand command) {
        TypedAction.Suggester any = mods(mod -> true);
        TypedAction.Suggester loaded = mods(BuiltInActions::isLoaded);
        return switch (command) {
            case LIST ->
                query(
                        NoArgs.class,
                        (caller, args) -> ListCommand.reply(home, mods, operations, new DiskVersions(mods, scanner)));
            case SHOW ->
                query(
                                Show.class,
                                (caller, args) -> Reply.of(new ShowCommand(home, mods, operations, builtIns, args.mod())
                                        .text(new DiskVersions(mods, scanner))))
                        .suggest("mod", any);
            case GRAPH ->
                query(
                        GraphArgs.class,
                        (caller, args) -> Reply.of(
                                new Graph(mods.statuses(), mods.loaded().values(), builtIns.keySet())
                                        .draw(args.format())));
            case LOAD ->
                onMods(
                        operation(
                                command, Load.class, (on, args) -> on.load(all(args.mod(), args.more()), args.force())),
                        mods(mod -> !isLoaded(mod)));
            case ENABLE ->
                onMods(
                        operation(
                                command,
                                Cascading.class,
                                (on, args) -> on.enable(all(args.mod(), args.more()), args.cascade())),
                        mods(mod -> mod.state() == ModState.DISABLED || mods.isSwitchedOff(mod.name())));
            case DISABLE ->
                onMods(
                        operation(
                                command,
                                Disable.class,
                                (on, args) -> on.disable(all(args.mod(), args.more()), args.cascade(), args.keep())),
                        any);
            case UNLOAD ->
                onMods(
                        operation(
                                command,
                                Cascading.class,
                                (on, args) -> on.unload(all(args.mod(), args.more()), args.cascade())),
                        loaded);
            case REACTIVATE ->
                operation(command, Reactivate.class, (on, args) -> on.reactivate(args.mod(), args.cascade()))
                        .suggest("mod", loaded);
            case RELOAD ->
                onMods(
                        operation(
                                command,
                                Reload.class,
                                (on, args) -> on.reload(all(args.mod(), args.more()), args.force())),
                        loaded);
            case INSTALL ->
                query(Install.class, (caller, args) -> deploy(caller).install(args))
                        .suggestFiles("source", "more");
            case ROLLBACK ->
                onMods(query(Rollback.class, (caller, args) -> deploy(caller).rollback(args)), any);
            case REMOVE ->
                onMods(query(Remove.class, (caller, args) -> deploy(caller).remove(args)), any);
            case OUTDATED ->
                query(NoArgs.class, (caller, args) -> deploy(caller).outdated());
            case VERIFY -> query(NoArgs.class, (caller, args) -> deploy(caller).verify());
            case LOCK ->
                query(
                        BuiltInCommand.Lock.class,
                        (caller, args) -> deploy(caller).lock(args));
            case APPLY ->
                query(
                        BuiltInCommand.Apply.class,
                        (caller, args) -> deploy(caller).apply(args));
            case CONFIG ->
                callingMods(ConfigArgs.class, (caller, args) -> ConfigCommand.reply(mods, args))
                        .suggest("mod", loaded)
                        .suggest(
                                "key",
                                (sender, typed) -> ConfigCommand.keys(
                                        mods, typed.apply("mod").get(0)))
                        .suggest(
                                "value",
                                (sender, typed) -> typed.apply("value").isEmpty()
                                        ? ConfigCommand.values(
                                                mods,
                                                typed.apply("mod").get(0),
                                                typed.apply("key").get(0))
                                        : List.of());
            case WORLD -> callingMods(WorldArgs.class, (caller, args) -> Reply.of(WorldCommand.run(runtime, args)));
            case HEALTH -> query(NoArgs.class, (caller, args) -> HealthCommand.reply(api.health()));
            case TOP ->
                query(
                        Top.class,
                        (caller, args) -> TopCommand.reply(api, args.seconds().orElse(2)));
            case LEAKS -> query(Leaks.class, (caller, args) -> LeaksCommand.reply(api, args.trace()));
            case HELP ->
                query(
                                Help.class,
                                (caller, args) -> Reply.of(HelpCommand.text(commands.index(), caller, args.command())))
                        .suggest(
                                "command",
                                (sender, typed) -> commands.index()
                                        .nextWords(new CommandCaller(sender, ""), typed.apply("command"), ""));
            case STOP ->
                query(NoArgs.class, (caller, args) -> {
                    runtime.stop();
                    return Reply.of("Stopping.");
                });
        };
    }

    private DeployCommands deploy(CommandCaller caller) {
        return DeployCommands.of(deployer, operations, caller.requester());
    }

    private static Action onMods(TypedAction<?> operation, TypedAction.Suggester mods) {
        return operation.suggest("mod", mods).suggest("more", mods);
    }

    /** An operation has time-outs of its own. */
    private <A extends Record> TypedAction<A> operation(
            BuiltInCommand command, Class<A> arguments, BiFunction<OperationRunner, A, Outcome> request) {
        return query(
                arguments,
                (caller, args) ->
                        ResultText.reply(command, operations.await(caller.requester(), on -> request.apply(on, args))));
    }

    private static <A extends Record> TypedAction<A> query(Class<A> arguments, TypedAction.Handler<A> handler) {
        return new TypedAction<>(Records.describe(arguments), false, wordingRefusals(handler));
    }

    /** For a command that calls listeners directly. */
    private static <A extends Record> TypedAction<A> callingMods(Class<A> arguments, TypedAction.Handler<A> handler) {
        return new TypedAction<>(Records.describe(arguments), true, wordingRefusals(handler));
    }

    private static <A> TypedAction.Handler<A> wordingRefusals(TypedAction.Handler<A> handler) {
        return (caller, args) -> {
            try {
                return handler.run(caller, args);
            } catch (BadInput e) {
                return CommandTable.badCommand("", e.getMessage());
            } catch (Rejection e) {
                return Reply.failed(e.problems());
            }
        };
    }

    private TypedAction.Suggester mods(Predicate<ModStatus> suits) {
        return (sender, typed) -> mods.statuses().stream()
                .filter(suits)
                .map(ModStatus::name)
                .filter(name -> !typed.apply("mod").contains(name))
                .toList();
    }

    private static boolean isLoaded(ModStatus mod) {
        return mod.state() == ModState.ENABLED || mod.state() == ModState.DISABLED;
    }
}
