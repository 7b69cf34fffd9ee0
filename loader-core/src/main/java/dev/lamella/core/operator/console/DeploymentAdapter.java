package dev.lamella.core.operator.console;

import dev.lamella.api.Deployment;
import dev.lamella.api.LockedMod;
import dev.lamella.api.ModOperations.Option;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.Reply;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.OperationFuture;
import dev.lamella.core.lifecycle.operation.Operations;
import dev.lamella.core.operator.console.BuiltInCommand.Install;
import dev.lamella.core.operator.console.BuiltInCommand.Lock;
import dev.lamella.core.operator.console.BuiltInCommand.Remove;
import dev.lamella.core.operator.console.BuiltInCommand.Rollback;
import dev.lamella.core.operator.deploy.Deployer;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Implements {@link Deployment} for one mod or the host, by running each command on a worker. */
public final class DeploymentAdapter implements Deployment {
    private final DeployCommands commands;
    private final RuntimeThreads threads;
    private final CallTracker tracker;

    public DeploymentAdapter(DeployCommands commands, RuntimeThreads threads, CallTracker tracker) {
        this.commands = commands;
        this.threads = threads;
        this.tracker = tracker;
    }

    @Override
    public CompletableFuture<Reply> install(List<String> sources, Option... options) {
        Set<Option> given =
                Operations.requireAmong(List.of(options), "install", Option.FORCE, Option.WAIT, Option.DRY_RUN);
        var args = new Install(
                first(sources),
                rest(sources),
                given.contains(Option.FORCE),
                given.contains(Option.WAIT),
                given.contains(Option.DRY_RUN));
        return submit(() -> commands.install(args));
    }

    @Override
    public CompletableFuture<Reply> rollback(List<String> mods, Option... options) {
        Set<Option> given = Operations.requireAmong(List.of(options), "rollback", Option.FORCE, Option.DRY_RUN);
        var args = new Rollback(first(mods), rest(mods), given.contains(Option.FORCE), given.contains(Option.DRY_RUN));
        return submit(() -> commands.rollback(args));
    }

    @Override
    public CompletableFuture<Reply> remove(List<String> mods, Option... options) {
        Set<Option> given = Operations.requireAmong(List.of(options), "remove", Option.CASCADE, Option.DRY_RUN);
        var args = new Remove(first(mods), rest(mods), given.contains(Option.CASCADE), given.contains(Option.DRY_RUN));
        return submit(() -> commands.remove(args));
    }

    @Override
    public CompletableFuture<Reply> apply(Path lockFile, Option... options) {
        Set<Option> given = forApply(options);
        return submit(() -> commands.apply(() -> Deployer.read(lockFile), Set.of(), given));
    }

    @Override
    public CompletableFuture<Reply> apply(List<LockedMod> mods, Set<String> ignored, Option... options) {
        Set<Option> given = forApply(options);
        List<LockedMod> entries = List.copyOf(mods);
        Set<String> names = Set.copyOf(ignored);
        return submit(() -> commands.apply(() -> entries, names, given));
    }

    @Override
    public List<LockedMod> read(Path lockFile) {
        try {
            return List.copyOf(Deployer.read(lockFile));
        } catch (BadInput e) {
            throw new ModRefusal(String.valueOf(e.getMessage()));
        }
    }

    @Override
    public CompletableFuture<List<LockedMod>> installed() {
        return submit(commands::installed);
    }

    @Override
    public CompletableFuture<Reply> lock(Path lockFile) {
        return submit(() -> commands.lock(new Lock(lockFile)));
    }

    @Override
    public CompletableFuture<Reply> verify() {
        return submit(commands::verify);
    }

    @Override
    public CompletableFuture<Reply> outdated() {
        return submit(commands::outdated);
    }

    private <T> CompletableFuture<T> submit(Supplier<T> command) {
        var future = new OperationFuture<T>(tracker);
        threads.execute("a deployment", () -> {
            try {
                future.complete(command.get());
            } catch (RuntimeException | Error fault) {
                future.completeExceptionally(fault);
            }
        });
        return future;
    }

    private static Set<Option> forApply(Option[] options) {
        return Operations.requireAmong(
                List.of(options), "apply", Option.DRY_RUN, Option.FORCE, Option.PRUNE, Option.WAIT, Option.PROVEN);
    }

    private static String first(List<String> arguments) {
        return arguments.stream().findFirst().orElseThrow(() -> new IllegalArgumentException("The list is empty."));
    }

    private static List<String> rest(List<String> arguments) {
        return List.copyOf(arguments.subList(1, arguments.size()));
    }
}
