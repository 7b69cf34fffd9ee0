package dev.lamella.engine.call;

import dev.lamella.api.Registration;
import dev.lamella.engine.EngineException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A result that the engine owes to a game's code. The future's callbacks run as that code, and never after it. */
public final class Promise<T> {
    private final Calls calls;
    private final Site site;
    private final CompletableFuture<T> future;
    private final Lifetime lifetime;

    Promise(Calls calls, CompletableFuture<T> future) {
        this.calls = calls;
        this.site = calls.currentOwner().site("(callbacks)");
        this.future = future;
        this.lifetime = new Lifetime(site.owner());
    }

    public CompletableFuture<T> future() {
        return future;
    }

    /** Says how the one who keeps this promise lets go of it: when it is settled, or when its owner goes. */
    public void onEnd(Registration forget) {
        lifetime.onEnd(forget);
    }

    void failWhenOwnerGoes() {
        lifetime.onEnd(() -> fail(site.owner().name() + " stopped before the result came"));
    }

    /** Completes the future with what the owner's code makes, or with why it could not. */
    public void succeed(Supplier<@Nullable T> result) {
        settle(() -> {
            try {
                future.complete(result.get());
            } catch (RuntimeException e) {
                future.completeExceptionally(e);
            }
        });
    }

    public void fail(String reason) {
        settle(() -> future.completeExceptionally(new EngineException(reason, null)));
    }

    private void settle(Calls.Action completion) {
        if (!future.isDone()) {
            calls.run(site, completion);
        }
        lifetime.close();
    }
}
