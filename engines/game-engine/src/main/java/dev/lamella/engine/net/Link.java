package dev.lamella.engine.net;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import dev.lamella.engine.EngineException;
import dev.lamella.engine.call.Waits;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.eclipse.lsp4j.jsonrpc.Endpoint;
import org.eclipse.lsp4j.jsonrpc.RemoteEndpoint;
import org.eclipse.lsp4j.jsonrpc.json.JsonRpcMethod;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageConsumer;
import org.eclipse.lsp4j.jsonrpc.json.StreamMessageProducer;
import org.eclipse.lsp4j.jsonrpc.messages.Message;
import org.eclipse.lsp4j.jsonrpc.messages.RequestMessage;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseMessage;
import org.jspecify.annotations.Nullable;

/** JSON-RPC in both directions over one socket, with limits on what the other end can cost. */
final class Link implements Wire {
    static final int MESSAGE_BYTES = 4 << 20;
    private static final int HANDSHAKE_BYTES = 4 << 10;
    private static final int PINGS_PER_PATIENCE = 5;

    private final Socket socket;
    private final Duration patience;
    private final MessageJsonHandler json = new TreesOnly();
    private final Outbox outbox = new Outbox(() -> close("it does not read what it is sent"));
    private final RemoteEndpoint endpoint;
    private final Map<Object, CompletableFuture<JsonElement>> pending = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable String> closedBecause = new AtomicReference<>();
    private Wire answers = (method, arguments) -> Wire.refuse("the handshake is not complete");
    private @Nullable Supplier<Wire> admission;
    private volatile boolean admitted;

    /** {@code patience} bounds the handshake, and the silence after which the peer counts as lost. */
    Link(Socket socket, Duration patience) {
        this.socket = socket;
        this.patience = patience;
        this.endpoint = new RemoteEndpoint(
                new StreamMessageConsumer(outbox, json),
                new Incoming(),
                failure -> new ResponseError(ResponseErrorCode.RequestFailed, Wire.reason(failure), null));
        json.setMethodProvider(endpoint);
    }

    /** Says who answers until the peer is admitted. */
    void greetWith(Wire handshake) {
        answers = handshake;
    }

    /**
     * Called while a message is read. Once its reply is queued, and so before any call of the game's can overtake that,
     * the supplier says who answers from then on.
     */
    void admit(Supplier<Wire> game) {
        admission = game;
    }

    @Override
    public CompletableFuture<JsonElement> request(String method, JsonArray arguments) {
        var reply = new CompletableFuture<JsonElement>();
        var key = new Object();
        pending.put(key, reply);
        if (closedBecause.get() != null) {
            failPending();
            return reply;
        }
        var unused = endpoint.request(method, arguments).whenComplete((result, failure) -> {
            pending.remove(key);
            if (failure != null) {
                reply.completeExceptionally(new EngineException(Wire.reason(failure), null));
            } else {
                reply.complete(result instanceof JsonElement tree ? tree : JsonNull.INSTANCE);
            }
        });
        return reply;
    }

    /** Reads on this thread until the link ends, fails the pending calls, and returns why it ended. */
    String serve(Threads threads) {
        Thread writer = threads.start("game-write", this::write);
        try {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout((int) patience.toMillis());
            read(new Allowance(socket.getInputStream(), HANDSHAKE_BYTES));
        } catch (IOException | RuntimeException e) {
            closeFor(e);
        } finally {
            close("it closed the connection");
            writer.interrupt();
            failPending();
        }
        return String.valueOf(closedBecause.get());
    }

    /** Ends the link from any thread. The first reason stands. */
    void close(String reason) {
        closedBecause.compareAndSet(null, reason);
        Threads.closeQuietly(socket);
    }

    private void read(Allowance in) {
        var messages = new StreamMessageProducer(in, json) {
            @Override
            protected void fireError(Throwable error) {
                closeFor(error);
                this.close();
            }

            @Override
            protected void fireStreamClosed(Exception cause) {
                closeFor(cause);
            }
        };
        messages.listen(message -> {
            receive(message);
            if (admitted) {
                in.renew(MESSAGE_BYTES);
            }
        });
    }

    /** Drops pings and stray replies, about which LSP4J would write to the JDK's log. */
    private void receive(Message message) {
        if (message instanceof RequestMessage
                || (message instanceof ResponseMessage reply && endpoint.resolveMethod(reply.getId()) != null)) {
            endpoint.consume(message);
        }
        if (admission != null) {
            answers = admission.get();
            admission = null;
            admitted = true;
        }
    }

    private void write() {
        long began = System.nanoTime();
        try {
            while (admitted || System.nanoTime() - began < patience.toNanos()) {
                if (!outbox.sendNext(socket.getOutputStream(), patience.dividedBy(PINGS_PER_PATIENCE)) && admitted) {
                    endpoint.notify("engine/ping", new JsonArray());
                }
            }
            close("it did not complete the handshake in " + Waits.words(patience));
        } catch (IOException | InterruptedException e) {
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
                        : Threads.printable(cause.getMessage()));
    }

    private void failPending() {
        pending.forEach((key, reply) -> {
            pending.remove(key);
            reply.completeExceptionally(new EngineException("the peer is lost: " + closedBecause.get(), null));
        });
    }

    private final class Incoming implements Endpoint {
        @Override
        public CompletableFuture<?> request(String method, @Nullable Object parameters) {
            if (parameters == null) {
                return answers.request(method, new JsonArray());
            }
            return parameters instanceof JsonArray arguments
                    ? answers.request(method, arguments)
                    : Wire.refuse("\"params\" must be an array");
        }

        @Override
        public void notify(String method, @Nullable Object parameters) {
            throw new UnsupportedOperationException("Notifications are dropped before they get here");
        }
    }

    /** Leaves all arguments and results as JSON trees, so that it never sees a game's class. */
    private static final class TreesOnly extends MessageJsonHandler {
        TreesOnly() {
            super(Map.of(), gson -> gson.serializeNulls().disableHtmlEscaping());
        }

        @Override
        public JsonRpcMethod getJsonRpcMethod(String name) {
            return JsonRpcMethod.request(name, JsonElement.class);
        }
    }
}
