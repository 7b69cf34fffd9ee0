package dev.lamella.arena.rules;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.arena.Fighter;
import dev.lamella.arena.Position;
import dev.lamella.engine.Console;
import dev.lamella.engine.Engine;
import dev.lamella.engine.Entities;
import dev.lamella.engine.Entity;
import dev.lamella.engine.Network;
import dev.lamella.engine.Remote;
import dev.lamella.engine.Subsystem;
import java.util.concurrent.CompletableFuture;

/** The client's side of remote play: it sends moves, and keeps a copy of the server's fighters. */
@Subsystem(side = Platform.CLIENT)
final class Controls {
    private final Entities entities;
    private final Network network;

    Controls(Engine engine) {
        this.entities = engine.entities();
        this.network = engine.network();
    }

    record Go(Direction direction) {}

    @Console(name = "arena-go", help = "Moves your fighter, or strikes")
    CompletableFuture<String> go(Go go) {
        return network.server()
                .orElseThrow(() -> new ModRefusal("No server is connected."))
                .call("arena.go", Position.class, go.direction().name())
                .thenApply(at -> "You are at " + at.x + "," + at.y);
    }

    @Remote("arena.show")
    void show(String fighters) {
        entities.with(Fighter.class).forEach(Entity::destroy);
        entities.fromJson(fighters);
    }
}
