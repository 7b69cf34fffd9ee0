package dev.lamella.core.lifecycle;

import dev.lamella.api.Mods;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** The future of an operation. Waiting for it where the operation would wait for the waiter fails at once. */
final class GuardedFuture<T> extends CompletableFuture<T> {
    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new GuardedFuture<>();
    }

    @Override
    public T join() {
        guard();
        return super.join();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        guard();
        return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        guard();
        return super.get(timeout, unit);
    }

    private void guard() {
        if (Thread.currentThread() instanceof Mods.NeverWaits && !isDone()) {
            throw new IllegalStateException(
                    "A callback cannot wait for an operation, which starts only after the callback has "
                            + "returned. Use thenAccept on the future, or wait in a task.");
        }
    }
}
