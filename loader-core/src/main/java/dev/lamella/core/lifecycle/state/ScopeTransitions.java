package dev.lamella.core.lifecycle.state;

import dev.lamella.core.facility.scope.Failures;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ScopedRegistration;
import dev.lamella.core.lifecycle.callback.CallbackExecutor;
import dev.lamella.core.lifecycle.callback.Faults;
import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.time.Duration;
import java.util.List;
import org.slf4j.event.Level;

/** Opens, closes and ends a scope's registrations and resources. All in that which may call mod code runs as a callback. */
public final class ScopeTransitions {
    private final CallbackExecutor callbacks;
    private final RuntimeThreads threads;
    private final Duration timeout;

    public ScopeTransitions(CallbackExecutor callbacks, RuntimeThreads threads, Duration timeout) {
        this.callbacks = callbacks;
        this.threads = threads;
        this.timeout = timeout;
    }

    /** Tells the registrations that the gate has opened or closed. */
    void refresh(Scope scope) {
        for (ScopedRegistration registration : scope.registrations()) {
            Faults.survive("a registration", () -> registration.gateChanged(callbacks));
        }
    }

    /** Waits for the calls that were in the mod when its gate closed. */
    void drain(Scope scope) {
        for (Thread stuck : scope.gate().drain(timeout)) {
            String what = "a call on the thread " + Text.quote(stuck.getName());
            scope.logLifecycle(
                    Level.ERROR,
                    Failures.timeout(scope.name(), what, timeout, stuck, "is disabled without it")
                            .message());
            threads.giveUp(stuck);
        }
    }

    /** Closes all that the scope still has. */
    public void end(Scope scope) {
        close(scope, scope.end());
    }

    /** Clears up after a callback whose failure stops nothing. It may have left watches untold, too. */
    void afterFailure(Scope scope) {
        close(scope, scope.disownFromLastCallback());
        refresh(scope);
    }

    void close(Scope scope, List<AutoCloseable> due) {
        for (AutoCloseable resource : due) {
            if (resource instanceof ScopedRegistration registration) {
                Faults.survive("a registration", () -> registration.close(callbacks));
            } else {
                callbacks.attempt(scope, "closing a " + resource.getClass().getName(), resource::close);
            }
        }
    }
}
