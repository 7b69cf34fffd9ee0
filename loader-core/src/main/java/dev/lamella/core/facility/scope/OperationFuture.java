package dev.lamella.core.facility.scope;

import dev.lamella.api.Registration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The future of an operation, or a future that is derived from it. An operation never waits for a thread that is
 * waiting on such a future. Where the operation would have to wait for the thread, as in a callback, the thread's wait
 * fails at once.
 */
public final class OperationFuture<T> extends CompletableFuture<T> {
    public static final String CANNOT_WAIT =
            "A callback, or beforeStart, cannot wait for an operation, which starts only after it has returned.";

    private final CallTracker tracker;
    private final List<OperationFuture<?>> derived = new CopyOnWriteArrayList<>();
    private final AtomicInteger waiters = new AtomicInteger();

    public OperationFuture(CallTracker tracker) {
        this.tracker = tracker;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        var next = new OperationFuture<U>(tracker);
        if (!isDone()) {
            derived.add(next);
        }
        return next;
    }

    @Override
    public T join() {
        try (Registration waiting = beginWait()) {
            return super.join();
        }
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        try (Registration waiting = beginWait()) {
            return super.get();
        }
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        try (Registration waiting = beginWait()) {
            return super.get(timeout, unit);
        }
    }

    private Registration beginWait() {
        ThreadCalls calls = tracker.current();
        if (!calls.mayWaitForOperations() && !isDone()) {
            throw cannotWait();
        }
        calls.awaits(this);
        waiters.incrementAndGet();
        return () -> {
            waiters.decrementAndGet();
            calls.awaits(null);
        };
    }

    /**
     * Fails this future and the futures derived from it, but each only if a future of another class depends on it, such
     * as the result of {@code allOf}. A wait on that other future cannot be refused when it begins.
     */
    void failIfCombined() {
        derived.forEach(OperationFuture::failIfCombined);
        if (getNumberOfDependents() > derived.size() + waiters.get()) {
            completeExceptionally(cannotWait());
        }
    }

    private static IllegalStateException cannotWait() {
        return new IllegalStateException(CANNOT_WAIT + " Use thenAccept on the future, or wait in a task.");
    }
}
