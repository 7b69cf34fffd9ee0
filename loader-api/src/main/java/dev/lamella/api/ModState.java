package dev.lamella.api;

import java.util.Locale;

/** The lifecycle states that a mod can be in. */
public enum ModState {
    /** Loaded, with its commands, listeners, tasks and services active. */
    ENABLED,
    /** Loaded, with all its registrations inactive. */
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
