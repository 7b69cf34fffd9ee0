package dev.lamella.api;

import java.util.List;

/**
 * Describes, from a heap dump, what holds an unloaded mod in memory.
 *
 * @param mod the mod that it belonged to
 * @param copies how many unloaded copies of the mod are held in this way
 * @param strength whether that is a leak
 * @param chain the shortest way from a thread or a static field to the mod, with a field or a like step in each text
 * @param message all this in words, and whose field to clear
 */
public record LeakTrace(String mod, int copies, Strength strength, List<String> chain, String message) {
    /** Copies the chain. */
    public LeakTrace {
        chain = List.copyOf(chain);
    }

    /** How a mod is held. */
    public enum Strength {
        /** It stays until the holder lets go. */
        STRONG,
        /** Only through a soft reference, which the JVM clears before memory runs out. */
        SOFT,
        /** By something that a heap dump leaves out; the chain is empty. */
        UNKNOWN
    }
}
