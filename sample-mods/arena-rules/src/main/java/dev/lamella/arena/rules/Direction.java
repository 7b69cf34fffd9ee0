package dev.lamella.arena.rules;

import dev.lamella.arena.Position;

/** One step on the field. */
enum Direction {
    NORTH(0, -1),
    EAST(1, 0),
    SOUTH(0, 1),
    WEST(-1, 0);

    private final int dx;
    private final int dy;

    Direction(int dx, int dy) {
        this.dx = dx;
        this.dy = dy;
    }

    /** The neighbouring cell, or the same one at a wall. */
    Position from(Position at) {
        return new Position(
                Math.max(0, Math.min(Position.WIDTH - 1, at.x + dx)),
                Math.max(0, Math.min(Position.HEIGHT - 1, at.y + dy)));
    }
}
