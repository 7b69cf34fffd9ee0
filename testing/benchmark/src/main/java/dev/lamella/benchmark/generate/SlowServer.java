package dev.lamella.benchmark.generate;

import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.time.Duration;

/** Stands for a database or a broker: a server on loopback that greets each client after 100 ms. It ends with the process. */
public final class SlowServer {
    /** The environment variable that tells the mods its port. */
    public static final String PORT = "BENCHMARK_PORT";

    static final String GREETING = "ready";

    private static final Duration DELAY = Duration.ofMillis(100);

    private final ServerSocket socket = new ServerSocket(0, 100, InetAddress.getLoopbackAddress());

    public SlowServer() throws IOException {
        acceptInBackground();
    }

    public int port() {
        return socket.getLocalPort();
    }

    private void acceptInBackground() {
        var thread = new Thread(this::greetOne, "slow-server");
        thread.setDaemon(true);
        thread.start();
    }

    private void greetOne() {
        try (Socket client = socket.accept()) {
            acceptInBackground();
            Uninterruptibles.sleepUninterruptibly(DELAY);
            client.getOutputStream().write(GREETING.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
