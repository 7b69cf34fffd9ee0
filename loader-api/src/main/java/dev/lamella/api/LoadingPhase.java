package dev.lamella.api;

/** How early a mod loads, among those whose relations are met. */
public enum LoadingPhase {
    /** Before the others. */
    PRE_DEFAULT,
    /** The default. */
    DEFAULT,
    /** After the others. */
    POST_DEFAULT
}
