package dev.lamella.engine.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;

/** Stands between two ends on loopback, and notes what passes. */
final class Relay implements AutoCloseable {
    private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
    private final Threads threads = new Threads();
    private final ByteArrayOutputStream seen = new ByteArrayOutputStream();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private volatile boolean dropsAnswers;

    /** With {@code opensTls} it has a TLS connection of its own to each end. */
    Relay(int target, boolean opensTls) throws IOException {
        threads.hold(listener);
        threads.start("relay", () -> {
            while (!listener.isClosed()) {
                try {
                    join(listener.accept(), target, opensTls);
                } catch (IOException e) {
                    cut();
                }
            }
        });
    }

    int port() {
        return listener.getLocalPort();
    }

    String seen() {
        return seen.toString(UTF_8);
    }

    /** Passes nothing more to the end that connected, until the next {@link #cut}. */
    void dropAnswers() {
        dropsAnswers = true;
    }

    void cut() {
        List<Socket> all = List.copyOf(sockets);
        all.forEach(Threads::closeQuietly);
        sockets.removeAll(all);
        dropsAnswers = false;
    }

    private void join(Socket near, int target, boolean opensTls) throws IOException {
        sockets.add(near);
        var far = new Socket(InetAddress.getLoopbackAddress(), target);
        sockets.add(far);
        boolean opened = opensTls && near.getInputStream().read() == Tls.FIRST_BYTE;
        Link.Streams caller = opened
                ? new Tls().accept(near).streams()
                : new Link.Streams(near.getInputStream(), near.getOutputStream());
        Link.Streams callee =
                opened ? Tls.connect(far).streams() : new Link.Streams(far.getInputStream(), far.getOutputStream());
        threads.start("relay", () -> pass(caller.in(), callee.out(), () -> false));
        threads.start("relay", () -> pass(callee.in(), caller.out(), () -> dropsAnswers));
    }

    private void pass(InputStream in, OutputStream out, BooleanSupplier drops) {
        var buffer = new byte[8192];
        try (out) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                seen.write(buffer, 0, count);
                if (!drops.getAsBoolean()) {
                    out.write(buffer, 0, count);
                }
            }
        } catch (IOException closed) {
            // Either end may hang up.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
    }
}
