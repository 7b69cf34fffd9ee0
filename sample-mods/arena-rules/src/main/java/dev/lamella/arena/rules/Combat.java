package dev.lamella.arena.rules;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.arena.Fighter;
import dev.lamella.arena.Position;
import dev.lamella.engine.Command;
import dev.lamella.engine.Engine;
import dev.lamella.engine.Entities;
import dev.lamella.engine.Entity;
import dev.lamella.engine.Handle;
import dev.lamella.engine.On;
import dev.lamella.engine.Step;
import dev.lamella.engine.Subsystem;
import java.util.Optional;
import java.util.stream.IntStream;

/** A step into another fighter is a strike, and a fighter without health leaves the field. */
@Subsystem(side = Platform.SERVER)
final class Combat {
    private static final int HEALTH = 20;
    private static final int DAMAGE = 1;
    /** Shares no factor with the number of cells, so that its multiples visit them all, far apart. */
    private static final int SPAWN_STRIDE = 83;

    private static final int CELLS = Position.WIDTH * Position.HEIGHT;

    private final Entities entities;

    /** Puts a fighter on a free cell. */
    record Spawn(char mark) implements Command<Entity> {}

    /** Moves a fighter, or strikes the one in its way. */
    record Advance(Entity fighter, Direction direction) implements Command<Void> {}

    Combat(Engine engine) {
        entities = engine.entities();
    }

    @Handle
    Entity spawn(Spawn spawn) {
        Position free = IntStream.rangeClosed(1, CELLS)
                .map(i -> i * SPAWN_STRIDE % CELLS)
                .mapToObj(cell -> new Position(cell % Position.WIDTH, cell / Position.WIDTH))
                .filter(cell -> fighterAt(cell).isEmpty())
                .findFirst()
                .orElseThrow(() -> new ModRefusal("The arena is full."));
        return entities.create().add(free).add(new Fighter(spawn.mark()), HEALTH);
    }

    @On(Step.AWAKE)
    void arm(Fighter fighter, int health) {
        fighter.health = health;
    }

    @Handle
    void advance(Advance advance) {
        Position at = advance.fighter().get(Position.class);
        Position next = advance.direction().from(at);
        Optional<Entity> other = fighterAt(next);
        if (other.isEmpty()) {
            at.x = next.x;
            at.y = next.y;
        } else if (!other.get().equals(advance.fighter())) {
            other.get().get(Fighter.class).health -= DAMAGE;
            advance.fighter().get(Fighter.class).hits++;
        }
    }

    @On(Step.LATE_UPDATE)
    void bury(Entity entity, Fighter fighter) {
        if (fighter.health <= 0) {
            entity.destroy();
        }
    }

    private Optional<Entity> fighterAt(Position cell) {
        return entities.with(Position.class).stream()
                .filter(entity -> entity.get(Position.class).distanceTo(cell) == 0)
                .findFirst();
    }
}
