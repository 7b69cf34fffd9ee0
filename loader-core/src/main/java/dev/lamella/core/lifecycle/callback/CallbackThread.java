package dev.lamella.core.lifecycle.callback;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.facility.jvm.DefaultsSnapshot;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.Hold;
import dev.lamella.core.facility.scope.ModFailures;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ThreadCalls;
import dev.lamella.core.support.text.Text;
import dev.lamella.core.support.thread.Deadline;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * A thread for mod code, which the waiting caller abandons if a callback passes the time-out. It serves until it is
 * retired, since starting a thread costs more than most callbacks do, and its thread-locals end with it.
 */
final class CallbackThread {
    static final long LOOK_EVERY_NANOS = TimeUnit.MILLISECONDS.toNanos(20);
    /**
     * For how many polls a callback may wait for a future before the runtime checks whether that future combines an
     * operation.
     */
    private static final int POLLS_PER_DEADLOCK_CHECK = 10;

    /** Unwinds a thread that comes back from a callback after it has been abandoned, so that it touches nothing more. */
    private static final class Abandoned extends Error {
        private static final long serialVersionUID = 1;

        Abandoned() {
            super(null, null, false, false);
        }
    }

    /** Work for the waiting thread to do at its next poll. */
    final AtomicReference<@Nullable Runnable> interjection = new AtomicReference<>();

    private final RuntimeThreads threads;
    private final Duration timeout;
    private @Nullable ExecutorService executor;

    CallbackThread(RuntimeThreads threads, Duration timeout) {
        this.threads = threads;
        this.timeout = timeout;
    }

    /** Runs a job on the thread, and waits for it. Returns its problem, or the time-out of the callback that it was in. */
    @Nullable
    Problem run(Job job) {
        Future<Optional<Problem>> ended = start(job, null);
        while (!RuntimeThreads.await(ended, Math.min(LOOK_EVERY_NANOS, job.nanosLeft()))) {
            Runnable work = interjection.getAndSet(null);
            if (work != null) {
                runBeside(job, work);
            }
            boolean hasTime = job.nanosLeft() > 0;
            try {
                if (work == null && job.leaveIfBlockedByCaller()) {
                    retire();
                    return null;
                }
                Problem stuck = abandonIfStuck(job);
                if (stuck != null) {
                    return stuck;
                }
            } catch (OutOfMemoryError full) {
                // A roll-back that began now would release the reserved memory to a callback that is still filling the
                // heap.
                if (!hasTime) {
                    throw full;
                }
            }
        }
        return RuntimeThreads.await(ended).orElse(null);
    }

    /** Begins a job. The caller must enforce the job's time-out by calling {@link #abandonIfStuck}. */
    Future<Optional<Problem>> start(Job job, @Nullable Runnable whenEnded) {
        if (executor == null) {
            executor = Executors.newFixedThreadPool(1, threads.factory("callbacks", true));
        }
        FutureTask<Optional<Problem>> ended = new FutureTask<>(job) {
            @Override
            protected void done() {
                if (whenEnded != null) {
                    whenEnded.run();
                }
            }
        };
        executor.execute(ended);
        return ended;
    }

    /**
     * Returns a time-out problem if the job's callback has run past its time-out. The next job then gets another
     * thread.
     */
    @Nullable
    Problem abandonIfStuck(Job job) {
        Problem stuck = job.abandonIfStuck();
        if (stuck != null) {
            retire();
        }
        return stuck;
    }

    /** The work may have callbacks of its own, which get another thread. */
    private void runBeside(Job waiting, Runnable work) {
        ExecutorService busy = executor;
        executor = null;
        try {
            work.run();
        } finally {
            retire();
            executor = busy;
            waiting.resume();
        }
    }

    /** A job of one callback. */
    Job jobOf(Scope scope, String what, CallbackExecutor.Body body) {
        return new Job() {
            @Override
            public Optional<Problem> call() {
                return Optional.ofNullable(callMod(scope, what, body));
            }
        };
    }

    /** Lets the thread end. */
    void retire() {
        if (executor != null) {
            executor.shutdown();
            executor = null;
        }
    }

    /** Work for the thread, which gives each piece of mod code to {@link #callMod}. */
    abstract class Job implements Callable<Optional<Problem>> {
        /** The callback that is running. Whichever of the two threads first clears this settles how it ended. */
        private @Nullable Running running;

        private @Nullable Object lastBlocker;
        private int looks;

        private record Running(Scope scope, String what, ThreadCalls calls, Deadline deadline) {}

