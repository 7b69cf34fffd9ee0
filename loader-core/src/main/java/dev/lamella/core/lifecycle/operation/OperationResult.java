package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import java.util.List;

/** What an operation changed, or why it changed nothing. */
public record OperationResult(List<ModChange> changes, List<Problem> problems) {
    static OperationResult refused(String message) {
        return new OperationResult(List.of(), List.of(new Problem("", Code.REFUSED, message)));
    }
}
