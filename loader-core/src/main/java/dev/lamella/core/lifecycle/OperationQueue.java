package dev.lamella.core.lifecycle;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs operations one at a time, in the order in which they were asked for. */
final class OperationQueue {
    private final RuntimeThreads threads;
    private final CallTracker tracker;
    private final ModTransitions transitions;
    private final ExecutorService runner;
    private long asked;
    private long running;
    private volatile boolean closing;

    OperationQueue(RuntimeThreads threads, CallTracker tracker, ModTransitions transitions) {
        this.threads = threads;
        this.tracker = tracker;
        this.transitions = transitions;
        this.runner = Executors.newFixedThreadPool(1, threads.factory("operations"));
    }

    /** The future completes on a worker, so that what a mod chains to it can hold up no operation. */
    synchronized CompletableFuture<Reply> submit(Operation operation) {
        var future = new GuardedFuture<Reply>(tracker);
        if (closing) {
            future.complete(shuttingDown());
        } else {
            enqueue(() -> {
                try {
                    Reply reply = closing ? shuttingDown() : run(operation);
                    threads.execute(() -> future.complete(reply));
                } catch (RuntimeException | Error fault) {
                    Faults.log("an operation", fault);
                    var kept = new IllegalStateException("The runtime failed: " + ErrorText.describe(fault));
                    threads.execute(() -> future.completeExceptionally(kept));
                }
            });
        }
        return future;
    }

    private Reply run(Operation operation) {
        try {
            return Reply.of(operation.run());
        } catch (Rejection e) {
            return Reply.failed(e.problems());
        } finally {
            Faults.survive("the end of an operation", transitions::settle);
        }
    }

    /** Queues work that has no reply, unless the queue is closing; {@code false} if it is. */
    synchronized boolean offer(Runnable work) {
        if (!closing) {
            enqueue(work);
        }
        return !closing;
    }

    /** Refuses all that has not begun, and ends with this work. Only the first call counts. */
    synchronized void close(Runnable last) {
        if (offer(last)) {
            closing = true;
            runner.shutdown();
        }
    }

    private void enqueue(Runnable work) {
        long number = ++asked;
        tracker.current().asked(number);
        runner.execute(new Runnable() {
            @Override
            public void run() {
                running = number;
                work.run();
            }
        });
    }

    /** The number of the operation in progress, for its own thread. */
    long running() {
        return running;
    }

    boolean isClosing() {
        return closing;
    }

    private static Reply shuttingDown() {
        return Reply.failed(List.of(new Problem("", Code.REFUSED, "The runtime is shutting down.")));
    }
}
