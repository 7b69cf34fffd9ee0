package dev.lamella.engine.net;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonNull;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Both ends of JSON-RPC 2.0, over texts that a link carries. It never sees a game's class. */
final class JsonRpc implements Wire {
    static final String PING = "engine/ping";

    private static final int LONGEST_BATCH = 1000;
    private static final Gson STRICT =
            new GsonBuilder().setStrictness(Strictness.STRICT).create();
    private static final JsonPrimitive VERSION = new JsonPrimitive("2.0");

    /** Throws {@link RpcError} for a message that is too large. */
    private final Consumer<String> send;

    private final Map<String, CompletableFuture<JsonElement>> pending = new ConcurrentHashMap<>();
    private final AtomicLong lastId = new AtomicLong();
    private volatile @Nullable RpcError lost;

    JsonRpc(Consumer<String> send) {
        this.send = send;
    }

    @Override
    public CompletableFuture<JsonElement> request(String method, JsonArray arguments) {
        var id = new JsonPrimitive(lastId.incrementAndGet());
        JsonObject message = message("method", new JsonPrimitive(method), id);
        message.add("params", arguments);
        var reply = new CompletableFuture<JsonElement>();
        pending.put(id.getAsString(), reply);
        try {
            RpcError known = lost;
            if (known != null) {
                throw known;
            }
            send.accept(message.toString());
        } catch (RpcError e) {
            pending.remove(id.getAsString());
            reply.completeExceptionally(e);
        }
        return reply;
    }

    void ping() {
        send.accept(message("method", new JsonPrimitive(PING), null).toString());
    }

    /** Fails the calls that are pending, and all later ones. */
    void lose(String reason) {
        var error = new RpcError(RpcError.LOST, "the peer is lost: " + reason);
        lost = error;
        pending.values().forEach(reply -> reply.completeExceptionally(error));
        pending.clear();
    }

    void receive(String text, Receiver receiver) {
        JsonElement parsed;
        try {
            parsed = Objects.requireNonNullElseGet(STRICT.fromJson(text, JsonElement.class), () -> {
                throw new JsonParseException("it is empty");
            });
        } catch (JsonParseException e) {
            reply(error(JsonNull.INSTANCE, new RpcError(RpcError.NOT_JSON, "the message is not JSON")));
            return;
        }
        if (parsed instanceof JsonArray batch && !batch.isEmpty() && batch.size() <= LONGEST_BATCH) {
            List<CompletableFuture<Optional<JsonObject>>> replies = batch.asList().stream()
                    .map(each -> take(each, receiver, text.length() / batch.size()))
                    .toList();
            var unused = CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new))
                    .thenRun(() -> {
                        var all = new JsonArray();
                        replies.forEach(each -> each.join().ifPresent(all::add));
                        if (!all.isEmpty()) {
                            reply(all);
                        }
                    });
        } else {
            var unused = take(parsed, receiver, text.length()).thenAccept(reply -> reply.ifPresent(this::reply));
        }
    }

    /** Gives the reply that a message needs; a notification and a reply need none. */
    private CompletableFuture<Optional<JsonObject>> take(JsonElement element, Receiver receiver, int bytes) {
        JsonObject message = element instanceof JsonObject object ? object : new JsonObject();
        JsonElement id = message.get("id");
        if (!message.has("method") && (message.has("result") || message.has("error"))) {
            settle(message);
            return CompletableFuture.completedFuture(Optional.empty());
        }
        boolean idFits = id == null || id.isJsonNull() || (id instanceof JsonPrimitive plain && !plain.isBoolean());
        if (!(message.get("method") instanceof JsonPrimitive method
                && method.isString()
                && idFits
                && VERSION.equals(message.get("jsonrpc")))) {
            var invalid = new RpcError(
                    RpcError.INVALID_REQUEST, "this is no JSON-RPC 2.0 request, nor a batch of 1 to " + LONGEST_BATCH);
            return CompletableFuture.completedFuture(
                    Optional.of(error(id != null && idFits ? id : JsonNull.INSTANCE, invalid)));
        }
        CompletableFuture<JsonElement> answer;
        if (method.getAsString().equals(PING)) {
            answer = CompletableFuture.completedFuture(JsonNull.INSTANCE);
        } else if (Objects.requireNonNullElseGet(message.get("params"), JsonArray::new)
                instanceof JsonArray arguments) {
            answer = receiver.receive(method.getAsString(), arguments, bytes);
        } else {
            answer = CompletableFuture.failedFuture(new RpcError(RpcError.WRONG_ARGUMENTS, "params must be an array"));
        }
        return id == null
                ? CompletableFuture.completedFuture(Optional.empty())
                : answer.handle((result, failure) ->
                        Optional.of(failure == null ? message("result", result, id) : error(id, RpcError.of(failure))));
    }

    private void settle(JsonObject message) {
        CompletableFuture<JsonElement> reply =
                message.get("id") instanceof JsonPrimitive id ? pending.remove(id.getAsString()) : null;
        if (reply != null && message.get("error") instanceof JsonObject error) {
            reply.completeExceptionally(new RpcError(
                    error.get("message") instanceof JsonPrimitive reason ? reason.getAsString() : error.toString()));
        } else if (reply != null) {
            reply.complete(Objects.requireNonNullElse(message.get("result"), JsonNull.INSTANCE));
        }
    }

    /** A reply that is too large gives way to an error for each of its calls. */
    private void reply(JsonElement reply) {
        try {
            send.accept(reply.toString());
        } catch (RpcError tooLarge) {
            var errors = new JsonArray();
            (reply instanceof JsonArray batch ? batch.asList() : List.of(reply))
                    .forEach(each -> errors.add(
                            error(Objects.requireNonNull(each.getAsJsonObject().get("id")), tooLarge)));
            send.accept((reply.isJsonArray() ? errors : errors.get(0)).toString());
        }
    }

    private static JsonObject error(JsonElement id, RpcError failure) {
        var error = new JsonObject();
        error.addProperty("code", failure.code());
        error.addProperty("message", failure.reason());
        return message("error", error, id);
    }

    private static JsonObject message(String key, JsonElement value, @Nullable JsonElement id) {
        var message = new JsonObject();
        message.add("jsonrpc", VERSION);
        if (id != null) {
            message.add("id", id);
        }
        message.add(key, value);
        return message;
    }
}
