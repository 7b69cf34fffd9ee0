package dev.lamella.core.lifecycle;

import dev.lamella.core.support.text.Rejection;

/** Work that has the mods to itself. */
public interface Operation {
    /** Does the work, and returns what to tell the person who asked for it. */
    String run() throws Rejection;
}
