package dev.lamella.api;

/**
 * A mod has completed a step of its lifecycle. It is published on the callback thread, so a listener is held to a
 * callback's rules. The steps of an operation that is rolled back, and of the roll-back, are published too.
 *
 * @param mod the mod
 * @param step the step
 */
public record ModEvent(Mod mod, Step step) {
    /** The steps, in the order of a mod's life. */
    public enum Step {
        /** {@code onLoad} has returned. */
        LOADED,
        /** The mod's ways in are open. */
        ENABLED,
        /** {@code onReady} has been called. */
        READY,
        /** The mod is disabled. */
        DISABLED,
        /** The mod is unloaded. */
        UNLOADED
    }
}
