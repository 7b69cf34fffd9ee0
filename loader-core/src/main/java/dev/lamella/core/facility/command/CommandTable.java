package dev.lamella.core.facility.command;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Registration;
import dev.lamella.api.Reply;
import dev.lamella.api.ServiceUnavailableException;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallStats;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.ModFailures;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/** Holds the runtime's and the mods' commands, and runs and completes lines. */
public final class CommandTable {
    /** How long a key press may wait for a mod's suggestions. */
    private static final long COMPLETION_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final CommandNames names = new CommandNames();
    private final CommandIndex index = new CommandIndex(names);
    private final CallTracker tracker;
    private final RuntimeThreads threads;
    private final Duration timeout;

    public CommandTable(CallTracker tracker, RuntimeThreads threads, Duration timeout) {
        this.tracker = tracker;
        this.threads = threads;
        this.timeout = timeout;
    }

    public CommandIndex index() {
        return index;
    }

    /** Adds a command. {@code action} is called at each use of the command, and never before the first use. */
    public Registration add(Scope scope, String owner, String name, String help, Supplier<? extends Action> action) {
        Command command = scope.add(new Command(scope, owner, name, help, action, names));
        Command rival = names.rivalOf(command);
        if (rival != null) {
            scope.logLifecycle(
                    Level.WARN,
                    "The command " + command.name + " must be typed as " + command.longName() + ", since " + rival.owner
                            + " has " + rival.name + ".");
        }
        return command;
    }

    /** Runs a line on the calling thread. */
    public Reply execute(CommandCaller caller, String line) {
        return execute(caller, line, null);
    }

    /**
     * With {@code progress}, runs a line for a console, which must stay usable. A command that calls mod code then runs on a worker, and is
     * waited for only until it has been silent for the time-out. It is not interrupted: it may be in the middle of a backup.
     */
    public Reply execute(CommandCaller caller, String line, @Nullable Progress progress) {
        try {
            List<Word> words = Words.split(line);
            if (words.isEmpty()) {
                return Reply.of("");
            }
            Command command = progress != null ? names.find(Word.texts(words)) : null;
            return progress != null && command != null && command.action().callsMods()
                    ? runOnWorker(command, caller, words, progress)
                    : run(caller, words);
        } catch (BadInput e) {
            return badCommand("", e.getMessage());
        }
    }

    private Reply runOnWorker(Command command, CommandCaller caller, List<Word> words, Progress progress) {
        var worker = new CompletableFuture<Thread>();
        var reply = new FutureTask<>(() -> {
            worker.complete(Thread.currentThread());
            return run(caller, words);
        });
        progress.begin(timeout, command.scope().secrets()::mask);
        threads.execute(command.scope().name() + ": the " + command.describe(), reply);
        while (!RuntimeThreads.await(reply, progress.deadline().nanosLeft())) {
            if (progress.deadline().hasPassed()) {
                return Reply.failed(List.of(ModFailures.timeout(
                        command.scope().name(),
                        "the " + command.describe(),
                        timeout,
                        worker.join(),
                        "goes on in the background")));
            }
        }
        return RuntimeThreads.await(reply);
    }

    /** Waits until any reload of the command's mod has finished, and runs whichever command then has the name. */
    private Reply run(CommandCaller caller, List<Word> line) {
        List<String> words = Word.texts(line);
        Command present = names.find(words);
        if (present != null && !present.isAllowed(caller)) {
            return forbidden(present, caller);
        }
        ActiveCall call;
        try {
            call = tracker.enter(this::announce, words);
        } catch (ServiceUnavailableException interrupted) {
            return failed(interrupted.mod(), Code.REFUSED, String.valueOf(interrupted.getMessage()));
        }
        try {
            if (!(call.target() instanceof Command command)) {
                return badCommand("", index.unknown(caller, words).getMessage());
            } else if (!command.equals(present) && !command.isAllowed(caller)) {
                return forbidden(command, caller);
            }
            call.count(command.scope().gate(), CallStats.Kind.COMMAND);
            return run(command, command.scope().gate().admits(call), caller, line);
        } finally {
            call.leave();
        }
    }

    private static Reply forbidden(Command command, CommandCaller caller) {
        return failed(
                "",
                Code.FORBIDDEN,
                caller.sender().name() + " does not have the permission " + command.permission() + ".");
    }

    private @Nullable Command announce(List<String> words, ActiveCall call) {
        Command command = names.find(words);
        if (command != null) {
            call.moveTo(command.scope().gate());
        }
        return command;
    }

    private Reply run(Command command, boolean open, CommandCaller caller, List<Word> words) {
        Scope scope = command.scope();
        if (!open || command.hasEnded()) {
            return badCommand(
                    scope.name(),
                    "The command " + command.name + " belongs to " + scope.name() + ", which is not enabled.");
        }
        int length = command.words.size();
        List<Word> args = words.subList(length, words.size());
        List<String> secrets = command.action().secretsIn(args);
        scope.secrets().addForNow(secrets);
        try {
            return command.action().run(caller, args);
        } catch (Action.Misuse e) {
            return badCommand(
                    scope.isMod() ? scope.name() : "",
                    names.typedName(command) + " " + scope.secrets().mask(String.valueOf(e.getMessage()))
                            + index.usage(caller, Word.texts(words.subList(0, length))));
        } catch (Throwable failure) {
            return Reply.failed(List.of(ModFailures.of(scope, "the " + command.describe(), failure)));
        } finally {
            scope.secrets().remove(secrets);
        }
    }

    /** What the word that is being typed may become, in order. */
    List<String> complete(CommandCaller caller, List<String> before, String begun) {
        Set<String> candidates = new TreeSet<>(index.nextWords(caller, before, begun));
        Command command = before.isEmpty() ? null : names.find(before);
        if (command != null && command.isAllowed(caller)) {
            candidates.addAll(suggestions(command, caller, before.subList(command.words.size(), before.size()), begun));
        }
        candidates.removeIf(word -> !Text.fold(word).startsWith(Text.fold(begun))
                || word.contains("\"")
                || !Text.printable(word).equals(word));
        return List.copyOf(candidates);
    }

    /** Works like {@link #complete}, but runs on a worker thread and returns nothing from a mod that is slow. */
    public List<String> completeBounded(CommandCaller caller, List<String> before, String begun) {
        var candidates = new FutureTask<>(() -> complete(caller, before, begun));
        threads.execute(candidates);
        return RuntimeThreads.await(candidates, COMPLETION_NANOS) ? RuntimeThreads.await(candidates) : List.of();
    }

    private List<String> suggestions(Command command, CommandCaller caller, List<String> args, String begun) {
        ActiveCall call = command.scope().gate().enterUnlessHeld();
        if (call == null) {
            return List.of();
        }
        try {
            return command.scope().gate().admits(call) && !command.hasEnded()
                    ? List.copyOf(command.action().complete(caller, args, begun))
                    : List.of();
        } catch (Throwable failure) {
            command.scope().report("A suggestion for the " + command.describe(), failure);
            return List.of();
        } finally {
            call.leave();
        }
    }

    public static Reply badCommand(String mod, String message) {
        return failed(mod, Code.BAD_COMMAND, message);
    }

    private static Reply failed(String mod, Code code, String message) {
        return Reply.failed(List.of(new Problem(mod, code, Text.printable(message))));
    }
}
