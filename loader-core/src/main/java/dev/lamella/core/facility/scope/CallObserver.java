package dev.lamella.core.facility.scope;

/**
 * Is notified, on a call's own thread, each time that the call enters a mod or leaves one. It must be quick, and must
 * not throw.
 */
public interface CallObserver {
    /**
     * Called when the call is about to move on to a mod, or to end. The call still refers to the mod that it has been
     * in, if any.
     */
    void beforeMove(ActiveCall call);
}
