package dev.lamella.arena;

import dev.lamella.engine.Component;

/** A fighter that the rules steer. */
@Component
public final class Bot {
    /** The ticks until its next move. */
    public int rest;

    public Bot() {}
}
