package dev.lamella.core.facility.scope;

import org.jspecify.annotations.Nullable;

/**
 * Admits or refuses each call into one mod. A caller records its call and then looks at the gate; a disable closes the gate and
 * then looks at the records. So each call is either turned away or waited for.
 */
public final class CallGate {

    enum State {
        CLOSED,
        /** During {@code onEnable}: open only to threads that are already inside. */
        OPENING,
        /**
         * The mod is enabled while its old version still runs. Only the new code can find it, and its tasks have not
         * begun.
         */
        STAGED,
        OPEN
    }

    final Scope scope;
    final CallStats stats = new CallStats();
    private final CallTracker tracker;
    /** The last update that it has taken part in. */
    volatile @Nullable Update update;

    private volatile State state = State.CLOSED;
    private @Nullable ClassLoader loader;

    volatile Object identity = new Object();
    volatile Beats beats = new Beats();

    CallGate(Scope scope, CallTracker tracker, @Nullable ClassLoader loader) {
        this.scope = scope;

        this.tracker = tracker;
        this.loader = loader;
    }

    /**
     * Enters the mod, and makes its class loader the context class loader. Returns {@code null} if the gate is closed
     * to this thread. This method never waits for a {@link Hold}.
     */
    public @Nullable ActiveCall enter() {
        return enter(false);
    }

    /**
     * Works like {@link #enter()}. With {@code early}, it also succeeds while the mod is being enabled, which is meant
     * for work that the mod has passed to other threads.
     */
    public @Nullable ActiveCall enter(boolean early) {
        ActiveCall call = tracker.current().begin();
        if (enterNext(call) || (early && state != State.CLOSED)) {
            return call;
        }
        call.leave();
        return null;
    }

    /** Enters the mod unless an update holds it, whatever the state of its gate. */
    public @Nullable ActiveCall enterUnlessHeld() {
        return tracker.tryEnter(
                (gate, call) -> {
                    call.moveTo(gate);
                    return gate;
                },
                this);
    }

    /**
     * Moves a call on to this mod, and returns whether the gate is open to the call. If it is not, the call must move
     * on or leave at once.
     */
    public boolean enterNext(ActiveCall call) {
        call.moveTo(this);
        return admits(call);
    }

    /** Whether the gate is open to a call that has announced itself here. */
    public boolean admits(ActiveCall call) {
        State seen = state;
        return seen == State.OPEN
                || seen == State.STAGED
                || (seen == State.OPENING && ThreadCalls.isInside(call.outer, this))
                || call.isPromised(this);
    }

    /** Enters the mod whatever the state of its gate, as its callbacks do. */
    public ActiveCall enterAnyway() {
        ActiveCall call = tracker.current().begin();
        call.moveTo(this);
        return call;
    }

    /** Whether the gate is open to this thread. */
    public boolean admits() {
        State seen = state;
        if (seen == State.OPEN || seen == State.STAGED) {
            return true;
        }
        ActiveCall top = tracker.current().top;
        return top != null && ((seen == State.OPENING && ThreadCalls.isInside(top, this)) || top.isPromised(this));
    }

    /** Whether the thread of a call was inside the mod already. */
    public boolean isAround(ActiveCall call) {
        return ThreadCalls.isInside(call.outer, this);
    }

    /** Whether the gate is open to all. */
    public boolean isOpen() {
        return state == State.OPEN;
    }

    /** Whether the mod's {@code onEnable} has succeeded, even if its old version still serves. */
    public boolean isEnabled() {
        State seen = state;
        return seen == State.OPEN || seen == State.STAGED;
    }

    public boolean isClosed() {
        return state == State.CLOSED;
    }

    void set(State next) {
        state = next;
        Update last = update;
        if (last != null) {
            last.steps.incrementAndGet();
        }
    }

    @Nullable
    public ClassLoader loader() {
        return loader;
    }

    /** Drops the reference to the mod's class loader, once the mod's last callback has run. */
    public void forgetLoader() {
        loader = null;
    }

    public CallStats stats() {
        return stats;
    }

    /** Returns the due times of the repeating tasks of the mod's earlier versions. */
    public Beats beats() {
        return beats;
    }

    /**
     * Returns a key that identifies this load and holds no references. The reload of a disabled mod passes the key on
     * to the new load, so that the mod's commands keep their names.
     */
    public Object identity() {
        return identity;
    }
}
