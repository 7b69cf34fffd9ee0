package dev.lamella.js;

/** Says why an {@code import} or a {@code require} leads to no file. */
final class NotFound extends RuntimeException {
    private static final long serialVersionUID = 1;

    NotFound(String reason) {
        super(reason);
    }
}
