package dev.lamella.engine.net;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import dev.lamella.api.Platform;
import dev.lamella.engine.App;
import dev.lamella.engine.EngineEvent;
import dev.lamella.engine.Entity;
import dev.lamella.engine.Network;
import dev.lamella.engine.Peer;
import dev.lamella.engine.declare.Role;
import dev.lamella.engine.entity.Ids;
import dev.lamella.engine.loop.Mailbox;
import dev.lamella.engine.loop.RemoteWork;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The peers that are connected, and the way of their calls onto the tick thread. */
public final class Switchboard implements Network {
    /** Beyond this much in calls that have not begun, a peer's socket is not read, so a flood waits in its own process. */
    private static final int ROOM_BYTES = 4 * Link.MESSAGE_BYTES;

    private static final int MOST_CALLS_OF_A_CLIENT = 64;
    private static final int MOST_CALLS_OF_A_SERVER = 16_384;

    private final Topology topology;
    private final Mailbox mailbox;
    private final Remotes remotes;
    private final Replicas replicas;
    private final Moves moves;
    private final Consumer<EngineEvent> announce;
    private final List<LivePeer> peers = new ArrayList<>();

    /** This server among the connected ones, by their ids. */
    private final Map<Integer, LivePeer> servers = new HashMap<>();

    private final Map<PeerKind, LivePeer> ownSides = new EnumMap<>(PeerKind.class);

    public Switchboard(
            Topology topology,
            Mailbox mailbox,
            Remotes remotes,
            Replicas replicas,
            Moves moves,
            Consumer<EngineEvent> announce) {
        this.topology = topology;
        this.mailbox = mailbox;
        this.remotes = remotes;
        this.replicas = replicas;
        this.moves = moves;
        this.announce = announce;
        if (topology.side().runs(Platform.SERVER)) {
            servers.put(topology.self().id(), ownSide(PeerKind.OTHER_SERVER, PeerKind.OTHER_SERVER));
        }
    }

    @Override
    public App self() {
        return topology.self();
    }

    @Override
    public Optional<App> app(int id) {
        return topology.app(id);
    }

    @Override
    public List<App> apps(String type) {
        return topology.apps().stream()
                .filter(app -> app.type().equalsIgnoreCase(type))
                .toList();
    }

    @Override
    public Optional<Peer> server() {
        return peers(PeerKind.OWN_SERVER).stream().findFirst();
    }

    @Override
    public List<Peer> clients() {
        return peers(PeerKind.CLIENT);
    }

    @Override
    public List<Peer> servers() {
        return peers(PeerKind.OTHER_SERVER);
    }

    @Override
    public <R> CompletableFuture<R> call(int app, String method, Class<R> result, @Nullable Object... arguments) {
        return withServer(
                app,
                "The call of " + method + " on ",
                result,
                server -> server.wire().request(Role.RemoteMethod.FOR_SERVERS + method, remotes.write(arguments)));
    }

    @Override
    public <R> CompletableFuture<R> call(String type, String method, Class<R> result, @Nullable Object... arguments) {
        mailbox.requireTickThread();
        List<App> apps = apps(type);
        return apps.stream()
                .filter(app -> servers.containsKey(app.id()))
                .findFirst()
                .or(() -> apps.stream().findFirst())
                .map(app -> call(app.id(), method, result, arguments))
                .orElseGet(() -> remotes.expect(
                        "The call of " + method,
                        result,
                        () -> Wire.refuse("the start configuration has no app of the type " + type)));
    }

    @Override
    public <R> CompletableFuture<R> callEntity(
            long entity, String method, Class<R> result, @Nullable Object... arguments) {
        return withServer(
                Ids.appOf(entity), "The call of " + method + " for entity " + entity + " on ", result, server -> {
                    JsonArray all = remotes.write(entity);
                    all.addAll(remotes.write(arguments));
                    return server.wire().request(Role.RemoteMethod.FOR_ENTITIES + method, all);
                });
    }

    @Override
    public CompletableFuture<Long> move(Entity entity, int app) {
        if (!entity.alive()) {
            throw new IllegalArgumentException(entity + " is destroyed, and cannot move");
        }
        return withServer(
                app, "The move of entity " + entity.id() + " to ", Long.class, server -> moves.begin(entity, server));
    }

