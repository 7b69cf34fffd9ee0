package dev.lamella.runtime;

/** The command line cannot be obeyed. The message is for the user. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UsageException(String message) {
        super(message);
    }
}
