package dev.lamella.stress.model;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** A service whose work lasts longer than its call. */
public interface Errand {
    /**
     * Has the mod's own pool write a line into its kept state, and gives a future that one of its timers completes with the mod's name.
     *
     * @param queued gets the pool's task, which an update does not see as a result
     */
    CompletableFuture<String> begin(String line, Consumer<Future<?>> queued);
}
