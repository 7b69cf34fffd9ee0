package dev.lamella.api;

import java.util.List;

/**
 * Describes, from a heap dump, what holds an unloaded mod in memory.
 *
 * @param mod the mod that it belonged to
 * @param copies how many unloaded copies of the mod are held in this way
 * @param strength whether that is a leak
 * @param chain the shortest path of references from a thread or a static field to the mod. Each element describes a
 *     field or a similar step
 * @param message the same information in sentences, including whose field must be cleared
 */
public record LeakTrace(String mod, int copies, Strength strength, List<String> chain, String message) {
    /** Copies the chain. */
    public LeakTrace {
        chain = List.copyOf(chain);
    }

    /** How a mod is held. */
    public enum Strength {
        /** The mod stays in memory until the holder drops its reference. */
        STRONG,
        /** The mod is held only through a soft reference, which the JVM clears before memory runs out. */
        SOFT,
        /** The mod is held by something that a heap dump leaves out; the chain is empty. */
        UNKNOWN
    }
}
