package dev.lamella.api;

/**
 * Specifies how early a mod loads, among the mods whose dependencies and {@code loadBefore} constraints are satisfied.
 */
public enum LoadingPhase {
    /** Before the others. */
    PRE_DEFAULT,
    /** The default. */
    DEFAULT,
    /** After the others. */
    POST_DEFAULT
}
