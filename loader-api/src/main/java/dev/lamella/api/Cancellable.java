package dev.lamella.api;

/**
 * The base class of events that a listener can cancel. Later listeners are then not called, and the publisher can check
 * {@link #isCancelled()}.
 */
public abstract class Cancellable {
    private volatile boolean cancelled;

    /** Creates an event that is not cancelled. */
    protected Cancellable() {}

    /** Cancels the event. This cannot be undone. */
    public final void cancel() {
        cancelled = true;
    }

    /** Whether a listener has cancelled the event. */
    public final boolean isCancelled() {
        return cancelled;
    }
}
