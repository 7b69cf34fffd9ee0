package dev.lamella.arena.rules;

import dev.lamella.api.Platform;
import dev.lamella.arena.Bot;
import dev.lamella.arena.Fighter;
import dev.lamella.arena.Position;
import dev.lamella.engine.Console;
import dev.lamella.engine.Engine;
import dev.lamella.engine.Entities;
import dev.lamella.engine.Entity;
import dev.lamella.engine.Manager;
import dev.lamella.engine.On;
import dev.lamella.engine.Step;
import dev.lamella.engine.Subsystem;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Starts a match of bots, each of which goes for the nearest fighter. */
@Subsystem(side = Platform.SERVER, after = Combat.class)
final class Bots {
    private static final int REST_TICKS = 10;

    private final Entities entities;
    private final Manager manager;

    Bots(Engine engine, Manager manager) {
        this.entities = engine.entities();
        this.manager = manager;
    }

    record Match(Optional<Integer> bots) {
        Match {
            if (bots.filter(count -> count < 0 || count > 26).isPresent()) {
                throw new IllegalArgumentException("Give a number of bots from 0 to 26.");
            }
        }
    }

    @Console(name = "arena-match", help = "Starts a match")
    String match(Match match) {
        entities.with(Bot.class).forEach(Entity::destroy);
        for (int i = 0; i < match.bots().orElse(4); i++) {
            manager.send(new Combat.Spawn((char) ('A' + i))).add(new Bot());
        }
        return "The match is on. Watch it with: arena";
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
