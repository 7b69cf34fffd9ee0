package dev.lamella.api;

import java.util.List;

/**
 * The event that is published when the probation of an install begins, and when it ends. It is published on the callback thread, as a
 * {@link ModEvent} is.
 *
 * @param mods the mods that the install has added or updated
 * @param step what has happened
 * @param message the same in whole sentences, with the cause
 */
public record ProbationEvent(List<String> mods, Step step, String message) {
    /** The beginning of a probation, and the ways in which it can end. */
    public enum Step {
        /** The mods are being watched. */
        STARTED,
        /** The update stays. The message says so if it is much slower than the old version. */
        PASSED,
        /** The update has failed, and the earlier versions are back. */
        ROLLED_BACK,
        /** The update has failed, but stays because it cannot be rolled back. */
        FAILED,
        /**
         * There is no verdict, because somebody has reloaded, rolled back or removed one of the mods, or they are not
         * enabled, or the runtime has stopped. In the last two cases the probation begins again when the mods next run.
         */
        CANCELLED
    }

    /** Copies the list. */
    public ProbationEvent {
        mods = List.copyOf(mods);
    }
}
