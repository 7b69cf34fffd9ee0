package dev.lamella.core.support.home;

import dev.lamella.core.support.text.Rejection;

/** A change of mods' files that takes part in a transaction. */
public interface DiskChange {
    /** Called after the old code has stopped, and before the new starts. */
    void apply() throws Rejection;

    /** Makes the change final, as the transaction's last step. */
    void commit() throws Rejection;

    /** Takes back as much as {@link #apply} has done, even if that failed. */
    void undo() throws Rejection;
}
