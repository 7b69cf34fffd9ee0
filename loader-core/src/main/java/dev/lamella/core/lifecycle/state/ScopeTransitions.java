package dev.lamella.core.lifecycle.state;

import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import dev.lamella.core.lifecycle.callback.CallbackExecutor;
import dev.lamella.core.lifecycle.callback.InternalErrors;
import java.util.List;

/**
 * Opens, closes and ends a scope's registrations and resources. Every step that may call mod code runs as a callback.
 */
public final class ScopeTransitions {
    private final CallbackExecutor callbacks;

    public ScopeTransitions(CallbackExecutor callbacks) {
        this.callbacks = callbacks;
    }

    /** Tells the registrations that callers have been switched to the mod's new version. */
    void retire(Scope scope) {
        for (ScopedRegistration registration : scope.registrations()) {
            InternalErrors.runOrLog("a registration", () -> registration.retire(callbacks));
        }
    }

    /** Tells the registrations that the gate has opened or closed. */
    void refresh(Scope scope) {
        for (ScopedRegistration registration : scope.registrations()) {
            InternalErrors.runOrLog("a registration", () -> registration.gateChanged(callbacks));
        }
    }

    /** Closes all that the scope still has. */
    public void end(Scope scope) {
        close(scope, scope.finishUnload());
    }

    /**
     * Cleans up after a callback whose failure does not stop the mod. The callback may also have left some watches
     * without their notifications.
     */
    void afterFailure(Scope scope) {
        close(scope, scope.disownFromLastCallback());
        refresh(scope);
    }

    void close(Scope scope, List<AutoCloseable> due) {
        for (AutoCloseable resource : due) {
            if (resource instanceof ScopedRegistration registration) {
                InternalErrors.runOrLog("a registration", () -> registration.close(callbacks));
            } else {
                callbacks.runOrLog(scope, "closing a " + resource.getClass().getName(), resource::close);
            }
        }
    }
}
