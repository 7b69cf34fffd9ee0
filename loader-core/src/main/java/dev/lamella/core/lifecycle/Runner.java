package dev.lamella.core.lifecycle;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.facility.scope.ActiveCall;
import dev.lamella.core.facility.scope.Failures;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.scope.ThreadCalls;
import dev.lamella.core.lifecycle.leak.SystemStreams;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * Runs callbacks on a thread that can be abandoned, while the caller keeps the time. Starting a thread, or even waking
 * one, costs more than most callbacks do. So one thread serves a whole operation, and goes from one callback of a queue
 * to the next by itself. It ends with the operation, and its thread-locals with it.
 */
final class Runner {
    private static final long LOOK_EVERY_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final Kernel kernel;
    private @Nullable ExecutorService executor;
    private @Nullable Scope lastScope;
    private boolean busy;

    Runner(Kernel kernel) {
        this.kernel = kernel;
    }

    boolean isBusy() {
        return busy;
    }

    /** Takes one step, and as many from the queue as can follow it on the same thread. */
    void run(Callback first, Queue<Callback> rest) throws Rejection {
        first.before();
        if (needsFreshThread(first)) {
            retire();
        }
        if (executor == null) {
            executor = Executors.newFixedThreadPool(1, kernel.site().threads().factory("callbacks", true));
        }
        var stint = new Stint(first, rest);
        var ended = new FutureTask<>(stint, true);
        busy = true;
        try {
            executor.execute(ended);
            watch(stint, ended);
        } finally {
            busy = false;
        }
        stint.conclude();
    }

    private void watch(Stint stint, FutureTask<?> ended) {
        while (!RuntimeThreads.await(ended, Math.min(LOOK_EVERY_NANOS, stint.nanosLeft()))) {
            if (stint.abandonIfStuck()) {
                retire();
                return;
            }
        }
        RuntimeThreads.await(ended);
    }

    /** A thread that another mod starts from this one would inherit, and hold, the last mod's values. */
    private boolean needsFreshThread(Callback next) {
        return next.scope != lastScope && kernel.site().shared().isUsed("java.lang.InheritableThreadLocal");
    }

    /** Lets the thread end. */
    void retire() {
        if (executor != null) {
            executor.shutdown();
            executor = null;
        }
        lastScope = null;
    }

    /**
     * Callbacks that run one after another. Of the thread that runs one and the caller that gives up on it, the first to
     * take it out of {@link #inside} settles how it ended, and the other touches nothing more.
     */
    private final class Stint implements Runnable {
        private final Queue<Callback> rest;
        private final long timeoutNanos = kernel.timeout().toNanos();

        /** The step that has begun and is not yet concluded. */
        private @Nullable Callback open;

        private @Nullable Problem problem;
        private @Nullable Rejection rejection;

        /** The thread, while it is in the mod's code. */
        private @Nullable ThreadCalls inside;

        private long deadline;

        Stint(Callback first, Queue<Callback> rest) {
            this.open = first;
            this.rest = rest;
        }

        @Override
        public void run() {
            Callback step = Objects.requireNonNull(open);
            try {
                while (succeeds(step) && !rest.isEmpty()) {
                    open = null;
                    step.after(null);
                    if (kernel.isClosing() || needsFreshThread(rest.element())) {
                        return;
                    }
                    step = rest.remove();
                    step.before();
                    open = step;
                }
            } catch (Rejection e) {
                rejection = e;
            }
        }

        private boolean succeeds(Callback step) {
            Scope scope = step.scope;
            lastScope = scope;
            ActiveCall call = scope.gate().enterAnyway();
            scope.beginCallback();
            SystemStreams streams = SystemStreams.now();
            Problem failed = null;
            enter(scope.calls());
            try {
                step.call();
            } catch (Throwable failure) {
                // A thread that is still interrupted cannot write the log file.
                Thread.interrupted();
                failed = Failures.ofCallback(scope, step.what, failure);
            } finally {
                streams.restoreWith(scope);
                call.leave();
                // An interrupt that one mod leaves behind must not reach the next.
                Thread.interrupted();
            }
            return leave(failed) && failed == null;
        }

        private synchronized void enter(ThreadCalls calls) {
            inside = calls;
            deadline = System.nanoTime() + timeoutNanos;
        }

        /** Records how the mod's code ended; false if the other thread already has. */
        private synchronized boolean leave(@Nullable Problem failed) {
            if (inside == null) {
                return false;
            }
            inside = null;
            problem = failed;
            return true;
        }

        synchronized long nanosLeft() {
            return inside == null ? timeoutNanos : deadline - System.nanoTime();
        }

        synchronized boolean abandonIfStuck() {
            ThreadCalls stuck = inside;
            Thread thread = stuck == null ? null : stuck.thread();
            boolean late = nanosLeft() <= 0;
            if (stuck == null || thread == null || !(late || RuntimeThreads.isExiting(thread))) {
                return false;
            }
            Callback step = Objects.requireNonNull(open);
            String mod = step.scope.name();
            Problem cause = late
                    ? Failures.timeout(mod, step.what, kernel.timeout(), thread, "was abandoned")
                    : new Problem(
                            mod,
                            Code.CALLBACK_FAILED,
                            mod + " called System.exit in " + step.what + ". A mod should call runtime().stop().");
            stuck.abandon();
            kernel.site().threads().giveUp(thread);
            step.scope.logLifecycle(Level.ERROR, cause.message());
            return leave(cause);
        }

        /** Does, on the caller's thread, what the stint has left undone. */
        void conclude() throws Rejection {
            if (rejection != null) {
                throw rejection;
            }
            if (open != null) {
                open.after(problem);
            }
        }
    }
}
