package dev.lamella.core.support.text;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import java.util.List;

/** Thrown to refuse a mod or a whole operation, with the problems that the user will read. */
public final class Rejection extends Exception {
    private static final long serialVersionUID = 1;

    private final transient List<Problem> problems;
    private transient List<String> versions = List.of();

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

    /** Notes, for the log, the mods and versions that the operation has read, such as {@code shop 2.0.0}. */
    public Rejection concerning(List<String> titles) {
        versions = titles;
        return this;
    }

    public List<String> versions() {
        return versions;
    }

    public List<Problem> problems() {
        return problems;
    }

    public Problem first() {
        return problems.get(0);
    }
}
