package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Outcome;
import dev.lamella.api.Problem;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.OperationFuture;
import dev.lamella.core.lifecycle.callback.InternalErrors;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs work one piece at a time on the operation thread, in the order in which it was asked for, after the start. */
public final class OperationQueue {
    private final RuntimeThreads threads;
    private final CallTracker tracker;
    private final ExecutorService runner;
    /** The work that was requested before the start-up; {@code null} once the start-up has been queued. */
    private @Nullable List<Runnable> early = new ArrayList<>();

    private long asked;
    private volatile boolean closing;

    public OperationQueue(RuntimeThreads threads, CallTracker tracker) {
        this.threads = threads;
        this.tracker = tracker;
        this.runner = Executors.newFixedThreadPool(1, threads.factory("operations"));
    }

    /** Runs the start ahead of all else, unless a shutdown has begun. */
    synchronized Future<?> start(Runnable startup) {
        var started = new FutureTask<>(startup, true);
        if (closing) {
            return CompletableFuture.completedFuture(true);
        }
        runner.execute(started);
        releaseEarly();
        return started;
    }

    private void releaseEarly() {
        for (Runnable work : early == null ? List.<Runnable>of() : early) {
            runner.execute(work);
        }
        early = null;
    }

    /**
     * Queues an operation. The future completes on a worker thread, so that code which a mod chains to it cannot block
     * an operation.
     */
    synchronized CompletableFuture<Outcome> submit(Supplier<Outcome> operation) {
        var future = new OperationFuture<Outcome>(tracker);
        Outcome tooLate = Outcome.failed(new Problem("", Problem.Code.REFUSED, "The runtime is shutting down."));
        Outcome noMemory = Outcome.failed(new Problem(
                "", Problem.Code.REFUSED, "Java ran out of memory during the operation. Give it more with -Xmx."));
        if (closing) {
            future.complete(tooLate);
            return future;
        }
        enqueue(future, () -> {
            try {
                run(closing ? () -> tooLate : operation, future, noMemory);
            } catch (OutOfMemoryError e) {
                // There is no memory for a worker thread either, and the caller must not wait for ever.
                future.complete(noMemory);
            }
        });
        return future;
    }

    private void run(Supplier<Outcome> operation, OperationFuture<Outcome> future, Outcome noMemory) {
        try {
            threads.reserve().hold();
            Outcome result;
            try {
                result = operation.get();
            } finally {
                threads.reserve().release();
            }
            threads.execute(() -> future.complete(result));
        } catch (OutOfMemoryError e) {
            InternalErrors.log("an operation", e);
            threads.execute(() -> future.complete(noMemory));
        } catch (RuntimeException | Error fault) {
            InternalErrors.log("an operation", fault);
            var kept = new IllegalStateException("The runtime failed: " + ErrorText.describe(fault));
            threads.execute(() -> future.completeExceptionally(kept));
        }
    }

    /**
     * Refuses all work that has not begun, and runs {@code last} as the final work. Only the first call has an effect.
     */
    synchronized void close(Runnable last) {
        if (!closing) {
            closing = true;
            enqueue(null, last);
            releaseEarly();
            runner.shutdown();
        }
    }

    private void enqueue(@Nullable OperationFuture<?> future, Runnable work) {
        long number = ++asked;
        tracker.current().asked(number, future);
        Executor next = early != null ? early::add : runner;
        next.execute(() -> {
            tracker.beginOperation(number);
            work.run();
        });
    }

    /** Whether the calling thread may wait for an operation. */
    boolean mayWait() {
        return tracker.current().mayWaitForOperations();
    }

    public boolean isClosing() {
        return closing;
    }
}
