package dev.lamella.api;

import java.util.Optional;

/**
 * Describes a mod that the runtime has discovered, whether or not it is loaded.
 *
 * @param name its name, or its file or folder name if it has no readable name
 * @param manifest its manifest, if that can be read
 * @param state its state
 * @param problem why it failed, or why it could not be enabled
 */
public record ModStatus(String name, Optional<Manifest> manifest, ModState state, Optional<Problem> problem) {}
