package dev.lamella.arena;

import dev.lamella.engine.Component;

/** A cell of the field, counted from the top left. */
@Component
public final class Position {
    public static final int WIDTH = 24;
    public static final int HEIGHT = 8;

    public int x;
    public int y;

    public Position(int x, int y) {
        this.x = x;
        this.y = y;
    }

    /** The number of straight steps to another cell. */
    public int distanceTo(Position other) {
        return Math.abs(x - other.x) + Math.abs(y - other.y);
    }
}
