package dev.lamella.api;

/**
 * Thrown by a call into a mod that cannot take it: the service is gone, its mod is not enabled, or the thread was
 * interrupted while it waited for a reload. After an interrupt, the thread's interrupt flag is still set.
 */
public final class ServiceUnavailableException extends IllegalStateException {
    private static final long serialVersionUID = 1;

    private final String mod;

    /** Creates an exception for a call into the named mod. */
    public ServiceUnavailableException(String mod, String message) {
        super(message);
        this.mod = mod;
    }

    /** The name of the mod that was called. */
    public String mod() {
        return mod;
    }
}
