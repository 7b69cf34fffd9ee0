package dev.lamella.js;

import dev.lamella.api.Registration;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thread's call of one script, with its deadline. A thread has at most one script's lock: it gives that up while it calls
 * another script, so scripts that call each other cannot deadlock.
 */
final class Turn {
    /** The runtime times a callback from a little earlier, and its verdict, {@code timeout}, should come first. */
    private static final Duration GRACE = Duration.ofSeconds(1);

    /** Few enough for any thread's stack: an overflow could strike in the code that lets go of the lock. */
    private static final int MAX_NESTING = 64;

    private static final ThreadLocal<Turn> CURRENT = new ThreadLocal<>();

    private final Realm realm;
    private final @Nullable Turn outer;
    private final Thread thread = Thread.currentThread();

    /** Moved on by each wait for a reload, and while a debugger is attached. */
    private final AtomicLong start = new AtomicLong(System.nanoTime());

    private int nesting;
    private @Nullable String stoppedAt;
    private volatile @Nullable String seenAt;
    private volatile boolean looking;
    private boolean seenBefore;
    private boolean held;
    private boolean waitsForReload;

    private Turn(Realm realm, @Nullable Turn outer, int nesting) {
        this.realm = realm;
        this.outer = outer;
        this.nesting = nesting;
    }

    /** The turn of the script code that is calling. */
    static Turn current() {
        return Objects.requireNonNull(CURRENT.get());
    }

    static <T extends @Nullable Object> T take(Realm realm, Supplier<T> work) {
        Turn outer = CURRENT.get();
        int nesting = outer == null ? 0 : outer.nesting + 1;
        if (nesting > MAX_NESTING) {
            throw new Halt("scripts and Java have called each other more than " + MAX_NESTING + " levels deep");
        }
        if (outer == null) {
            return takeLock(realm, null, nesting, work);
        }
        if (outer.realm == realm && outer.held) {
            outer.check();
            outer.nesting++;
            try {
                return work.get();
            } finally {
                outer.nesting--;
            }
        }
        try (Registration paused = outer.pause()) {
            return takeLock(realm, outer, nesting, work);
        }
    }

    private static <T extends @Nullable Object> T takeLock(
            Realm realm, @Nullable Turn outer, int nesting, Supplier<T> work) {
        realm.lock().acquire();
        var turn = new Turn(realm, outer, nesting);
        CURRENT.set(turn);
        try {
            realm.lock().enter(turn);
            turn.held = true;
            return work.get();
        } finally {
            if (turn.held) {
                realm.lock().leaveAndRelease();
            } else {
                realm.lock().release();
            }
            CURRENT.remove();
            Optional.ofNullable(outer).ifPresent(CURRENT::set);
        }
    }

    /** Lets other threads into the script, until the result is closed. */
    Registration pause() {
        if (!held) {
            return () -> {};
        }
        Runnable restoreCalls = realm.internals().setCallsAside();
        held = false;
        realm.lock().leaveAndRelease();
        return () -> {
            realm.lock().acquireAgain();
            realm.lock().enter(this);
            held = true;
            restoreCalls.run();
        };
    }

    /** Pauses the script, if any, whose call of Java is about to wait for a reload on this thread, and stops its clock. */
    static Registration pauseForReload() {
        Turn turn = CURRENT.get();
        if (turn == null || turn.waitsForReload) {
            return () -> {};
        }
        turn.waitsForReload = true;
        long since = System.nanoTime();
        Registration paused = turn.pause();
        return () -> {
            // Before it is the holder again, or the watchdog could find it late.
            long waited = System.nanoTime() - since;
            for (Turn each = turn; each != null; each = each.outer) {
                each.start.addAndGet(waited);
            }
            turn.waitsForReload = false;
            paused.close();
        };
    }

    /** Whether the script has called out on this thread, and is called back: its function has not ended then. */
    boolean isCallback() {
        return Stream.iterate(outer, Objects::nonNull, turn -> turn.outer).anyMatch(turn -> turn.realm == realm);
    }

    /** A stop has no place in its stack trace. */
    void noteStopAt(String place) {
        stoppedAt = place;
    }

    /** Whether the watchdog should look: not at its first sight of the turn, nor while its last look is pending. */
    boolean beginLook() {
        boolean due = seenBefore && !looking;
        seenBefore = true;
        if (due) {
            looking = true;
        }
        return due;
    }

    void endLook(Optional<String> place) {
        place.ifPresent(found -> seenAt = found);
        looking = false;
    }

    Optional<String> seenAt() {
        return Optional.ofNullable(seenAt);
    }

    Optional<String> stoppedAt() {
        return Optional.ofNullable(stoppedAt);
    }

    Realm realm() {
        return realm;
    }

    Thread thread() {
        return thread;
    }

    boolean isLate() {
        boolean late = System.nanoTime() - start.get() > realm.timeoutNanos() + GRACE.toNanos();
        if (late && realm.mod().runtime().isDebuggerAttached()) {
            start.set(System.nanoTime());
            return false;
        }
        return late;
    }

    /** Why no more script code may run in this turn, if that is so. */
    @Nullable
    String reasonToStop() {
        if (isLate()) {
            return "stopped after running for more than " + TimeUnit.NANOSECONDS.toMillis(realm.timeoutNanos()) / 1000.0
                    + " s (callbackTimeoutSeconds)";
        }
        return thread.isInterrupted() ? "stopped by an interrupt" : null;
    }

    /** Throws {@link Halt} if no more script code may run in this turn. */
    void check() {
        String reason = reasonToStop();
        if (reason != null) {
            throw new Halt(reason);
        }
    }
}
