package dev.lamella.api;

import java.util.Optional;

/**
 * The event that is published when the runtime has entered or left a world. Listeners run on the thread that asked for
 * the change.
 *
 * @param previous the world before
 * @param current the world now
 */
public record WorldChanged(Optional<World> previous, Optional<World> current) {}
