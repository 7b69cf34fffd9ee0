package dev.lamella.api;

/**
 * The event that is published when a mod has completed a step of its lifecycle. It is published on the callback thread,
 * so the rules for {@link ModEntry}'s callbacks apply to its listeners. The steps of an operation that is rolled back,
 * and of the roll-back, are published too.
 *
 * @param mod the mod
 * @param step the step
 */
public record ModEvent(Mod mod, Step step) {
    /** The steps, in the order of a mod's life. */
    public enum Step {
        /** {@code onLoad} has returned. */
        LOADED,
        /** The mod's registrations are active. */
        ENABLED,
        /** {@code onReady} has been called. */
        READY,
        /** The mod is disabled. */
        DISABLED,
        /** The mod is unloaded. */
        UNLOADED
    }
}