        /** Runs mod code on this thread, and returns how it failed, if it did. */
        final @Nullable Problem callMod(Scope scope, String what, CallbackExecutor.Body body) {
            String name = RuntimeThreads.showWork(scope.name() + ": " + what);
            ActiveCall call = scope.gate().enterAnyway();
            scope.beginCallback();
            DefaultsSnapshot defaults = DefaultsSnapshot.now();
            Problem problem = null;
            synchronized (this) {
                running = new Running(scope, what, scope.calls(), new Deadline(timeout));
            }
            try {
                body.run();
            } catch (Throwable failure) {
                threads.reserve().release();
                // A thread that is still interrupted cannot write the log file.
                Thread.interrupted();
                problem = ModFailures.of(scope, what, failure, true);
            } finally {
                defaults.attributeChangesTo(
                        scope.isMod() && !scope.calls().isAbandoned()
                                ? scope.gate().loader()
                                : null);
                call.leave();
                Thread.currentThread().setName(name);
                // An interrupt that one mod leaves behind must not reach the next.
                Thread.interrupted();
            }
            synchronized (this) {
                if (running == null) {
                    throw new Abandoned();
                }
                running = null;
            }
            return problem;
        }

        private synchronized void resume() {
            Running paused = running;
            if (paused != null) {
                running = new Running(paused.scope(), paused.what(), paused.calls(), new Deadline(timeout));
                paused.scope().resumeCallback();
            }
        }

        private synchronized long nanosLeft() {
            return running == null ? timeout.toNanos() : running.deadline().nanosLeft();
        }

        /**
         * Ends a deadlock with a caller who waits for the reload and has a lock that the callback needs. A listener or
         * a watcher of a mod that is not restarting is left to finish afterwards. That is not possible for a restarting
         * mod, so in that case the caller's call fails.
         */
        private synchronized boolean leaveIfBlockedByCaller() {
            Running blocked = running;
            Thread thread = blocked == null ? null : blocked.calls().thread();
            if (blocked == null || thread == null) {
                return false;
            }
            Hold hold = blocked.scope().hold();
            Optional<Thread> caller = LockOwners.blocking(thread, hold.waitingThreads());
            if (caller.isEmpty()) {
                return false;
            }
            if (hold.update().includes(blocked.scope().gate())) {
                hold.turnAway(caller.get());
                return false;
            }
            running = null;
            hold.markBlocked(blocked.calls());
            return true;
        }

        private static String heldMeanwhile(Hold hold) {
            List<String> names = hold.waitingThreads().stream()
                    .map(thread -> Text.quote(thread.getName()))
                    .sorted()
                    .limit(5)
                    .toList();
            return names.isEmpty()
                    ? ""
                    : " (it must not wait for a thread that itself waits for this reload, as " + Text.list(names)
                            + " did)";
        }

        private synchronized @Nullable Problem abandonIfStuck() {
            Running stuck = running;
            Thread thread = stuck == null ? null : stuck.calls().thread();
            if (stuck == null || thread == null) {
                return null;
            }
            Object blocker = LockSupport.getBlocker(thread);
            looks = blocker == lastBlocker ? looks + 1 : 1;
            if (looks % POLLS_PER_DEADLOCK_CHECK == 0
                    && blocker instanceof CompletableFuture.AsynchronousCompletionTask) {
                threads.execute(stuck.calls()::failCombinedWaits);
            }
            lastBlocker = blocker;
            Hold hold = stuck.scope().hold();
            if (nanosLeft() < timeout.toNanos() / 2) {
                hold.releaseAllIfTimedOut();
            }
            boolean late = stuck.deadline().hasPassed();
            // Reading another thread's stack pauses the JVM, so it is skipped for a callback that has only just begun.
            boolean isNew = timeout.toNanos() - nanosLeft() < LOOK_EVERY_NANOS;
            if (!late && (isNew || !RuntimeThreads.isExiting(thread))) {
                return null;
            }
            String mod = stuck.scope().name();
            String inner = stuck.calls().innermostMod();
            String what = stuck.what()
                    + (inner == null || inner.equals(mod) ? "" : ", which was held up by a call into " + inner + ",");
            Problem problem = late
                    ? ModFailures.timeout(mod, what, timeout, thread, "was abandoned" + heldMeanwhile(hold))
                    : new Problem(
                            mod,
                            Code.CALLBACK_FAILED,
                            mod + " called System.exit in " + stuck.what() + ". A mod should call runtime().stop().");
            running = null;
            hold.noteTimeout();
            stuck.calls().abandon();
            threads.giveUp(thread);
            stuck.scope().logLifecycle(Level.ERROR, problem.message());
            return problem;
        }
    }
}
