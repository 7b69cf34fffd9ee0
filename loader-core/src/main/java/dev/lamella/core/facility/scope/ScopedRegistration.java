package dev.lamella.core.facility.scope;

import dev.lamella.api.Registration;

/** A command, listener, task, service or the like that a mod has registered. Its scope opens, closes and ends it. */
public abstract class ScopedRegistration implements Registration {
    /**
     * Runs the mod code that a change to a registration triggers. The code runs either directly or, during an
     * operation, as a callback of the mod that owns it.
     */
    public interface Caller {
        Caller DIRECT = new Caller() {
            @Override
            public void call(Scope owner, String what, Runnable code) {
                code.run();
            }
        };

        void call(Scope owner, String what, Runnable code);
    }

    protected final Scope scope;
    /** Whether it was registered before the first enable, and so lasts until the unload. */
    boolean lastsUntilUnload;

    protected ScopedRegistration(Scope scope) {
        this.scope = scope;
    }

    /** Returns the description that the {@code show} command prints, such as {@code command shop}. */
    public abstract String describe();

    /**
     * Adds this registration to its registry. Runs under the scope's lock, so it must call no mod code. May throw to
     * refuse.
     */
    protected void attach() {}

    /**
     * Updates this registration to match its mod's gate. The gate has opened or closed, and may have changed again
     * since.
     */
    public void gateChanged(Caller caller) {}

    /** Called after {@code onEnable}, just before the gate opens. Runs under the scope's lock. */
    protected void enableSucceeded() {}

    /** Called when a {@linkplain Scope#isStaged staged} load takes the place of the old one. Runs under the scope's lock. */
    protected void unstaged() {}

    /** Called when callers are switched to the mod's new version, while the old version still finishes its calls. */
    public void retire(Caller caller) {}

    /** Whether callers outside the mod reach it, and so would notice if it were missing for a moment. */
    public boolean servesCallers() {
        return false;
    }

    /** Called after {@code onDisable}, when no call is left in the mod. Runs under the scope's lock. */
    protected void enableEnded() {}

    /** Whether it is work that has been accepted and ends by itself, which a reload lets run first. */
    protected boolean isWork() {
        return false;
    }

    /** Whether it is {@linkplain #isWork work} that has not begun. */
    protected boolean isQueued() {
        return false;
    }

    /**
     * Removes this registration from its registry, either now or at the end of the reload that has stopped its mod.
     * Until then callers still find it there, and so wait for its successor.
     */
    protected final void removeAfterReload(Runnable removal) {
        Update update = scope.update();
        if (update.includes(scope.gate()) && scope.hasStopped()) {
            update.afterwards(removal);
        } else {
            removal.run();
        }
    }

    /** Removes this registration from its registry. Called only once. */
    protected abstract void detach(Caller caller);

    /**
     * Ends this registration for the current enable. It ends permanently, unless it is one that reopens at the next
     * enable.
     */
    protected final void finish() {
        if (!lastsUntilUnload) {
            close();
        }
    }

    @Override
    public final void close() {
        close(Caller.DIRECT);
    }

    public final void close(Caller caller) {
        if (scope.forget(this)) {
            detach(caller);
        }
    }
}
