package dev.lamella.engine;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The processes of the start configuration, and the connections to them. A host is its own server and client. */
public interface Network {
    /** This process: the app that {@code --set app=ID} picked, or else app 1 without an address. */
    App self();

    /** The app with that id. */
    Optional<App> app(int id);

    /** The apps of a type, in any letter case. */
    List<App> apps(String type);

    /** The server, while this process is connected to it as a client. */
    Optional<Peer> server();

    /** The clients that are connected to this process. */
    List<Peer> clients();

    /** The other servers that are connected to this one. */
    List<Peer> servers();

    /**
     * Calls a {@link ServerCall} method of a server, which may be this one. The future fails as that of {@link Peer#call} does, and at once if the server is
     * not connected.
     */
    <R> CompletableFuture<R> call(int app, String method, Class<R> result, @Nullable Object... arguments);

    /** The same for the first server of a type, in the order of the start configuration, that is this one or is connected. */
    <R> CompletableFuture<R> call(String type, String method, Class<R> result, @Nullable Object... arguments);

    /**
     * Calls a {@link ServerCall} method for an entity, on the server whose id is part of the entity's. The calls from one process start in
     * the order they were made. The future also fails if there is no such entity, or it lacks the method's component.
     */
    <R> CompletableFuture<R> callEntity(long entity, String method, Class<R> result, @Nullable Object... arguments);

    /**
     * Destroys an entity here, and makes it anew on another server, as {@link Entities#fromJson} would but with a new id, which the future gives. If that
     * server is not connected, nothing changes. If it refuses the entity, that comes back under its old id. If it is lost before it has
     * answered, the future times out, and {@link EngineEvent.Moved} gives the new id once the server is back.
     *
     * @throws IllegalArgumentException if the entity is destroyed, or JSON cannot hold one of its components
     */
    CompletableFuture<Long> move(Entity entity, int app);
}
