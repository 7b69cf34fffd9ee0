package dev.lamella.engine.net;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import dev.lamella.api.Platform;
import dev.lamella.engine.App;
import dev.lamella.engine.EngineEvent;
import dev.lamella.engine.Network;
import dev.lamella.engine.Peer;
import dev.lamella.engine.loop.Mailbox;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** The peers that are connected, and the way of their calls onto the tick thread. */
public final class Switchboard implements Network {
    /** Beyond this a peer's socket is not read, so a flood waits in its own process. */
    private static final int MOST_QUEUED_CALLS = 64;

    private final Topology topology;
    private final Mailbox mailbox;
    private final Remotes remotes;
    private final Consumer<EngineEvent> announce;
    private final List<LivePeer> peers = new ArrayList<>();
    private final Map<Platform, LivePeer> ownSides = new EnumMap<>(Platform.class);

    public Switchboard(Topology topology, Mailbox mailbox, Remotes remotes, Consumer<EngineEvent> announce) {
        this.topology = topology;
        this.mailbox = mailbox;
        this.remotes = remotes;
        this.announce = announce;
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
        return peers(Platform.SERVER).stream().findFirst();
    }

    @Override
    public List<Peer> clients() {
        return peers(Platform.CLIENT);
    }

    /** Connects a host's two sides, once. Their calls go through JSON too, so that a game acts the same either way. */
    public void connectOwnSides() {
        if (ownSides.isEmpty()) {
            connectOwnSide(Platform.CLIENT, Platform.SERVER);
            connectOwnSide(Platform.SERVER, Platform.CLIENT);
        }
    }

    /** Any thread may call it. */
    LivePeer connect(App app, Platform side, Wire wire) {
        var peer = new LivePeer(app, side, wire, remotes);
        mailbox.post(() -> {
            peers.add(peer);
            announce.accept(new EngineEvent.Connected(peer));
        });
        return peer;
    }

    /** Any thread may call it. */
    void disconnect(Peer peer) {
        mailbox.post(() -> {
            peers.remove(peer);
            announce.accept(new EngineEvent.Disconnected(peer));
        });
    }

    /** What answers a peer's calls, for the thread that reads them. */
    Wire answering(LivePeer caller) {
        var room = new Semaphore(MOST_QUEUED_CALLS);
        return (method, arguments) -> {
            try {
                room.acquire();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return Wire.refuse("the process is stopping");
            }
            return dispatch(caller, method, arguments, room::release);
        };
    }

    private void connectOwnSide(Platform side, Platform callers) {
        Wire wire = (method, arguments) ->
                dispatch(Objects.requireNonNull(ownSides.get(callers)), method, arguments, () -> {});
        ownSides.put(side, connect(self(), side, wire));
    }

    private CompletableFuture<JsonElement> dispatch(
            LivePeer caller, String method, JsonArray arguments, Runnable taken) {
        var reply = new CompletableFuture<JsonElement>();
        boolean posted = mailbox.post(() -> {
            taken.run();
            remotes.answer(caller, method, arguments, reply);
        });
        return posted ? reply : Wire.refuse("the process is stopping");
    }

    private List<Peer> peers(Platform side) {
        mailbox.requireTickThread();
        return peers.stream()
                .filter(peer -> peer.side() == side)
                .map(Peer.class::cast)
                .toList();
    }
}
