package dev.lamella.core.lifecycle.callback;

import dev.lamella.core.support.text.Log;

/** Lets a shutdown or a roll-back go on past a fault in the runtime's own work, such as a host's log that throws. */
public final class InternalErrors {
    private InternalErrors() {}

    /** Runs one step of a teardown, and logs what it throws. */
    public static void runOrLog(String what, Runnable step) {
        try {
            step.run();
        } catch (RuntimeException | Error fault) {
            log(what, fault);
        }
    }

    public static void log(String what, Throwable fault) {
        try {
            Log.CORE.error("The runtime failed in {}, and goes on", what, fault);
        } catch (RuntimeException | Error logFailure) {
            // The log is what is broken, so there is nowhere left to tell.
        }
    }
}
