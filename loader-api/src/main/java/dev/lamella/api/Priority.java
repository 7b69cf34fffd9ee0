package dev.lamella.api;

/** When a listener hears of an event, among the others. */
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
