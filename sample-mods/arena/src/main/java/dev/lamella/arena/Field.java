package dev.lamella.arena;

import dev.lamella.api.Platform;
import dev.lamella.engine.Console;
import dev.lamella.engine.Engine;
import dev.lamella.engine.Entities;
import dev.lamella.engine.Entity;
import dev.lamella.engine.Network;
import dev.lamella.engine.Subsystem;
import java.util.Arrays;
import java.util.stream.Collectors;

/** Draws the entities of a map, and on a gate or a client the board. */
@Subsystem
public final class Field {
    private final Engine engine;
    private final Entities entities;

    Field(Engine engine) {
        this.engine = engine;
        entities = engine.entities();
    }

    @Console(name = "arena", help = "Draws the arena")
    String show() {
        Network network = engine.network();
        return engine.side() != Platform.CLIENT && Servers.maps(network).contains(network.self())
                ? draw()
                : String.join("\n\n", engine.singleton(Board.class).maps.values());
    }

    /** The field of this process, and a line for each fighter. */
    public String draw() {
        var rows = new char[Position.HEIGHT][Position.WIDTH];
        Arrays.stream(rows).forEach(row -> Arrays.fill(row, '.'));
        var scores = new StringBuilder();
        for (Entity entity : entities.with(Fighter.class)) {
            Fighter fighter = entity.get(Fighter.class);
            Position at = entity.get(Position.class);
            rows[at.y][at.x] = fighter.mark;
            String who = entity.has(Player.class)
                    ? "player " + entity.get(Player.class).app()
                    : "bot";
            scores.append("\n" + fighter.mark + "  " + who + " at " + at.x + "," + at.y + ", health " + fighter.health
                    + ", hits " + fighter.hits);
        }
        return Arrays.stream(rows).map(String::new).collect(Collectors.joining("\n"))
                + (scores.isEmpty() ? "\nNobody is here." : scores);
    }
}
