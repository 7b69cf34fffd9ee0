package dev.lamella.core;

import dev.lamella.api.Problem;
import java.util.List;

/**
 * All that a start would find, short of running mod code.
 *
 * @param order the mods that would load, in order
 * @param problems why the others would not, and the first mistakes of those that would
 * @param warnings what is odd, but stops nothing
 */
public record CheckReport(List<String> order, List<Problem> problems, List<String> warnings) {
    /** Copies the lists. */
    public CheckReport {
        order = List.copyOf(order);
        problems = List.copyOf(problems);
        warnings = List.copyOf(warnings);
    }

    /** Whether there is no problem. */
    public boolean ok() {
        return problems.isEmpty();
    }
}
