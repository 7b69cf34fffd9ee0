package dev.lamella.core.lifecycle;

import dev.lamella.api.Problem;
import dev.lamella.core.facility.scope.Failures;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.util.List;
import org.slf4j.event.Level;

/** Moves a scope through its phases. All in that which may call mod code runs as a callback, under the time-out. */
final class Scopes {
    private final Kernel kernel;
    private final Callbacks callbacks;

    Scopes(Kernel kernel, Callbacks callbacks) {
        this.kernel = kernel;
        this.callbacks = callbacks;
    }

    void open(Scope scope) {
        refresh(scope, scope.open());
    }

    /** Tells the ways in that the gate has closed, and waits for the calls that are still inside. */
    void drain(Scope scope) {
        refresh(scope, scope.registrations());
        for (Thread stuck : scope.gate().drain(kernel.operationNumber(), kernel.timeout())) {
            String what = "a call on the thread " + Text.quote(stuck.getName());
            Problem problem = Failures.timeout(scope.name(), what, kernel.timeout(), stuck, "is disabled without it");
            scope.logLifecycle(Level.ERROR, problem.message());
            kernel.site().threads().giveUp(stuck);
        }
    }

    private void refresh(Scope scope, List<ScopedRegistration> registrations) {
        for (ScopedRegistration registration : registrations) {
            if (registration.callsMods()) {
                callbacks.attempt(scope, "the watches of its " + registration.describe(), () -> Scope.refresh(registration));
            } else {
                Faults.survive("a registration of " + scope.name(), () -> Scope.refresh(registration));
            }
        }
    }

    void endEnable(Scope scope) {
        close(scope, scope.endEnable());
    }

    void end(Scope scope) {
        close(scope, scope.end());
    }

    /** Runs a callback whose failure stops nothing, so that only this can close what it came to own. */
    void runSelfContained(Scope scope, String what, Callbacks.Body body) throws Rejection {
        try {
            callbacks.require(scope, what, body);
        } catch (Rejection e) {
            closeFromLastCallback(scope);
            throw e;
        }
    }

    /** Closes what a callback came to own before it failed. */
    void closeFromLastCallback(Scope scope) {
        close(scope, scope.disownFromLastCallback());
    }

    private void close(Scope scope, List<AutoCloseable> due) {
        for (AutoCloseable resource : due) {
            if (resource instanceof ScopedRegistration registration && !registration.callsMods()) {
                Faults.survive("a registration of " + scope.name(), registration::close);
            } else {
                callbacks.attempt(scope, "closing a " + resource.getClass().getName(), resource::close);
            }
        }
    }
}
