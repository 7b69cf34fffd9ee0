package dev.lamella.core.facility.scope;

import dev.lamella.api.ServiceUnavailableException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * The rest of a call that has returned a future. An update waits for it, and any thread may end it. The caller gets a
 * separate future, which fails if the mod stops first. The mod's own future is not used for this, because it may be
 * shared with others.
 */
final class PendingResult extends ScopedRegistration {
    private final CompletableFuture<@Nullable Object> callers = new CompletableFuture<>();
    /** Whether the mod's future has completed, or has been given up on. */
    private volatile boolean settled;

    private PendingResult(Scope scope) {
        super(scope);
    }

    /** Returns the future for the caller. The call must still be open. */
    @SuppressWarnings("unchecked") // The caller can only give it a value of the type that the service has declared.
    static CompletableFuture<@Nullable Object> follow(Scope scope, CompletionStage<?> stage) {
        var pending = new PendingResult(scope);
        try {
            scope.add(pending);
        } catch (IllegalStateException stopped) {
            pending.detach(Caller.DIRECT);
            return pending.callers;
        }
        var unused = stage.whenComplete(pending::settle);
        if (stage.getClass() == CompletableFuture.class) {
            var own = (CompletableFuture<@Nullable Object>) stage;
            unused = pending.callers.whenComplete((value, failure) -> {
                if (!pending.settled) {
                    complete(own, value, failure);
                }
            });
        }
        return pending.callers;
    }

    private void settle(@Nullable Object value, @Nullable Throwable failure) {
        if (failure != null && !settled && !callers.isDone()) {
            scope.errors().ofService(failure);
        }
        settled = true;
        close();
        complete(callers, value, failure);
    }

    private static void complete(
            CompletableFuture<@Nullable Object> future, @Nullable Object value, @Nullable Throwable failure) {
        if (failure == null) {
            future.complete(value);
        } else {
            future.completeExceptionally(failure);
        }
    }

    @Override
    public String describe() {
        return "unfinished future";
    }

    @Override
    protected boolean isWork() {
        return true;
    }

    @Override
    protected boolean isQueued() {
        return !settled && !scope.hasStopped();
    }

    @Override
    protected void detach(Caller caller) {
        if (!settled) {
            settled = true;
            var cause = new ServiceUnavailableException(
                    scope.name(), scope.name() + " was stopped before it had completed the result of this call.");
            // This runs whatever has been chained to the future.
            caller.call(scope, "failing a future", () -> callers.completeExceptionally(cause));
        }
    }
}
