package dev.lamella.core.facility.scope;

import dev.lamella.api.Registration;

/** Something that a mod has registered. Its scope tells it when the gate has moved, and when it has ended. */
public abstract class ScopedRegistration implements Registration {
    protected final Scope scope;
    /** Whether it was registered before the first enable, and so lasts until the unload. */
    boolean lastsUntilUnload;

    protected ScopedRegistration(Scope scope) {
        this.scope = scope;
    }

    /** What {@code show} calls it, such as {@code command shop}. */
    public abstract String describe();

    /** Whether {@link #gateMoved} or {@link #detach} may call mod code, and so must run as a callback. */
    public boolean callsMods() {
        return false;
    }

    /** Enters it in its registry. Runs under the scope's lock, so it must call no mod code. May throw to refuse. */
    protected void attach() {}

    /** Brings it in line with the gate, which may have moved again since. */
    protected void gateMoved() {}

    /** Called after {@code onDisable}, when no call is left in the mod. Runs under the scope's lock. */
    protected void enableEnded() {}

    /** Takes it out of its registry, once. */
    protected abstract void detach();

    /** Ends it for this enable: for good, unless it opens again at the next. */
    protected final void finish() {
        if (!lastsUntilUnload) {
            close();
        }
    }

    @Override
    public final void close() {
        if (scope.forget(this)) {
            detach();
        }
    }
}
