package dev.lamella.runtime;

import dev.lamella.core.Lamella;
import dev.lamella.runtime.archive.ClassArchive;
import dev.lamella.runtime.console.Console;
import dev.lamella.runtime.console.LogCommand;
import dev.lamella.runtime.console.Replies;
import dev.lamella.runtime.console.SocketServer;
import dev.lamella.runtime.console.StandardStreams;
import dev.lamella.runtime.console.TerminalConsole;
import dev.lamella.runtime.log.Log;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * {@code lamella run}: a runtime with its log and its consoles. All that can wait until the mods are enabled does, and
 * what comes before uses no lambda, as the first one costs a start some ten milliseconds.
 */
final class Run implements Consumer<Lamella> {
    private final Invocation invocation;
    private final StandardStreams streams;
    private final Log log;
    private final Logger logger;
    private final ClassArchive archive;
    private final StartupReport report;
    private final ExitWatch exit;
    private final CompletableFuture<Optional<SocketServer>> socket = new CompletableFuture<>();
    private volatile @Nullable TerminalConsole terminal;

    Run(Invocation invocation, StandardStreams streams, Log log, ClassArchive archive) {
        this.invocation = invocation;
        this.streams = invocation.has(Option.JSON) ? streams.withPrivateOutput() : streams;
        this.log = log;
        this.logger = LoggerFactory.getLogger(Log.RUNTIME);
        this.archive = archive;
        this.report = new StartupReport(logger);
        this.exit = new ExitWatch(logger);
    }

    void untilStopped() {
        Lamella lamella = invocation.builder().closeOnExit().beforeStart(this).start();
        archive.maintain(lamella);
        var console = new Console(lamella);
        SocketServer server = socket.join().orElse(null);
        if (server != null) {
            inBackground("lamella-socket", () -> server.serve(console));
        }
        report.finish(lamella.mods());
        Replies replies = streams.replies(invocation.has(Option.JSON));
        TerminalConsole prompt = terminal;
        // A console returns at the end of its input, and the runtime goes on, as a service must.
        inBackground(
                "lamella-console",
                prompt != null
                        ? () -> prompt.serve(console, replies)
                        : () -> console.serve(streams.in(), replies, Console.Source.CONSOLE));
        lamella.awaitClosed();
        console.finish();
    }

    /** Runs once the home is locked, before any mod is read. */
    @Override
    public void accept(Lamella lamella) {
        log.attach(lamella, invocation.home().resolve("logs"));
        for (Map.Entry<String, String> level : lamella.runtime().logLevels().entrySet()) {
            log.levels().set(level.getKey(), level.getValue());
        }
        new LogCommand(log.levels(), lamella.mods()).registerWith(lamella.commands());
        if (!invocation.has(Option.JSON) && StandardStreams.isTerminal()) {
            openTerminal(lamella);
        }
        log.capture();
        System.setIn(InputStream.nullInputStream());
        Runtime.getRuntime().addShutdownHook(new Thread("lamella-exit") {
            /** The JVM calls this on the thread that is exiting, which alone knows the status. */
            @Override
            @SuppressWarnings("UnsynchronizedOverridesSynchronized") // The status is volatile.
            public void start() {
                exit.noteStatus();
                super.start();
            }

            @Override
            public void run() {
                tidyUpAfter(lamella);
            }
        });
        inBackground("lamella-progress", new Runnable() {
            @Override
            public void run() {
                try {
                    inBackground("lamella-heap-watch", new HeapWatch());
                    log.prepare();
                    listen();
                } finally {
                    socket.complete(Optional.empty());
                }
                report.showProgress(lamella.mods());
            }
        });
    }

    private void openTerminal(Lamella lamella) {
        try {
            terminal =
                    new TerminalConsole(lamella, log, streams, invocation.home().resolve(".lamella/history"));
        } catch (IOException | IllegalStateException e) {
            logger.warn("This terminal allows no line editing: {}", e.getMessage());
        }
    }

    /** A client that connects during the start is answered after it. */
    private void listen() {
        try {
            socket.complete(Optional.of(new SocketServer(invocation.home())));
        } catch (IOException | UnsupportedOperationException e) {
            logger.warn("`lamella send` cannot reach this process, as its socket cannot be made: {}", e.toString());
        }
    }

    private void tidyUpAfter(Lamella lamella) {
        inBackground("lamella-exit-watch", () -> exit.enforce(lamella));
        TerminalConsole prompt = terminal;
        if (prompt != null) {
            closeUnlessPaused(prompt);
        }
        lamella.close();
        socket.getNow(Optional.empty()).ifPresent(SocketServer::close);
        log.flush();
        archive.finish();
    }

    /** A terminal that Ctrl-S has paused takes no output. */
    private static void closeUnlessPaused(TerminalConsole prompt) {
        try {
            inBackground("lamella-prompt", prompt::close).join(1000);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static Thread inBackground(String name, Runnable work) {
        var thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
