package dev.lamella.runtime;

import dev.lamella.api.Reply;
import dev.lamella.core.CheckReport;
import dev.lamella.core.HomeException;
import dev.lamella.runtime.archive.ClassArchive;
import dev.lamella.runtime.console.Replies;
import dev.lamella.runtime.console.SocketClient;
import dev.lamella.runtime.console.StandardStreams;
import dev.lamella.runtime.log.Log;
import dev.lamella.runtime.project.NewProject;
import dev.lamella.runtime.text.Text;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** The {@code lamella} command. */
public final class Main {
    private static final int SUCCEEDED = 0;
    private static final int FAILED = 1;
    private static final int NOT_ATTEMPTED = 2;

    private Main() {}

    /** Does what the arguments say, and ends the process, whatever threads mods have left behind. */
    public static void main(String[] args) {
        StandardStreams streams = StandardStreams.open();
        Log log = Log.install();
        ClassArchive archive = new ClassArchive();
        int status = NOT_ATTEMPTED;
        try {
            Optional<Invocation> invocation = Invocation.ofPlainRun(args);
            if (invocation.isEmpty()) {
                invocation = Grammar.parse(streams.out(), StandardStreams.wantsColour(), args);
            }
            if (invocation.isPresent() && invocation.get().subcommand() == Subcommand.RUN) {
                // The other subcommands have no mods to stop, and wait for their reader as any tool does.
                streams = streams.withError(log.showInBackground());
            }
            status = invocation.isEmpty() || perform(invocation.get(), streams, log, archive) ? SUCCEEDED : FAILED;
        } catch (UsageException | HomeException | IOException e) {
            complain(streams, String.valueOf(e.getMessage()));
        } catch (InvalidPathException e) {
            complain(
                    streams,
                    "\"" + e.getInput() + "\" cannot be a path here: " + e.getReason() + ". File names are in "
                            + System.getProperty("sun.jnu.encoding") + "; for others, set LC_ALL to a UTF-8 locale.");
        } catch (OutOfMemoryError e) {
            complain(streams, "Java ran out of memory (" + e.getMessage() + "). Give it more with -Xmx in JAVA_OPTS.");
            status = FAILED;
        } catch (RuntimeException | Error e) {
            LoggerFactory.getLogger(Log.RUNTIME).error("Lamella itself failed", e);
            status = FAILED;
        }
        archive.finish();
        // Each write has flushed itself. Another flush would wait for a console that is blocked on its reader.
        System.exit(status);
    }

    private static boolean perform(Invocation invocation, StandardStreams streams, Log log, ClassArchive archive)
            throws IOException {
        if (invocation.subcommand() == Subcommand.RUN) {
            new Run(invocation, streams, log, archive).untilStopped();
            return true;
        }
        Replies replies = streams.replies(invocation.has(Option.JSON));
        List<String> operands = invocation.operands();
        return switch (invocation.subcommand()) {
            case CHECK -> {
                CheckReport report = invocation.builder().check();
                replies.write(report);
                yield report.problems().isEmpty();
            }
            case SEND -> SocketClient.send(invocation.home(), operands, replies);
            case GRAPH -> offline(invocation, replies, "--format", invocation.choice(Option.FORMAT, "tree", "dot"));
            case LIST, OUTDATED, VERIFY, LOCK -> offline(invocation, replies, operands.toArray(String[]::new));
            case INSTALL, ROLLBACK, REMOVE, APPLY -> {
                log.attachStopped(invocation.home().resolve("logs"));
                yield offline(invocation, replies, operands.toArray(String[]::new));
            }
            case NEW -> {
                NewProject project = NewProject.named(operands.get(0));
                replies.write(
                        "new",
                        Reply.of(
                                switch (invocation.choice(Option.TYPE, "java", "js", "game", "spring")) {
                                    case "js" -> project.writeScript();
                                    case "game" -> project.writeGame();
                                    case "spring" -> project.writeSpringProject();
                                    default -> project.writeMavenProject();
                                }));
                yield true;
            }
            case RUN -> throw new AssertionError();
        };
    }

    private static boolean offline(Invocation invocation, Replies replies, String... args) {
        var words = new ArrayList<>(List.of(args));
        words.add(0, invocation.subcommand().word());
        Stream.of(Option.CASCADE, Option.FORCE, Option.PRUNE, Option.DRY_RUN)
                .filter(invocation::has)
                .forEach(option -> words.add(option.flag));
        Reply reply = invocation.builder().offline(words);
        replies.write(String.join(" ", words), reply);
        return reply.ok();
    }

    private static void complain(StandardStreams streams, String message) {
        streams.err().println("lamella: " + String.join("\n  ", Text.lines(message)));
    }
}
