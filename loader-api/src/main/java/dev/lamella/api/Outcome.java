package dev.lamella.api;

import java.util.List;

/**
 * The result of an operation of {@link Mods}: success, or the problems that made it fail.
 *
 * @param problems why it failed, the first cause first; empty if it succeeded
 */
public record Outcome(List<Problem> problems) {
    /** Copies the list. */
    public Outcome {
        problems = List.copyOf(problems);
    }

    /** Whether the operation succeeded. */
    public boolean ok() {
        return problems.isEmpty();
    }
}
