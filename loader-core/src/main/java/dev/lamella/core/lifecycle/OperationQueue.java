package dev.lamella.core.lifecycle;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.core.discovery.Rejection;
import dev.lamella.core.scope.Threads;
import dev.lamella.core.scope.Visitors;
import dev.lamella.core.text.Causes;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Runs operations one at a time, in the order in which they were asked for. */
final class OperationQueue {
    private final Threads threads;
    private final Visitors visitors;
    private final Steps steps;
    private final ExecutorService runner;
    private long asked;
    private long running;
    private volatile boolean closing;

    OperationQueue(Threads threads, Visitors visitors, Steps steps) {
        this.threads = threads;
        this.visitors = visitors;
        this.steps = steps;
        this.runner = Executors.newFixedThreadPool(1, threads.factory("operations"));
    }

    /** The future completes on a worker, so that what a mod chains to it can hold up no operation. */
    synchronized CompletableFuture<Reply> submit(Operation operation) {
        var future = new GuardedFuture<Reply>(visitors);
        if (closing) {
            future.complete(shuttingDown());
        } else {
            enqueue(() -> {
                try {
                    Reply reply = closing ? shuttingDown() : run(operation);
                    threads.execute(() -> future.complete(reply));
                } catch (RuntimeException | Error fault) {
                    Faults.log("an operation", fault);
                    var kept = new IllegalStateException("The runtime failed: " + Causes.describe(fault));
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
            Faults.survive("the end of an operation", steps::settle);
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
        visitors.current().asked(number);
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
