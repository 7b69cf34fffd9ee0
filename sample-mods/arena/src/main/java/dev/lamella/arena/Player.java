package dev.lamella.arena;

import dev.lamella.engine.Component;

/**
 * A fighter that a client steers.
 *
 * @param app the client's id, by which it finds its fighter again after a reconnect
 */
@Component
public record Player(int app) {}
