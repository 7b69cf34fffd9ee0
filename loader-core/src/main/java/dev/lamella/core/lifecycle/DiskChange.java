package dev.lamella.core.lifecycle;

import dev.lamella.core.discovery.Rejection;

/** A change of a mod's files that takes part in a transaction, after the old code has stopped and before the new starts. */
public interface DiskChange {
    void apply() throws Rejection;

    void undo() throws Rejection;
}
