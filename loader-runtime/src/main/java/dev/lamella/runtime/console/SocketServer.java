package dev.lamella.runtime.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.runtime.log.Log;
import java.io.IOException;
import java.io.PrintStream;
import java.net.StandardProtocolFamily;
import java.nio.channels.Channels;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.LoggerFactory;

/** Serves the JSON console on the socket of a home, to any number of clients at once. */
public final class SocketServer {

    private final SocketFile file;
    private final ServerSocketChannel server;
    private final FileTime made;

    /** Starts listening. The caller holds the home's lock. */
    public SocketServer(Path home) throws IOException {

        this.file = SocketFile.of(home);
        file.prepare();
        this.server = file.withAddress(
                address -> ServerSocketChannel.open(StandardProtocolFamily.UNIX).bind(address));
        this.made = Files.getLastModifiedTime(file.path());
    }

    /** Accepts clients until {@link #close}. */
    public void serve(Console console) {
        while (true) {
            try {
                SocketChannel client = server.accept();
                var thread = new Thread(() -> serve(client, console), "lamella-send");
                thread.setDaemon(true);
                thread.start();
            } catch (ClosedChannelException e) {
                return;
            } catch (IOException e) {
                // The process may be out of file descriptors, which can pass.
                LoggerFactory.getLogger(Log.RUNTIME).debug("The socket accepted no client: {}", e.toString());
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
            }
        }
    }

    /** Stops listening. Clients stay connected until the process ends, which is how they learn of it. */
    public void close() {
        try {
            server.close();
            // The lock is given up by now, so the socket that is there may be the next run's.
            if (Files.getLastModifiedTime(file.path()).equals(made)) {
                Files.delete(file.path());
            }
        } catch (IOException e) {
            LoggerFactory.getLogger(Log.RUNTIME).debug("The socket is left for the next run: {}", e.toString());
        }
    }

    private static void serve(SocketChannel client, Console console) {
        try (var out = new PrintStream(Channels.newOutputStream(client), false, UTF_8)) {
            console.serve(Channels.newInputStream(client), new JsonReplies(out, true), Console.Source.SOCKET);
        }
    }
}
