package dev.lamella.api;

import java.util.Optional;

/**
 * Whether one mod can do its work, as {@link Mods#health} has found it.
 *
 * @param mod its name
 * @param state its state; {@link ModState#UNLOADED} also for a required mod that is not installed
 * @param required whether {@code lamella.json} lists it under {@code required}, or it has called {@link ModRuntime#requireHealth}
 * @param problem why it is not enabled, or what its {@link ModEntry#checkHealth} has said; empty if it is enabled and healthy
 */
public record ModHealth(String mod, ModState state, boolean required, Optional<Problem> problem) {}
