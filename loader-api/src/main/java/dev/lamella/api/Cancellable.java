package dev.lamella.api;

/** An event that a listener can cancel. Later listeners then do not hear of it, and its publisher can ask. */
public abstract class Cancellable {
    private volatile boolean cancelled;

    /** An event that is not cancelled. */
    protected Cancellable() {}

    /** Cancels the event, for good. */
    public final void cancel() {
        cancelled = true;
    }

    /** Whether a listener has cancelled the event. */
    public final boolean isCancelled() {
        return cancelled;
    }
}
