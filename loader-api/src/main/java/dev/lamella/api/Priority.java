package dev.lamella.api;

/** Determines the order of the listeners of an event, or of the services of a type. */
public enum Priority {
    /** Before all others. */
    FIRST,
    /** Before the normal ones. Use this priority to cancel an event. */
    EARLY,
    /** The default. */
    NORMAL,
    /** After the usual ones. */
    LATE,
    /** After all others. Use this priority to record what happened. */
    LAST
}
