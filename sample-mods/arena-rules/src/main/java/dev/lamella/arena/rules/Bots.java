package dev.lamella.arena.rules;

import dev.lamella.api.NamedArgument;
import dev.lamella.api.Platform;
import dev.lamella.arena.Bot;
import dev.lamella.arena.EndMatch;
import dev.lamella.arena.Fighter;
import dev.lamella.arena.Position;
import dev.lamella.arena.Servers;
import dev.lamella.engine.Console;
import dev.lamella.engine.Engine;
import dev.lamella.engine.Entities;
import dev.lamella.engine.Entity;
import dev.lamella.engine.Handle;
import dev.lamella.engine.Manager;
import dev.lamella.engine.Network;
import dev.lamella.engine.On;
import dev.lamella.engine.ServerCall;
import dev.lamella.engine.Step;
import dev.lamella.engine.Subsystem;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** A match of bots, each of which goes for the nearest fighter until the time is up. */
@Subsystem(side = Platform.SERVER, after = Combat.class)
final class Bots {
    private static final int REST_TICKS = 10;

    private final Entities entities;
    private final Manager manager;
    private final Network network;

    Bots(Engine engine, Manager manager) {
        this.entities = engine.entities();
        this.manager = manager;
        this.network = engine.network();
    }

    record Match(Optional<Integer> bots, @NamedArgument("N") Optional<Integer> seconds) {
        Match {
            if (bots.filter(count -> count < 0 || count > 26).isPresent()) {
                throw new IllegalArgumentException("Give a number of bots from 0 to 26.");
            }
            if (seconds.orElse(1) < 1) {
                throw new IllegalArgumentException("A match lasts a second at least.");
            }
        }
    }

    @Console(name = "arena-match", help = "Starts a match on each map")
    CompletableFuture<String> match(Match match) {
        return CompletableFuture.allOf(Servers.maps(network).stream()
                        .map(map -> network.call(
                                map.id(),
                                "arena.begin",
                                Void.class,
                                match.bots().orElse(4),
                                match.seconds().orElse(300)))
                        .toArray(CompletableFuture<?>[]::new))
                .thenApply(begun -> "The match is on. Watch it with: arena");
    }

    @ServerCall("arena.begin")
    void begin(int bots, int seconds) {
        end(new EndMatch());
        for (int i = 0; i < bots; i++) {
            manager.send(new Combat.Spawn((char) ('A' + i))).add(new Bot());
        }
        manager.schedule("end of the match", Duration.ofSeconds(seconds), new EndMatch());
    }

    @Handle
    void end(EndMatch end) {
        entities.with(Bot.class).forEach(Entity::destroy);
    }

    @On(Step.UPDATE)
    void hunt(Entity entity, Bot bot) {
        if (--bot.rest > 0) {
            return;
        }
        bot.rest = REST_TICKS;
        Position at = entity.get(Position.class);
        entities.with(Fighter.class).stream()
                .filter(other -> !other.equals(entity))
                .map(other -> other.get(Position.class))
                .min(Comparator.comparingInt(at::distanceTo))
                .ifPresent(prey -> manager.send(new Combat.Advance(entity, towards(prey, at))));
    }

    private static Direction towards(Position prey, Position at) {
        return Collections.min(
                List.of(Direction.values()),
                Comparator.comparingInt(direction -> direction.from(at).distanceTo(prey)));
    }
}
