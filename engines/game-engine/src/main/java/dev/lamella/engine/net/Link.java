package dev.lamella.engine.net;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import dev.lamella.engine.call.Waits;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** JSON-RPC in both directions over one socket, with limits on what the other end can cost. */
final class Link implements Wire {
    static final int MESSAGE_BYTES = 4 << 20;

    private static final int HANDSHAKE_BYTES = 4 << 10;
    private static final int HANDSHAKE_MESSAGES = 8;
    private static final int BUFFER_BYTES = 16 << 10;
    private static final int PINGS_PER_PATIENCE = 5;

    private final Socket socket;
    private final Duration patience;
    private final Outbox outbox = new Outbox(() -> close("it does not read what it is sent"));
    private final JsonRpc rpc = new JsonRpc(message -> outbox.add(Frames.write(message, MESSAGE_BYTES)));
    private final AtomicReference<@Nullable String> closedBecause = new AtomicReference<>();
    private Receiver receiver = (method, arguments, bytes) -> Wire.refuse("the handshake is not complete");
    private @Nullable Supplier<Receiver> admission;
    private volatile boolean admitted;

    /** Makes the socket ready, and gives what to read and write: itself, or TLS on top of it. */
    interface Opening {
        Streams open() throws IOException;
    }

    record Streams(InputStream in, OutputStream out) {}

    /** {@code patience} bounds the handshake, and the silence after which the peer counts as lost. */
    Link(Socket socket, Duration patience) {
        this.socket = socket;
        this.patience = patience;
    }

    /** Says who answers until the peer is admitted. */
    void greetWith(Wire handshake) {
        receiver = (method, arguments, bytes) -> handshake.request(method, arguments);
    }

    /**
     * Called while a message is read. Once its reply is queued, and so before any call of the game's can overtake that,
     * the supplier says who answers from then on.
     */
    void admit(Supplier<Receiver> game) {
        admission = game;
    }

    @Override
    public CompletableFuture<JsonElement> request(String method, JsonArray arguments) {
        return rpc.request(method, arguments);
    }

    /** Reads on this thread until the link ends, fails the pending calls, and returns why it ended. */
    String serve(Threads threads, Opening opening) {
        var out = new CompletableFuture<OutputStream>();
        Thread writer = threads.start("game-write", () -> write(out));
        try {
            Streams streams = opening.open();
            out.complete(new BufferedOutputStream(streams.out(), BUFFER_BYTES));
            read(new BufferedInputStream(streams.in(), BUFFER_BYTES));
        } catch (IOException | RuntimeException e) {
            closeFor(e);
        } finally {
            close("it did not begin with the handshake");
            writer.interrupt();
            rpc.lose(String.valueOf(closedBecause.get()));
        }
        return String.valueOf(closedBecause.get());
    }

    /** Ends the link from any thread. The first reason stands. */
    void close(String reason) {
        closedBecause.compareAndSet(null, reason);
        Threads.closeQuietly(socket);
    }

    private void read(InputStream in) throws IOException {
        for (long count = 0; admitted || count < HANDSHAKE_MESSAGES; count++) {
            rpc.receive(
                    Frames.read(in, admitted ? MESSAGE_BYTES : HANDSHAKE_BYTES),
                    (method, arguments, bytes) -> receiver.receive(method, arguments, bytes));
            if (admission != null) {
                receiver = admission.get();
                admission = null;
                admitted = true;
            }
        }
    }

    private void write(Future<OutputStream> opened) {
        long began = System.nanoTime();
        try {
            OutputStream out = opened.get(patience.toNanos(), TimeUnit.NANOSECONDS);
            while (admitted || System.nanoTime() - began < patience.toNanos()) {
                if (!outbox.send(out, patience.dividedBy(PINGS_PER_PATIENCE)) && admitted) {
                    rpc.ping();
                }
            }
            throw new TimeoutException();
        } catch (TimeoutException e) {
            close("it did not complete the handshake in " + Waits.words(patience));
        } catch (IOException | InterruptedException | ExecutionException e) {
            closeFor(e);
        }
    }

    private void closeFor(Throwable failure) {
        Throwable cause = failure;
        while (cause.getCause() != null) {
            cause = cause.getCause();
        }
        close(
                cause instanceof SocketTimeoutException
                        ? "it was silent for " + Waits.words(patience)
                        : cause instanceof UnknownHostException
                                ? "the host is unknown"
                                : Threads.printable(cause.getMessage()));
    }
}
