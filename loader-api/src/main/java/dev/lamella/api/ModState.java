package dev.lamella.api;

import java.util.Locale;

/** Where a mod stands in its lifecycle. */
public enum ModState {
    /** Loaded, with its commands, listeners, tasks and services open. */
    ENABLED,
    /** Loaded, with all its ways in closed. */
    DISABLED,
    /** Not loaded. */
    UNLOADED,
    /** Not loaded, because of a problem. */
    FAILED;

    /** The state as the console writes it, in lower case. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
