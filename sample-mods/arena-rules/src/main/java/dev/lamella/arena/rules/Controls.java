package dev.lamella.arena.rules;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.engine.Console;
import dev.lamella.engine.Engine;
import dev.lamella.engine.Network;
import dev.lamella.engine.Subsystem;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The client's side of remote play: it sends moves. */
@Subsystem(side = Platform.CLIENT)
final class Controls {

    private final Network network;

    Controls(Engine engine) {

        this.network = engine.network();
    }

    record Go(Direction direction, Optional<Integer> steps) {}

    @Console(name = "arena-go", help = "Moves your fighter, or strikes")
    CompletableFuture<String> go(Go go) {
        return step(go.direction(), go.steps().orElse(1))
                .thenApply(at -> "You are at " + at.x() + "," + at.y() + " on " + at.map());
    }

    private CompletableFuture<Whereabouts> step(Direction direction, int steps) {
        return network.server()
                .orElseThrow(() -> new ModRefusal("No server is connected."))
                .call("arena.go", Whereabouts.class, direction)
                .thenCompose(at -> steps > 1 ? step(direction, steps - 1) : CompletableFuture.completedFuture(at));
    }
}
