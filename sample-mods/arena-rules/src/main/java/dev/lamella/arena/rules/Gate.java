package dev.lamella.arena.rules;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.arena.Board;
import dev.lamella.arena.Servers;
import dev.lamella.engine.App;
import dev.lamella.engine.Engine;
import dev.lamella.engine.EngineEvent;
import dev.lamella.engine.Listen;
import dev.lamella.engine.Network;
import dev.lamella.engine.Peer;
import dev.lamella.engine.Remote;
import dev.lamella.engine.ServerCall;
import dev.lamella.engine.Subsystem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** Takes the clients' moves to their fighters, wherever those are, and shows the maps. */
@Subsystem(side = Platform.SERVER)
final class Gate {
    private final Engine engine;
    private final Network network;
    private final Known known;

    /** The id of each client's fighter, as far as it is known. */
    private static final class Known {
        final Map<Integer, Long> fighters = new HashMap<>();
    }

    Gate(Engine engine) {
        this.engine = engine;
        this.network = engine.network();
        this.known = engine.keep("fighters", new Known());
    }

    @Remote("arena.go")
    CompletableFuture<Whereabouts> go(Peer client, Direction direction) {
        int player = client.app().id();
        Long last = known.fighters.remove(player);
        return (last != null ? CompletableFuture.completedFuture(last) : findOrJoin(player))
                .thenCompose(fighter -> network.callEntity(fighter, "arena.step", Whereabouts.class, direction))
                .handle((now, failure) -> {
                    if (failure != null) {
                        throw new ModRefusal("Your fighter cannot move, and is sought anew at your next try. "
                                + Objects.requireNonNullElse(failure.getCause(), failure)
                                        .getMessage());
                    }
                    known.fighters.put(player, now.fighter());
                    return now;
                });
    }

    /** Asks each map in turn. A player whom none has comes in on the first that is up. */
    private CompletableFuture<Long> findOrJoin(int player) {
        CompletableFuture<Long> found = CompletableFuture.completedFuture(0L);
        for (String method : List.of("arena.find", "arena.join")) {
            for (App map : Servers.maps(network)) {
                found = found.thenCompose(id -> id != 0
                        ? CompletableFuture.completedFuture(id)
                        : network.call(map.id(), method, Long.class, player).exceptionally(down -> 0L));
            }
        }
        return found;
    }

    @ServerCall("arena.report")
    void report(Peer map, String drawing) {
        engine.singleton(Board.class).maps.put(map.app().id(), map.app() + "\n" + drawing);
    }

    @Listen
    void lost(EngineEvent.ServerDisconnected event) {
        App map = event.server().app();
        engine.singleton(Board.class).maps.replace(map.id(), map + " is down.");
    }
}
