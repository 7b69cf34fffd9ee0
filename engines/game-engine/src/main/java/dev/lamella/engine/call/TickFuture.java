package dev.lamella.engine.call;

import dev.lamella.engine.loop.Mailbox;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A future that only the tick thread can complete, and that it must therefore not wait for. */
public final class TickFuture<T extends @Nullable Object> extends CompletableFuture<T> {
    private final Mailbox mailbox;

    public TickFuture(Mailbox mailbox) {
        this.mailbox = mailbox;
    }

    @Override
    public <U> CompletableFuture<U> newIncompleteFuture() {
        return new TickFuture<>(mailbox);
    }

    @Override
    public T join() {
        refuseDeadlock();
        return super.join();
    }

    @Override
    public T get() throws InterruptedException, ExecutionException {
        refuseDeadlock();
        return super.get();
    }

    @Override
    public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException, TimeoutException {
        refuseDeadlock();
        return super.get(timeout, unit);
    }

    private void refuseDeadlock() {
        if (!isDone() && mailbox.onTickThread()) {
            throw new IllegalStateException(
                    "The tick thread cannot wait for what only it can finish. Use thenAccept or whenComplete.");
        }
    }
}
