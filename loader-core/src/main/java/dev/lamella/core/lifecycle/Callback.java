package dev.lamella.core.lifecycle;

import dev.lamella.api.Problem;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.support.text.Rejection;
import org.jspecify.annotations.Nullable;

/**
 * A step that runs a piece of mod code. The runtime's own work stands apart from it, so that one thread can conclude the
 * step when another never comes back from the mod.
 */
abstract class Callback {
    final Scope scope;

    /** What messages call it, such as {@code onEnable}. */
    final String what;

    Callback(Scope scope, String what) {
        this.scope = scope;
        this.what = what;
    }

    /** Prepares for the mod's code. If this refuses, nothing else is called. */
    void before() throws Rejection {}

    /** The mod's code. */
    abstract void call() throws Exception;

    /** Concludes the step, once; {@code problem} says how the mod's code failed, if it did. */
    void after(@Nullable Problem problem) throws Rejection {
        if (problem != null) {
            throw new Rejection(problem);
        }
    }
}
