package dev.lamella.core.lifecycle.callback;

import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.support.text.Rejection;
import org.jspecify.annotations.Nullable;

/** A step in a mod's life that has begun. Its callback, {@link #run}, is next, and then {@link #finish}. */
public abstract class Transition implements CallbackExecutor.Body {
    final Scope scope;
    final String callback;

    protected Transition(Scope scope, String callback) {
        this.scope = scope;
        this.callback = callback;
    }

    /**
     * Completes the step, or clears up after it.
     *
     * @param failure how the callback has failed, if it has
     * @throws Rejection if the step has failed
     */
    public abstract void finish(@Nullable Rejection failure) throws Rejection;
}
