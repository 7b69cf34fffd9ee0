package dev.lamella.core.lifecycle;

import dev.lamella.api.Mods;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.ThreadCalls;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The future of an operation, or one derived from it. No operation waits for a thread that waits here, and where it
 * would have to, in a callback, the wait fails at once.
 */
final class GuardedFuture<T> extends CompletableFuture<T> {
    private final CallTracker tracker;

    GuardedFuture(CallTracker tracker) {
        this.tracker = tracker;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new GuardedFuture<>(tracker);
    }

    @Override
    public T join() {
        ThreadCalls waiter = beginWait();
        try {
            return super.join();
        } finally {
            waiter.awaits(null);
        }
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        ThreadCalls waiter = beginWait();
        try {
            return super.get();
        } finally {
            waiter.awaits(null);
        }
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        ThreadCalls waiter = beginWait();
        try {
            return super.get(timeout, unit);
        } finally {
            waiter.awaits(null);
        }
    }

    private ThreadCalls beginWait() {
        if (Thread.currentThread() instanceof Mods.NeverWaits && !isDone()) {
            throw new IllegalStateException(
                    "A callback cannot wait for an operation, which starts only after the callback has "
                            + "returned. Use thenAccept on the future, or wait in a task.");
        }
        ThreadCalls waiter = tracker.current();
        waiter.awaits(this);
        return waiter;
    }
}
