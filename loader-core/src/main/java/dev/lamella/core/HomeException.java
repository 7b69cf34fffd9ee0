package dev.lamella.core;

import dev.lamella.core.support.text.BadInput;

/** A home cannot be used: it is missing or in use, or its settings are wrong. The message is for the user. */
public final class HomeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    HomeException(BadInput cause) {
        super(cause.getMessage());
    }
}
