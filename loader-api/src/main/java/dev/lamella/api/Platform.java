package dev.lamella.api;

import java.util.Locale;

/** Distinguishes server from client, both for a runtime and for the mods that are written for it. */
public enum Platform {
    /** A dedicated server. */
    SERVER,
    /** A player's game. */
    CLIENT,
    /** Both: a universal mod loads in any runtime, and a universal runtime loads any mod. */
    UNIVERSAL;

    /** Whether a runtime of this platform loads a mod for the given one. */
    public boolean runs(Platform mod) {
        return this == mod || this == UNIVERSAL || mod == UNIVERSAL;
    }

    /** The platform as a manifest writes it, in lower case. */
    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
