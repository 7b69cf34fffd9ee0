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
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.slf4j.LoggerFactory;

/** Runs the lines of all the consoles of a runtime, and knows when each has been answered. */
public final class Console {
    private final Lamella lamella;
    private final ReadWriteLock answering = new ReentrantReadWriteLock();

    public Console(Lamella lamella) {
        this.lamella = lamella;
    }

    /** Answers each line of the input, and returns at its end. */
    public void serve(InputStream input, Replies replies) {
        var lines = new LineInput(new InputStreamReader(input, UTF_8));
        try {
            for (String line = lines.next(); line != null; line = lines.next()) {
                answer(line, replies);
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(Log.RUNTIME).debug("A console's input broke off: {}", e.toString());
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

    void answer(String line, Replies replies) {
        answering.readLock().lock();
        try {
            replies.write(line, run(line));
        } finally {
            answering.readLock().unlock();
        }
    }

    private Reply run(String line) {
        try {
            return lamella.console(line);
        } catch (RuntimeException | Error e) {
            // Without its console, a server could no longer be told even to stop.
            LoggerFactory.getLogger(Log.RUNTIME).error("A command failed inside Lamella", e);
            return Reply.failed(
                    List.of(new Problem("", Code.REFUSED, "Lamella itself failed. The log has the cause.")));
        }
    }
}
