package dev.lamella.js;

/** Ends a script's run. Where a call of Java throws it, a script may catch it, but each further call throws it again. */
final class Halt extends RuntimeException {
    private static final long serialVersionUID = 1;

    Halt(String reason) {
        super(reason);
    }
}
