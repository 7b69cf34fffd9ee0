package dev.lamella.js;

import org.mozilla.javascript.EvaluatorException;

/** Ends a script's run. It is an {@link Error} because Rhino runs no {@code catch} or {@code finally} for those. */
final class Halt extends Error {
    private static final long serialVersionUID = 1;

    /** The cause only records where the script was. */
    Halt(String reason) {
        super(reason, new EvaluatorException(reason), false, false);
    }
}
