package dev.lamella.engine.net;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import java.util.concurrent.CompletableFuture;

/** Carries a call to whoever answers it. A failure is an {@link RpcError}. */
interface Wire {
    CompletableFuture<JsonElement> request(String method, JsonArray arguments);

    static CompletableFuture<JsonElement> refuse(String reason) {
        return CompletableFuture.failedFuture(new RpcError(reason));
    }

    /** Answers the calls that a link reads. It may block the reader, to slow down a peer that has sent many {@code bytes}. */
    interface Receiver {
        CompletableFuture<JsonElement> receive(String method, JsonArray arguments, int bytes);
    }
}
