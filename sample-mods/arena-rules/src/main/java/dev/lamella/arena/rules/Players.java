package dev.lamella.arena.rules;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.arena.Field;
import dev.lamella.arena.Player;
import dev.lamella.arena.Position;
import dev.lamella.arena.Servers;
import dev.lamella.engine.App;
import dev.lamella.engine.Engine;
import dev.lamella.engine.Entities;
import dev.lamella.engine.Entity;
import dev.lamella.engine.Every;
import dev.lamella.engine.Manager;
import dev.lamella.engine.Network;
import dev.lamella.engine.ServerCall;
import dev.lamella.engine.Subsystem;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A map's side of remote play. A player who steps over its edge moves to the next map. */
@Subsystem(side = Platform.SERVER, after = Combat.class)
final class Players {
    private final Entities entities;
    private final Network network;
    private final Manager manager;

    Players(Engine engine, Manager manager) {
        this.entities = engine.entities();
        this.network = engine.network();
        this.manager = manager;
    }

    /** The id of the player's fighter, or 0. */
    @ServerCall("arena.find")
    long find(int player) {
        return entities.with(Player.class).stream()
                .filter(entity -> entity.get(Player.class).app() == player)
                .mapToLong(Entity::id)
                .findFirst()
                .orElse(0);
    }

    @ServerCall("arena.join")
    long join(int player) {
        long present = find(player);
        return present != 0
                ? present
                : manager.send(new Combat.Spawn('@')).add(new Player(player)).id();
    }

    @ServerCall("arena.step")
    CompletableFuture<Whereabouts> step(Entity fighter, Position at, Direction direction) {
        List<App> maps = Servers.maps(network);
        int edge = direction == Direction.EAST && at.x == Position.WIDTH - 1
                ? 1
                : direction == Direction.WEST && at.x == 0 ? -1 : 0;
        int next = maps.indexOf(network.self()) + edge;
        if (edge == 0 || next < 0 || next == maps.size()) {
            manager.send(new Combat.Advance(fighter, direction));
            return CompletableFuture.completedFuture(whereIs(fighter, at));
        }
        return network.move(fighter, maps.get(next).id())
                .thenCompose(id -> network.callEntity(id, "arena.enter", Whereabouts.class))
                .exceptionally(failure -> {
                    throw new ModRefusal(maps.get(next) + " did not take it");
                });
    }

    /** It comes in at the edge that faces the one it left by. */
    @ServerCall("arena.enter")
    Whereabouts enter(Entity fighter, Position at) {
        at.x = Position.WIDTH - 1 - at.x;
        return whereIs(fighter, at);
    }

    @Every(ticks = 2)
    void report() {
        if (Servers.maps(network).contains(network.self())) {
            // A drawing that gets lost is made up for by the next.
            var unused = network.call(
                    Servers.gate(network).id(),
                    "arena.report",
                    Void.class,
                    manager.find(Field.class).orElseThrow().draw());
        }
    }

    private Whereabouts whereIs(Entity fighter, Position at) {
        return new Whereabouts(fighter.id(), network.self().toString(), at.x, at.y);
    }
}
