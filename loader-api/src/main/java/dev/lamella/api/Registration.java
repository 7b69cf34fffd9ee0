package dev.lamella.api;

/**
 * A handle to something that a mod registered, such as a command, listener, task or service. The runtime releases it
 * with the mod; {@link #close} is for ending it sooner.
 */
public interface Registration extends AutoCloseable {
    /** Ends the registration permanently. It does not wait for a call in progress, and a second close does nothing. */
    @Override
    void close();
}
