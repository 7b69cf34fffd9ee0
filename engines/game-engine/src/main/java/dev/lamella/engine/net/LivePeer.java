package dev.lamella.engine.net;

import dev.lamella.api.Platform;
import dev.lamella.engine.App;
import dev.lamella.engine.Peer;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A peer, and the calls that the game makes to it. */
final class LivePeer implements Peer {
    private final App app;
    private final Platform side;
    private final Wire wire;
    private final Remotes remotes;

    LivePeer(App app, Platform side, Wire wire, Remotes remotes) {
        this.app = app;
        this.side = side;
        this.wire = wire;
        this.remotes = remotes;
    }

    @Override
    public App app() {
        return app;
    }

    /** What the other end is on this connection: the server or a client. */
    Platform side() {
        return side;
    }

    Wire wire() {
        return wire;
    }

    @Override
    public <R> CompletableFuture<R> call(String method, Class<R> result, @Nullable Object... arguments) {
        return remotes.call(this, method, result, arguments);
    }

    @Override
    public String toString() {
        return app.toString();
    }
}
