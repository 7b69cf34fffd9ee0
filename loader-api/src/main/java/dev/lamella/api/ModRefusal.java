package dev.lamella.api;

/**
 * The exception that a mod throws to decline a request, from {@code onLoad}, {@code onEnable}, {@code checkDisable},
 * {@code checkUnload} or a command. The operator sees the reason under the code {@link Problem.Code#REFUSED}, with no
 * stack trace.
 */
public final class ModRefusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Refuses for a reason that an operator can act on. */
    public ModRefusal(String reason) {
        super(reason, null, false, false);
    }
}
