package dev.lamella.api;

/** Determines the order of the listeners of an event, or of the services of a type. */
public enum Priority {
    /** Before all others. */
    FIRST,
    /** Before the usual ones: the place to cancel. */
    EARLY,
    /** The default. */
    NORMAL,
    /** After the usual ones. */
    LATE,
    /** After all others: the place to record what happened. */
    LAST
}
