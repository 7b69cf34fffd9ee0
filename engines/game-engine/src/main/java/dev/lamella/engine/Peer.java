package dev.lamella.engine;

import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** One connection to the other side, or to another server. After a reconnect there is a new peer, and the old one stays lost. */
public interface Peer {
    /** The process at the other end. */
    App app();

    /**
     * Calls a {@link Remote} method there or, between servers, a {@link ServerCall} method. Calls to one peer start in the order they were made. The future fails with an
     * {@link EngineException} if the method is unknown or fails, the peer is lost, or {@code callTimeout} passes.
     *
     * @param result the class of the result: {@link Void} for none, an array or a record for several values
     */
    <R> CompletableFuture<R> call(String method, Class<R> result, @Nullable Object... arguments);
}
