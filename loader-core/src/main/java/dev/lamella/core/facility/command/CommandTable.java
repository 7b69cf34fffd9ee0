package dev.lamella.core.facility.command;

import dev.lamella.api.CommandHandler;
import dev.lamella.api.Commands;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Registration;
import dev.lamella.api.Reply;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.Failures;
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

    private final RuntimeThreads threads;
    private final Duration timeout;

    public CommandTable(RuntimeThreads threads, Duration timeout) {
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
                .filter(command -> command.scope().gate().isOpen())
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
            Command command = commands.get(Text.fold(words.get(0)));
            if (command == null) {
                throw unknown(words.get(0), listings());
            }
            return bounded && command.action.callsMods(command.name)
                    ? command.runOnWorker(words, requester)
                    : command.run(words, requester);
        } catch (BadInput e) {
            return badCommand("", e.getMessage());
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
            Command holder = commands.putIfAbsent(Text.fold(name), this);
            if (holder != null) {
                throw new IllegalArgumentException("The command " + name + " is taken by " + holder.scope.name()
                        + ". Give this one another name.");
            }
        }

        @Override
        protected void detach(Caller caller) {
            commands.remove(Text.fold(name), this);
        }

        Reply run(List<String> words, String requester) {
            ActiveCall call = scope.gate().enter();
            try {
                if (call == null || commands.get(Text.fold(name)) != this) {
                    return badCommand(
                            scope.name(),
                            "The command " + name + " belongs to " + scope.name() + ", which is not enabled.");
                }
                return action.run(name, List.copyOf(words.subList(1, words.size())), requester);
            } catch (Throwable failure) {
                return Reply.failed(List.of(Failures.of(scope, "the " + describe(), failure)));
            } finally {
                if (call != null) {
                    call.leave();
                }
            }
        }

        Reply runOnWorker(List<String> words, String requester) {
            var worker = new CompletableFuture<Thread>();
            var reply = new CompletableFuture<Optional<Reply>>();
            threads.execute(() -> {
                worker.complete(Thread.currentThread());
                reply.complete(Optional.of(run(words, requester)));
            });
            Future<?> alarm = threads.schedule(() -> reply.complete(Optional.empty()), timeout.toNanos());
            Optional<Reply> answer = reply.join();
            alarm.cancel(false);
            return answer.orElseGet(() -> Reply.failed(List.of(Failures.timeout(
                    scope.name(), "the " + describe(), timeout, worker.join(), "goes on in the background"))));
        }
    }
}
