package dev.lamella.engine.net;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import dev.lamella.engine.EngineException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** Carries a call to whoever answers it. A failure is an {@link EngineException} whose message the caller may see. */
interface Wire {
    CompletableFuture<JsonElement> request(String method, JsonArray arguments);

    static CompletableFuture<JsonElement> refuse(String reason) {
        return CompletableFuture.failedFuture(new EngineException(reason, null));
    }

    /** The message of a failure, without what futures wrap around it. */
    static String reason(Throwable failure) {
        Throwable cause = failure.getCause();
        return String.valueOf((failure instanceof CompletionException && cause != null ? cause : failure).getMessage());
    }
}