    private <R> CompletableFuture<R> withServer(
            int app, String what, Class<R> result, Function<LivePeer, CompletableFuture<JsonElement>> request) {
        mailbox.requireTickThread();
        LivePeer server = servers.get(app);
        return server != null
                ? remotes.expect(what + server, result, () -> request.apply(server))
                : remotes.expect(
                        what + app(app).map(App::toString).orElse("app " + app),
                        result,
                        () -> Wire.refuse(topology.whyNotConnected(app)));
    }

    /** Connects a host's two sides, once. Their calls go through JSON too, so that a game acts the same either way. */
    public void connectOwnSides() {
        if (!ownSides.containsKey(PeerKind.CLIENT)) {
            connect(ownSide(PeerKind.CLIENT, PeerKind.OWN_SERVER));
            connect(ownSide(PeerKind.OWN_SERVER, PeerKind.CLIENT));
        }
    }

    private LivePeer ownSide(PeerKind kind, PeerKind callers) {
        var peer = new LivePeer(
                topology.self(),
                kind,
                (method, arguments) ->
                        dispatch(Objects.requireNonNull(ownSides.get(callers)), method, arguments, () -> {}),
                remotes);
        ownSides.put(kind, peer);
        return peer;
    }

    /** Any thread may call it. */
    LivePeer connect(App app, PeerKind kind, Wire wire) {
        return connect(new LivePeer(app, kind, wire, remotes));
    }

    private LivePeer connect(LivePeer peer) {
        mailbox.postRemote(sourceOf(peer), () -> {
            peers.add(peer);
            if (peer.kind() == PeerKind.OTHER_SERVER) {
                servers.put(peer.app().id(), peer);
                moves.repeatTo(peer);
                announce.accept(new EngineEvent.ServerConnected(peer));
                return;
            }
            if (peer.kind() == PeerKind.CLIENT && !peer.app().equals(self())) {
                replicas.addClient(peer);
            }
            announce.accept(new EngineEvent.Connected(peer));
        });
        return peer;
    }

    /** Any thread may call it. */
    void disconnect(LivePeer peer) {
        mailbox.postRemote(sourceOf(peer), () -> {
            peers.remove(peer);
            servers.remove(peer.app().id(), peer);
            replicas.removeClient(peer);
            announce.accept(
                    peer.kind() == PeerKind.OTHER_SERVER
                            ? new EngineEvent.ServerDisconnected(peer)
                            : new EngineEvent.Disconnected(peer));
        });
    }

    /** What answers a peer's calls, for the thread that reads them. */
    Wire.Receiver answering(LivePeer caller) {
        var room = new Semaphore(ROOM_BYTES);
        int least = ROOM_BYTES / (caller.kind() == PeerKind.CLIENT ? MOST_CALLS_OF_A_CLIENT : MOST_CALLS_OF_A_SERVER);
        return (method, arguments, bytes) -> {
            int taken = Math.max(bytes, least);
            try {
                room.acquire(taken);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return Wire.refuse("the process is stopping");
            }
            return dispatch(caller, method, arguments, () -> room.release(taken));
        };
    }

    private CompletableFuture<JsonElement> dispatch(
            LivePeer caller, String method, JsonArray arguments, Runnable begun) {
        var reply = new CompletableFuture<JsonElement>();
        boolean posted = mailbox.postRemote(sourceOf(caller), () -> {
            begun.run();
            try {
                if (method.equals(Moves.METHOD) && caller.kind() == PeerKind.OTHER_SERVER) {
                    reply.complete(moves.receive(arguments));
                } else if (method.equals(Replicas.METHOD) && caller.kind() == PeerKind.OWN_SERVER) {
                    reply.complete(replicas.receive(arguments));
                } else {
                    remotes.answer(caller, method, arguments, reply);
                }
            } catch (RuntimeException e) {
                reply.completeExceptionally(e);
            }
        });
        return posted ? reply : Wire.refuse("the process is stopping");
    }

    private RemoteWork.Source sourceOf(LivePeer peer) {
        if (peer.kind() == PeerKind.CLIENT) {
            return RemoteWork.Source.CLIENT;
        }
        return peer.kind() == PeerKind.OTHER_SERVER && peer.app().equals(self())
                ? RemoteWork.Source.THIS_SERVER
                : RemoteWork.Source.SERVER;
    }

    private List<Peer> peers(PeerKind kind) {
        mailbox.requireTickThread();
        return peers.stream()
                .filter(peer -> peer.kind() == kind)
                .map(Peer.class::cast)
                .toList();
    }
}
