package dev.lamella.engine.net;

import dev.lamella.engine.App;
import dev.lamella.engine.Peer;
import dev.lamella.engine.declare.Role;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A peer, and the calls that the game makes to it. */
final class LivePeer implements Peer {
    private final App app;
    private final PeerKind kind;
    private final Wire wire;
    private final Remotes remotes;

    LivePeer(App app, PeerKind kind, Wire wire, Remotes remotes) {
        this.app = app;
        this.kind = kind;
        this.wire = wire;
        this.remotes = remotes;
    }

    @Override
    public App app() {
        return app;
    }

    PeerKind kind() {
        return kind;
    }

    Wire wire() {
        return wire;
    }

    @Override
    public <R> CompletableFuture<R> call(String method, Class<R> result, @Nullable Object... arguments) {
        String name = kind == PeerKind.OTHER_SERVER ? Role.RemoteMethod.FOR_SERVERS + method : method;
        return remotes.expect(
                "The call of " + method + " on " + app, result, () -> wire.request(name, remotes.write(arguments)));
    }

    @Override
    public String toString() {
        return app.toString();
    }
}
