package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Outcome;
import dev.lamella.api.Problem;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;

/** The flight recorder's event for an operation. */
@Name("dev.lamella.Operation")
@Label("Operation")
@Description("An operation on mods, such as a reload or an install")
@Category("Lamella")
@StackTrace(false)
final class OperationEvent extends Event {
    @Label("Command")
    final String command;

    @Label("Asked By")
    final String requester;

    @Label("Succeeded")
    boolean ok;

    @Label("Problems")
    String problems = "";

    private OperationEvent(String command, String requester) {
        this.command = command;
        this.requester = requester;
    }

    static Outcome around(String command, String requester, Supplier<Outcome> operation) {
        var event = new OperationEvent(command, requester);
        event.begin();
        try {
            Outcome result = operation.get();
            event.ok = result.problems().isEmpty();
            event.problems = result.problems().stream().map(Problem::message).collect(Collectors.joining("\n"));
            return result;
        } finally {
            event.commit();
        }
    }
}
