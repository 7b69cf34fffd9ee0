package dev.lamella.core.discovery;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import java.util.List;

/** Ends the work on a mod, or a whole operation, for reasons that the user will read. */
public final class Rejection extends Exception {
    private static final long serialVersionUID = 1;

    private final transient List<Problem> problems;

    public Rejection(List<Problem> problems) {
        super(problems.get(0).message(), null, false, false);
        this.problems = List.copyOf(problems);
    }

    public Rejection(Problem problem) {
        this(List.of(problem));
    }

    public Rejection(String mod, Code code, String message) {
        this(new Problem(mod, code, message));
    }

    public List<Problem> problems() {
        return problems;
    }

    public Problem first() {
        return problems.get(0);
    }
}
