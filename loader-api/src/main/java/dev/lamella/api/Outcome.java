package dev.lamella.api;

import java.util.List;

/**
 * The result of one of the {@link ModOperations}: what it has changed, or why it has failed.
 *
 * @param changes what it has done to each mod; empty if it has failed
 * @param problems why it has failed, the first cause first; empty if it has succeeded
 */
public record Outcome(List<ModChange> changes, List<Problem> problems) {
    /** Copies the lists. */
    public Outcome {
        changes = List.copyOf(changes);
        problems = List.copyOf(problems);
    }

    /** An operation that has changed nothing, because of this problem. */
    public static Outcome failed(Problem problem) {
        return new Outcome(List.of(), List.of(problem));
    }

    /** Whether the operation has succeeded. */
    public boolean ok() {
        return problems.isEmpty();
    }
}
