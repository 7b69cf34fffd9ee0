package dev.lamella.engine.loop;

import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** The tick thread: it empties the mailbox, and ticks and renders at fixed rates except during a reload. */
public final class Loop {
    /** How soon a beat that a reload has put off is tried again. */
    private static final long RETRY_NANOS = TimeUnit.MILLISECONDS.toNanos(5);

    private final Mailbox mailbox;
    private final ReloadGuard reloads;
    private final Clock clock;
    private final Logger log;
    private volatile Thread thread;
    private volatile @Nullable Beats beats;
    private volatile boolean stopped;
    private volatile boolean renew;

    private record Beats(
            Cadence ticks, Runnable tick, @Nullable Cadence frames, Runnable render) {
        long nanosUntilNext(long now) {
            return Math.min(ticks.nanosUntilNext(now), frames == null ? Long.MAX_VALUE : frames.nanosUntilNext(now));
        }
    }

    /** Starts the thread, which only serves the mailbox until {@link #beat} is called. */
    public Loop(Mailbox mailbox, ReloadGuard reloads, Clock clock, Logger log) {
        this.reloads = reloads;
        this.mailbox = mailbox;
        this.clock = clock;
        this.log = log;
        this.thread = new TickThread(this::run);
        startThread();
    }

    /** Begins to tick, and to render unless the frame rate is 0. */
    public void beat(Runnable tick, int framesPerSecond, Runnable render) {
        long now = System.nanoTime();
        Cadence frames = framesPerSecond > 0 ? new Cadence(framesPerSecond, now) : null;
        beats = new Beats(new Cadence(clock.ticksPerSecond(), now), tick, frames, render);
        LockSupport.unpark(thread);
    }

    /** Passes the loop to a new thread before the next tick. Nothing else frees the thread-locals that a mod has set. */
    public void renewThread() {
        renew = true;
    }

    /**
     * Passes the mailbox to a new thread if this one has called {@code System.exit}, and ends the ticks. That call never returns, and waits
     * for the very shutdown that needs the tick thread.
     */
    public synchronized void replaceIfExiting() {
        if (Arrays.stream(thread.getStackTrace())
                .anyMatch(frame -> frame.getClassName().equals("java.lang.Shutdown"))) {
            beats = null;
            thread = new TickThread(this::run);
            startThread();
        }
    }

    public Thread thread() {
        return thread;
    }

    /** Ends the thread once the mailbox is empty. */
    public void stop() {
        mailbox.close();
        stopped = true;
        LockSupport.unpark(thread);
    }

    private void startThread() {
        mailbox.handTo(thread);
        thread.start();
    }

    /** The thread stays inside the mods, which makes a reload wait, from one turn to the next while remote calls are unanswered. */
    private void run() {
        RemoteWork work = mailbox.remoteWork();
        Registration inside = null;
        while (!stopped || !mailbox.isEmpty()) {
            inside = inside != null ? inside : reloads.tryEnter();
            long idle = 0;
            try {
                work.pause(inside == null ? Set.of(RemoteWork.Source.values()) : reloads.pausesFor(work));
                // Also during a reload, whose mods leave and join the game through it.
                mailbox.drain();
                idle = stopped || renew ? 0 : beatIfDue();
            } catch (RuntimeException | Error e) {
                log.error("The engine failed in a tick, and goes on", e);
            }
            if ((!reloads.waitsFor(work) || stopped || renew) && inside != null) {
                inside.close();
                inside = null;
            }
            if (renew) {
                renew = false;
                thread = new TickThread(this::run);
                startThread();
                return;
            }
            rest(work.isWaiting() || !work.modsWithOpenCalls().isEmpty() ? Math.min(idle, RETRY_NANOS) : idle);
        }
    }

    private void rest(long nanos) {
        // The game's code may have used up the permit that a post or a stop gave this thread.
        if (nanos > 0 && mailbox.isEmpty() && !stopped) {
            Thread.interrupted();
            LockSupport.parkNanos(this, nanos);
        }
    }

    /** Returns the nanoseconds until the next beat. */
    private long beatIfDue() {
        Beats now = beats;
        if (now == null) {
            return Long.MAX_VALUE;
        }
        if (now.nanosUntilNext(System.nanoTime()) <= 0) {
            Registration call = reloads.tryEnterTick().orElse(null);
            if (call == null) {
                return RETRY_NANOS;
            }
            try (call) {
                runDue(now);
            }
        }
        return now.nanosUntilNext(System.nanoTime());
    }

    private void runDue(Beats now) {
        long due = now.ticks().take(System.nanoTime());
        if (due > 0) {
            clock.skip(due - 1);
            now.tick().run();
        }
        Cadence frames = now.frames();
        if (frames != null && frames.take(System.nanoTime()) > 0) {
            now.render().run();
        }
    }

    /** An operation waits for the tick, so the tick must not wait for an operation. */
    private static final class TickThread extends Thread implements Mods.NeverWaits {
        TickThread(Runnable loop) {
            super(null, loop, "game-tick", 0, false);
            setDaemon(true);
            setContextClassLoader(Loop.class.getClassLoader());
        }
    }
}
