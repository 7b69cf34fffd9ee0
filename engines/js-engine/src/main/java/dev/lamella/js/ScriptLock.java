package dev.lamella.js;

import dev.lamella.api.ModContext;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.graalvm.polyglot.Context;
import org.jspecify.annotations.Nullable;

/** Lets one thread at a time into one script's context, and stops a holder that has run out of time. */
final class ScriptLock {

    private final Semaphore permit = new Semaphore(1, true);
    private final Context context;
    private final GraalInternals internals;
    private final ModContext mod;
    private volatile @Nullable Turn holder;
    private volatile @Nullable Instant stoppedSince;

    ScriptLock(Context context, GraalInternals internals, ModContext mod) {
        this.internals = internals;
        this.context = context;
        this.mod = mod;
    }

    /** @throws Halt if the thread is interrupted, or the holder cannot be made to let go */
    void acquire() {
        try {
            while (!permit.tryAcquire(1, TimeUnit.SECONDS)) {
                Instant since = stoppedSince;
                Turn other = holder;
                if (since != null
                        && other != null
                        && since.plus(mod.runtime().callbackTimeout()).isBefore(Instant.now())) {
                    throw new Halt("cannot run while the script " + mod.name()
                            + " is stuck in a call of Java or of a built-in, on the thread "
                            + other.thread().getName());
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Halt("interrupted while it waited for the script " + mod.name());
        }
    }

    /** For a thread that has script code on its stack, which it cannot even leave without the lock. */
    void acquireAgain() {
        permit.acquireUninterruptibly();
    }

    void enter(Turn turn) {
        context.enter();
        holder = turn;
    }

    void leaveAndRelease() {
        try {
            context.leave();
        } finally {
            release();
        }
    }

    /** It waits for a stop that is under way, which would otherwise hit the next holder. */
    synchronized void release() {
        if (stoppedSince != null) {
            // The thread is a caller's, who must not find the engine's interrupt on it.
            Thread.interrupted();
            stoppedSince = null;
        }
        holder = null;
        permit.release();
    }

    /** Where the holder was last seen to stand. A thread that waits for the lock is given that place too, as the cause. */
    Optional<String> placeOf(Thread thread) {
        Turn turn = holder;
        return turn == null
                ? Optional.empty()
                : turn.seenAt()
                        .map(place -> turn.thread() == thread
                                ? place
                                : "the script's lock, which a call at " + place + " has");
    }

    /** Notes where a holder stands that has been there since the watchdog's last round. */
    synchronized void lookAtHolder() {
        Turn turn = holder;
        if (turn != null && turn.beginLook()) {
            internals.runAtNextSafepoint(turn.thread(), turn::endLook);
        }
    }

    /** Java code between two scripts can swallow a stop, so the watchdog repeats it until the holder has left. */
    synchronized void stopHolderIfLate() {
        Turn turn = holder;
        if (turn == null || !turn.isLate()) {
            return;
        }
        stoppedSince = stoppedSince != null ? stoppedSince : Instant.now();
        turn.thread().interrupt();
        internals.runAtNextSafepoint(turn.thread(), place -> {
            if (turn.equals(holder)) {
                place.ifPresent(turn::noteStopAt);
                turn.check();
            }
        });
    }
}
