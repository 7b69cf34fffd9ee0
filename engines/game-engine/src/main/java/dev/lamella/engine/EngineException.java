package dev.lamella.engine;

import org.jspecify.annotations.Nullable;

/** Why a procedure, a remote call or a command failed. Its message is for people. */
public final class EngineException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Has no stack trace, which would keep the calling mods in memory. */
    public EngineException(String message, @Nullable Throwable cause) {
        super(message, cause, false, false);
    }
}
