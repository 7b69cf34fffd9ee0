package dev.lamella.runtime.console;

import dev.lamella.api.ModState;
import dev.lamella.api.Problem;
import dev.lamella.api.Reply;
import dev.lamella.core.CheckReport;
import dev.lamella.runtime.text.Colour;
import dev.lamella.runtime.text.EscapingWriter;
import dev.lamella.runtime.text.Text;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Answers for people.
 *
 * @param out takes the output, and the whole report of {@code check}
 * @param err takes the progress and the problems of a command
 */
public record PlainReplies(PrintStream out, PrintStream err, boolean colour) implements Replies {
    @Override
    public void write(String command, Reply reply) {
        if (colour && reply.data().containsKey("mods")) {
            paintStates(Text.lines(reply.output())).forEach(out::println);
        } else if (!reply.output().isEmpty()) {
            print(out, "", reply.output(), System.lineSeparator());
        }
        reply.problems().forEach(problem -> print(err, problem));
    }

    @Override
    public void progress(String line) {
        print(err, "", line, System.lineSeparator());
    }

    @Override
    public void write(CheckReport report) {
        if (!report.order().isEmpty()) {
            out.println("Load order: " + Text.line(String.join(", ", report.order())));
        }
        report.warnings().forEach(warning -> print(out, Colour.YELLOW, "warning", warning));
        report.problems().forEach(problem -> print(out, problem));
        boolean clean = report.problems().isEmpty();
        String verdict = !clean
                ? Colour.RED.on(Text.count(report.problems().size(), "problem"), colour)
                : report.warnings().isEmpty()
                        ? Colour.GREEN.on("no problems", colour)
                        : Colour.YELLOW.on(Text.count(report.warnings().size(), "warning"), colour);
        out.println(Text.count(report.order().size(), "mod") + " would load; " + verdict + ".");
        out.flush();
    }

    private void print(PrintStream stream, Problem problem) {
        print(stream, Colour.RED, "error[" + problem.code() + "]", problem.message());
    }

    private void print(PrintStream stream, Colour paint, String heading, String message) {
        print(stream, paint.on(heading, colour) + ": ", message, "\n    ");
    }

    private static void print(PrintStream stream, String heading, String text, String separator) {
        try (var writer = new EscapingWriter(stream)) {
            writer.writeVerbatim(heading);
            writer.writeLines(text, separator);
            writer.writeVerbatim(System.lineSeparator());
            writer.flush();
        }
    }

    /** In the table of {@code list}, a state is a whole cell: two spaces or more set it apart. */
    private static List<String> paintStates(List<String> rows) {
        Map<String, Colour> paints = Map.of(
                ModState.ENABLED.id(), Colour.GREEN,
                ModState.DISABLED.id(), Colour.YELLOW,
                ModState.UNLOADED.id(), Colour.FAINT,
                ModState.FAILED.id(), Colour.RED);
        Pattern state = Pattern.compile("(?<= {2})(" + String.join("|", paints.keySet()) + ")(?= {2}| ?$)");
        return rows.stream()
                .map(row -> state.matcher(row)
                        .replaceFirst(cell ->
                                paints.getOrDefault(cell.group(), Colour.BOLD).on(cell.group(), true)))
                .toList();
    }
}
