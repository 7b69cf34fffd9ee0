package dev.lamella.arena;

import dev.lamella.engine.Component;

/** One who strikes and can fall. */
@Component
public final class Fighter {
    /** The letter that stands for it on the field. */
    public final char mark;

    public int health;
    public int hits;

    public Fighter(char mark) {
        this.mark = mark;
    }
}
