package dev.lamella.api;

import java.util.List;
import java.util.Map;

/**
 * The result of a console command: its output, or the problems that made it fail.
 *
 * @param problems why it failed; empty if it succeeded
 * @param output what to show a person
 * @param data what the JSON console adds, such as {@code mods} for {@code list}: lists, maps, text, numbers and
 *     booleans
 */
public record Reply(List<Problem> problems, String output, Map<String, Object> data) {
    /** Copies the list and the map. */
    public Reply {
        problems = List.copyOf(problems);
        data = Map.copyOf(data);
    }

    /** A success that has only output. */
    public static Reply of(String output) {
        return new Reply(List.of(), output, Map.of());
    }

    /** A failure. */
    public static Reply failed(List<Problem> problems) {
        return new Reply(problems, "", Map.of());
    }

    /** Whether the command succeeded. */
    public boolean ok() {
        return problems.isEmpty();
    }
}
