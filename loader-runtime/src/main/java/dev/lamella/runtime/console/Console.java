package dev.lamella.runtime.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import dev.lamella.runtime.log.Log;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Runs the lines of all the consoles of a runtime, and knows when each has been answered. */
public final class Console {
    /** The most characters in a reply's output and problem messages together. */
    private static final int MAX_REPLY = 4_194_304;

    /** Where lines come from, which the log tells with each operation. */
    public enum Source {
        CONSOLE("the console"),
        SOCKET("the socket");

        private final String requester;

        Source(String requester) {
            this.requester = requester;
        }
    }

    private final Lamella lamella;
    private final ReadWriteLock answering = new ReentrantReadWriteLock();

    public Console(Lamella lamella) {
        this.lamella = lamella;
    }

    /** Answers each line of the input, and returns at its end. */
    public void serve(InputStream input, Replies replies, Source source) {
        var lines = new LineInput(new InputStreamReader(input, UTF_8));
        try {
            for (String line = next(lines); line != null; line = next(lines)) {
                answer(line, replies, source);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(Log.RUNTIME).debug("A console's input broke off: {}", e.toString());
        }
    }

    /** If the heap stays full, the process ends. If it has room again, the console must still be there. */
    private static @Nullable String next(LineInput lines) throws IOException {
        while (true) {
            try {
                return lines.next();
            } catch (OutOfMemoryError e) {
                LockSupport.parkNanos(100_000_000);
            }
        }
    }

    /** Waits a moment for replies on their way, such as the one to {@code stop}, and takes no more commands. */
    public void finish() {
        try {
            if (!answering.writeLock().tryLock(2, TimeUnit.SECONDS)) {
                LoggerFactory.getLogger(Log.RUNTIME).debug("A command is left without its reply");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Never throws: without its console, a server could no longer be told even to stop. */
    void answer(String line, Replies replies, Source source) {
        String echo = "";
        answering.readLock().lock();
        try {
            echo = lamella.withoutSecrets(line);
            replies.write(echo, run(line, source, replies));
        } catch (RuntimeException | Error e) {
            reportUnwritten(echo, replies, e);
        } finally {
            answering.readLock().unlock();
        }
    }

    private Reply run(String line, Source source, Replies replies) {
        try {
            return withinLimit(lamella.console(line, source.requester, replies::progress));
        } catch (RuntimeException | Error e) {
            LoggerFactory.getLogger(Log.RUNTIME).error("A command failed inside Lamella", e);
            return refusal("Lamella itself failed. The log has the cause.");
        }
    }

    private static Reply withinLimit(Reply reply) {
        long length = reply.output().length();
        for (Problem problem : reply.problems()) {
            length += problem.message().length();
        }
        if (length <= MAX_REPLY) {
            return reply;
        }
        return refusal(String.format(
                Locale.ROOT,
                "The command has run%s, but its reply of %,d characters is over the limit of %,d."
                        + " Ask for less, or have the mod write it to a file.",
                reply.ok() ? "" : " and failed",
                length,
                MAX_REPLY));
    }

    private static void reportUnwritten(String line, Replies replies, Throwable cause) {
        try {
            LoggerFactory.getLogger(Log.RUNTIME).error("A reply could not be written", cause);
            replies.write(
                    line, refusal("The command has run, but its reply could not be written. The log has the cause."));
        } catch (RuntimeException | Error again) {
            // Memory may still be short, which can pass before the next command.
        }
    }

    private static Reply refusal(String message) {
        return Reply.failed(List.of(new Problem("", Code.REFUSED, message)));
    }
}
