package dev.lamella.core.lifecycle;

import dev.lamella.api.Mods;
import dev.lamella.core.scope.Visitor;
import dev.lamella.core.scope.Visitors;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/**
 * The future of an operation, or one derived from it. No operation waits for a thread that waits here, and where it
 * would have to, in a callback, the wait fails at once.
 */
final class GuardedFuture<T> extends CompletableFuture<T> {
    private final Visitors visitors;

    GuardedFuture(Visitors visitors) {
        this.visitors = visitors;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new GuardedFuture<>(visitors);
    }

    @Override
    public T join() {
        Visitor waiter = beginWait();
        try {
            return super.join();
        } finally {
            waiter.awaits(null);
        }
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        Visitor waiter = beginWait();
        try {
            return super.get();
        } finally {
            waiter.awaits(null);
        }
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        Visitor waiter = beginWait();
        try {
            return super.get(timeout, unit);
        } finally {
            waiter.awaits(null);
        }
    }

    private Visitor beginWait() {
        if (Thread.currentThread() instanceof Mods.NeverWaits && !isDone()) {
            throw new IllegalStateException(
                    "A callback cannot wait for an operation, which starts only after the callback has "
                            + "returned. Use thenAccept on the future, or wait in a task.");
        }
        Visitor waiter = visitors.current();
        waiter.awaits(this);
        return waiter;
    }
}
