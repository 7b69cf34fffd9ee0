package dev.lamella.arena.rules;

import dev.lamella.api.Platform;
import dev.lamella.arena.Fighter;
import dev.lamella.arena.Player;
import dev.lamella.arena.Position;
import dev.lamella.engine.Engine;
import dev.lamella.engine.Entities;
import dev.lamella.engine.Entity;
import dev.lamella.engine.Every;
import dev.lamella.engine.Manager;
import dev.lamella.engine.Network;
import dev.lamella.engine.Peer;
import dev.lamella.engine.Remote;
import dev.lamella.engine.Subsystem;

/** The server's side of remote play: it takes the clients' moves, and shows them the field. */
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

    /** A client's first move brings its fighter in. */
    @Remote("arena.go")
    Position go(Peer client, String direction) {
        Direction way = Direction.named(direction);
        var player = new Player(client.app().id());
        Entity fighter = entities.with(Player.class).stream()
                .filter(entity -> entity.get(Player.class).equals(player))
                .findFirst()
                .orElseGet(() -> manager.send(new Combat.Spawn('@')).add(player));
        manager.send(new Combat.Advance(fighter, way));
        return fighter.get(Position.class);
    }

    @Every(ticks = 2)
    void show() {
        for (Peer client : network.clients()) {
            // A host's own client sees the very entities.
            if (!client.app().equals(network.self())) {
                // A copy that gets lost is made up for by the next.
                var unused = client.call("arena.show", Void.class, entities.toJson(entities.with(Fighter.class)));
            }
        }
    }
}
