package dev.lamella.api;

/** Something that a mod registered. The runtime releases it with the mod; {@link #close} is for ending it sooner. */
public interface Registration extends AutoCloseable {
    /** Ends the registration for good. It does not wait for a call in progress, and a second close does nothing. */
    @Override
    void close();
}
