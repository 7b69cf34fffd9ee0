package dev.lamella.core.facility.command;

import dev.lamella.api.CommandHandler;
import dev.lamella.api.Commands;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Registration;
import dev.lamella.api.Reply;
import dev.lamella.api.ServiceUnavailableException;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Failures;
import dev.lamella.core.facility.scope.Hold;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;

/**
 * Holds the runtime's and the mods' commands by their names in lower case, and runs console lines. A name is held for
 * as long as its registration lasts.
 */
public final class CommandTable {
    /** The code of a command. */
    public interface Action {
        /** {@code requester} is what the log calls whoever gave the command. */
        Reply run(String name, List<String> args, String requester) throws Exception;

        /** Whether the command may call mod code on the thread that runs it. */
        default boolean callsMods(String name) {
            return true;
        }
    }

    /** A command as {@code help} lists it; its owner is empty unless it is a mod. */
    public record Listing(String name, String help, String owner) {}

    private final Map<String, Command> commands = new ConcurrentHashMap<>();

    private final CallTracker tracker;
    private final RuntimeThreads threads;
    private final Duration timeout;

    public CommandTable(CallTracker tracker, RuntimeThreads threads, Duration timeout) {
        this.tracker = tracker;
        this.threads = threads;
        this.timeout = timeout;
    }

    public Commands forScope(Scope scope) {
        return new Commands() {
            @Override
            public Registration register(String name, String help, CommandHandler handler) {
                Objects.requireNonNull(handler, "handler");
                if (!isOneWord(name)) {
                    throw new IllegalArgumentException(
                            "A command's name must be one word, but is " + Text.quote(name) + ".");
                }
                Action action =
                        (called, args, requester) -> Reply.of(Objects.requireNonNullElse(handler.run(args), ""));
                return add(scope, name, help, action);
            }

            @Override
            public Reply execute(String line) {
                return CommandTable.this.execute(line, scope.asRequester(), false);
            }
        };
    }

    private static boolean isOneWord(String name) {
        try {
            return Words.of(name).equals(List.of(name)) && Text.printable(name).equals(name);
        } catch (BadInput e) {
            return false;
        }
    }

    public Registration add(Scope scope, String name, String help, Action action) {
        return scope.add(new Command(scope, name, Objects.requireNonNull(help, "help"), action));
    }

    public boolean has(String name) {
        return commands.containsKey(Text.fold(name));
    }

    /** The commands that work now, by name. */
    public List<Listing> listings() {
        return commands.values().stream()
                .filter(command -> command.scope().gate().isOpen()
                        || tracker.hold().wasOpen(command.scope().gate()))
                .map(command -> new Listing(
                        command.name,
                        command.help,
                        command.scope().isMod() ? command.scope().name() : ""))
                .sorted(Comparator.comparing(Listing::name))
                .toList();
    }

    /**
     * Runs a line for a console, which must stay usable. A command that calls mod code runs on a worker and
     * is waited for only until the time-out. It is not interrupted then: it may be in the middle of a backup.
     */
    public Reply executeBounded(String line, String requester) {
        return execute(line, requester, true);
    }

    private Reply execute(String line, String requester, boolean bounded) {
        try {
            List<String> words = Words.of(line);
            if (words.isEmpty()) {
                return Reply.of("");
            }
            Command command = find(words.get(0));
            return bounded && command.action.callsMods(command.name)
                    ? command.runOnWorker(words, requester)
                    : run(words, requester);
        } catch (BadInput e) {
            return badCommand("", e.getMessage());
        }
    }

    private Command find(String name) throws BadInput {
        Command command = commands.get(Text.fold(name));
        if (command == null) {
            throw unknown(name, listings());
        }
        return command;
    }

    /** Waits out any reload of the command's mod, and runs whichever command then has the name. */
    private Reply run(List<String> words, String requester) {
        try {
            while (true) {
                Hold hold = tracker.hold();
                Command command = find(words.get(0));
                ActiveCall call = tracker.current().begin();
                boolean open = command.scope().gate().enterNext(call);
                if (hold.lets(call)) {
                    return command.run(call, open, words, requester);
                }
            }
        } catch (BadInput e) {
            return badCommand("", e.getMessage());
        } catch (ServiceUnavailableException interrupted) {
            return Reply.failed(
                    List.of(new Problem(interrupted.mod(), Code.REFUSED, String.valueOf(interrupted.getMessage()))));
        }
    }

    public static BadInput unknown(String name, List<Listing> commands) {
        List<String> known = commands.stream().map(Listing::name).toList();
        return new BadInput("There is no command " + Text.quote(name) + "." + Spelling.didYouMean(name, known)
                + " Type help for a list.");
    }

    public static Reply badCommand(String mod, String message) {
        return Reply.failed(List.of(new Problem(mod, Code.BAD_COMMAND, message)));
    }

    private final class Command extends ScopedRegistration {
        private final String name;
        private final String help;
        private final Action action;
        private volatile boolean ended;

        Command(Scope scope, String name, String help, Action action) {
            super(scope);
            this.name = name;
            this.help = help;
            this.action = action;
        }

        Scope scope() {
            return scope;
        }

        @Override
        public String describe() {
            return "command " + name;
        }

        @Override
        protected void attach() {
            Command holder = commands.merge(Text.fold(name), this, (other, self) -> other.ended ? self : other);
            if (holder != this) {
                throw new IllegalArgumentException("The command " + name + " is taken by " + holder.scope.name()
                        + ". Give this one another name.");
            }
        }

        @Override
        protected void detach(Caller caller) {
            ended = true;
            removeAfterReload(() -> commands.remove(Text.fold(name), this));
        }

        /** Runs it during a call that this ends. */
        Reply run(ActiveCall call, boolean open, List<String> words, String requester) {
            try {
                if (!open || ended) {
                    return badCommand(
                            scope.name(),
                            "The command " + name + " belongs to " + scope.name() + ", which is not enabled.");
                }
                return action.run(name, List.copyOf(words.subList(1, words.size())), requester);
            } catch (Throwable failure) {
                return Reply.failed(List.of(Failures.of(scope, "the " + describe(), failure)));
            } finally {
                call.leave();
            }
        }

        Reply runOnWorker(List<String> words, String requester) {
            var worker = new CompletableFuture<Thread>();
            var reply = new CompletableFuture<Optional<Reply>>();
            threads.execute(() -> {
                worker.complete(Thread.currentThread());
                reply.complete(Optional.of(CommandTable.this.run(words, requester)));
            });
            Future<?> alarm = threads.schedule(() -> reply.complete(Optional.empty()), timeout.toNanos());
            Optional<Reply> answer = reply.join();
            alarm.cancel(false);
            return answer.orElseGet(() -> Reply.failed(List.of(Failures.timeout(
                    scope.name(), "the " + describe(), timeout, worker.join(), "goes on in the background"))));
        }
    }
}
