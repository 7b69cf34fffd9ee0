package dev.lamella.core.support.home;

import dev.lamella.core.support.text.Rejection;
import java.util.List;

/** A change of mods' files that takes part in a transaction. */
public interface DiskChange {
    /** Called before the new code starts. The old code has stopped by then, unless the two overlap. */
    void apply() throws Rejection;

    /** Makes the change final, as the transaction's last step. */
    void commit() throws Rejection;

    /** Undoes as much as {@link #apply} has done, even if that failed. */
    void undo() throws Rejection;

    /** Whether the old code may start again although the undo has failed. It must not run on data that is not back. */
    boolean letsOldCodeRun();

    /** The mods whose files it takes away, so that they stop and do not start again. */
    List<String> removedMods();

    /** Whether the operation is only to make its checks, and to say what it would do. */
    boolean isDryRun();
}
