package dev.lamella.js;

import dev.lamella.api.Registration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.WrapFactory;
import org.mozilla.javascript.lc.type.TypeInfo;

/**
 * The context of one script on one thread. When a script's call of Java reaches another script, that one gets an
 * activation of its own, so that the two share neither a global scope nor a queue of promise jobs.
 */
final class Activation extends RhinoContext {
    private static final int INSTRUCTIONS_BETWEEN_CHECKS = 10_000;

    /** Few enough for any thread's stack: an overflow could strike in the code that lets go of the lock. */
    private static final int MAX_NESTING = 64;

    private final Realm realm;
    private final EngineLock.Turn turn;
    private int nesting;

    private Activation(Realm realm, EngineLock.Turn turn, int nesting) {
        this.realm = realm;
        this.turn = turn;
        this.nesting = nesting;
        setInstructionObserverThreshold(INSTRUCTIONS_BETWEEN_CHECKS);
        setTrackUnhandledPromiseRejections(true);
        // These two decide what a script finds on an error that it has caught.
        setClassShutter(name -> !name.startsWith("org.mozilla.javascript."));
        setWrapFactory(new WrapFactory() {
            @Override
            public @Nullable Object wrap(Context cx, Scriptable scope, @Nullable Object value, TypeInfo type) {
                return Values.toScript(realm, value);
            }
        });
    }

    /** The activation of the script code that is calling. */
    static Activation current() {
        return (Activation) getCurrentContext();
    }

    /** Suspends the turn of the script, if any, whose call of Java is about to wait for a reload on this thread. */
    static Registration suspendCurrent() {
        return getCurrentContext() instanceof Activation calling ? calling.turn.suspend() : () -> {};
    }

    /** See {@link Realm#run}. */
    static @Nullable Object run(Realm realm, EngineLock lock, Realm.Work work) {
        Activation outer = getCurrentContext() instanceof Activation found ? found : null;
        int nesting = outer == null ? 0 : outer.nesting + 1;
        if (nesting > MAX_NESTING) {
            throw new Halt("scripts and Java have called each other more than " + MAX_NESTING + " levels deep");
        }
        if (outer == null || !outer.turn.isHeld()) {
            EngineLock.Turn turn = lock.take(realm.mod(), realm.timeout(), outer == null ? null : outer.turn);
            var activation = new Activation(realm, turn, nesting);
            try {
                return activation.runInPlaceOf(outer, cx -> activation.runOutermost(work));
            } finally {
                turn.release();
            }
        }
        if (outer.realm != realm) {
            return new Activation(realm, outer.turn, nesting).runInPlaceOf(outer, work);
        }
        outer.checkpoint();
        outer.nesting++;
        try {
            return work.run(outer);
        } finally {
            outer.nesting--;
        }
    }

    private @Nullable Object runInPlaceOf(@Nullable Activation outer, Realm.Work work) {
        if (outer != null) {
            exit();
        }
        try (Context cx = begin()) {
            return ScriptRuntime.doTopCall(
                    (context, scope, self, args) -> runAndSettle(work),
                    cx,
                    realm.scope(),
                    null,
                    ScriptRuntime.emptyArgs,
                    false);
        } finally {
            if (outer != null) {
                outer.begin();
            }
        }
    }

    private @Nullable Object runAndSettle(Realm.Work work) {
        checkpoint();
        try {
            Object result = work.run(this);
            super.processMicrotasks();
            return result;
        } catch (RhinoException e) {
            super.processMicrotasks();
            throw e;
        }
    }

    /** Rhino keeps one list of rejected promises for all scripts, so only the end of a turn can tell what is left. */
    private @Nullable Object runOutermost(Realm.Work work) {
        try {
            return runAndSettle(work);
        } finally {
            if (turn.isHeld()) {
                List<Object> reasons = new ArrayList<>();
                getUnhandledPromiseTracker().process(reasons::add);
                reasons.forEach(reason -> realm.ownerOf(reason).logRejection(reason));
            }
        }
    }

    /** Whether this run is past its deadline. */
    boolean isLate() {
        return turn.isLate();
    }

    /** Throws {@link Halt} if the script must not go on. */
    void checkpoint() {
        turn.check();
    }

    /** Lets other threads run scripts, this one included, until {@link #resume}. */
    void pause() {
        turn.release();
    }

    void resume() {
        turn.resume();
    }

    @Override
    protected void observeInstructionCount(int count) {
        checkpoint();
    }

    /** A chain of jobs can be endless without a loop. */
    @Override
    public void enqueueMicrotask(Runnable job) {
        checkpoint();
        super.enqueueMicrotask(job);
    }

    /** Rhino calls this at the end of each script that it evaluates; jobs must wait for the end of the whole run. */
    @Override
    public void processMicrotasks() {}
}
