package dev.lamella.js;

import dev.lamella.api.ModContext;
import dev.lamella.api.Registration;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Lets one thread at a time run scripts. With one lock for all, scripts that call each other cannot deadlock. */
final class EngineLock {
    /** The runtime times a callback from a little earlier, and its verdict, {@code timeout}, should come first. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    private final Semaphore permit = new Semaphore(1, true);
    private volatile @Nullable Turn holder;

    /**
     * Waits for the lock. The turn's time counts from then.
     *
     * @param outer the turn, if any, that this thread has released in order to make the call that led here
     * @throws Halt if the thread is interrupted, or the holder cannot be made to let go
     */
    Turn take(ModContext mod, Duration limit, @Nullable Turn outer) {
        acquire();
        var turn = new Turn(mod, limit, outer);
        holder = turn;
        return turn;
    }

    /** Whoever waits is the watchdog, so the engine needs no thread of its own. */
    private void acquire() {
        try {
            while (!permit.tryAcquire(GRACE.toMillis(), TimeUnit.MILLISECONDS)) {
                Turn other = holder;
                if (other != null) {
                    other.hurry();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Halt("interrupted while it waited for another script");
        }
    }

    /** One thread's use of the lock, with all the scripts that it calls meanwhile. */
    final class Turn {
        private final Thread thread = Thread.currentThread();
        private final ModContext mod;
        private final Duration limit;
        private final @Nullable Turn outer;
        /** Moved on by each wait for a reload, and while a debugger is attached. */
        private final AtomicLong start = new AtomicLong(System.nanoTime());

        private @Nullable Instant interruptedAt;
        private boolean suspended;
        /** Why the lock could not be taken again after a wait for a reload. */
        private @Nullable String lost;

        private Turn(ModContext mod, Duration limit, @Nullable Turn outer) {
            this.outer = outer;
            this.mod = mod;
            this.limit = limit;
        }

        boolean isHeld() {
            return holder == this;
        }

        boolean isLate() {
            boolean late = Duration.ofNanos(System.nanoTime() - start.get())
                            .minus(GRACE)
                            .compareTo(limit)
                    > 0;
            if (late && mod.runtime().isDebuggerAttached()) {
                start.set(System.nanoTime());
                return false;
            }
            return late;
        }

        /** Throws {@link Halt} if no more script code may run in this turn. */
        void check() {
            if (lost != null) {
                throw new Halt(lost);
            }
            if (isLate()) {
                throw new Halt("stopped after running for more than " + limit.toMillis() / 1000.0
                        + " s (callbackTimeoutSeconds)");
            }
            if (thread.isInterrupted() || !isHeld()) {
                throw new Halt("stopped by an interrupt");
            }
        }

        /** Lets go of the lock, if this turn has it. */
        synchronized void release() {
            if (isHeld()) {
                if (interruptedAt != null) {
                    // The thread is a caller's, who must not find the engine's interrupt on it.
                    Thread.interrupted();
                    interruptedAt = null;
                }
                holder = null;
                permit.release();
            }
        }

        /** Takes the lock again after a release. */
        void resume() {
            acquire();
            holder = this;
        }

        /** Lets go of the lock and stops the turn's clock, until the result is closed. A second call does nothing. */
        Registration suspend() {
            if (suspended) {
                return () -> {};
            }
            suspended = true;
            boolean wasHeld = isHeld();
            long since = System.nanoTime();
            release();
            return () -> endSuspension(wasHeld, since);
        }

        private void endSuspension(boolean wasHeld, long since) {
            suspended = false;
            try {
                if (wasHeld) {
                    acquire();
                }
            } catch (Halt e) {
                // This runs inside the runtime, which has other frameworks' locks to give back. The script stops at its
                // next check.
                lost = String.valueOf(e.getMessage());
                return;
            }
            // Before the turn is the holder again, or a waiter could find it late and interrupt it.
            long waited = System.nanoTime() - since;
            for (Turn turn = this; turn != null; turn = turn.outer) {
                turn.start.addAndGet(waited);
            }
            if (wasHeld) {
                holder = this;
            }
        }

        /** Called by a waiter. The interpreter watches the deadline itself, but a call of Java that blocks does not. */
        private synchronized void hurry() {
            if (!isHeld() || !isLate()) {
                return;
            }
            if (interruptedAt == null) {
                interruptedAt = Instant.now();
                thread.interrupt();
            } else if (Duration.between(interruptedAt, Instant.now()).compareTo(limit) > 0) {
                throw new Halt("cannot run while the script " + mod.name()
                        + " is stuck in a call of Java, on the thread " + thread.getName());
            }
        }
    }
}
