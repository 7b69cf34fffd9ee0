package dev.lamella.engine.mod;

import dev.lamella.api.ModRefusal;
import dev.lamella.engine.EngineException;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.call.Site;
import dev.lamella.engine.call.TickFuture;
import dev.lamella.engine.game.Game;
import dev.lamella.engine.loop.Loop;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Gives work to the tick thread and waits for it, but never so long that the runtime would abandon the callback. */
final class Handover {
    private static final long POLL_MILLIS = 100;

    private final Game game;
    private final Loop loop;
    private final Duration timeout;
    /** What the tick was last found too stuck to do. Until that is done, no other callback waits in vain. */
    private volatile Future<?> overdue = CompletableFuture.completedFuture(null);

    Handover(Game game, Loop loop, Duration callbackTimeout) {
        this.game = game;
        this.loop = loop;
        this.timeout = callbackTimeout;
    }

    CompletableFuture<Void> post(Runnable work) {
        return CompletableFuture.runAsync(work, task -> {
            if (!game.mailbox().post(task)) {
                throw new ModRefusal("The engine has stopped.");
            }
        });
    }

    /**
     * Waits for work that concerns a mod. If that mod's own code holds the tick up, it is interrupted, as the runtime
     * does with a callback. Returns whether the work has ended.
     */
    boolean await(Future<?> work, Owner mod) {
        if (overdue.isDone() && within(work, timeout.dividedBy(10).multipliedBy(7))) {
            return true;
        }
        Site running = game.calls().current();
        if (overdue.isDone()) {
            var where = new Throwable("The tick thread is here");
            where.setStackTrace(loop.thread().getStackTrace());
            mod.log().error("The tick hangs in {}", running == null ? "the engine" : running, where);
        }
        if (running != null && running.owner().mod().equals(mod.mod())) {
            loop.thread().interrupt();
            if (within(work, timeout.dividedBy(10))) {
                return true;
            }
        }
        overdue = work;
        return work.isDone();
    }

    /** Waits for work that spans ticks. Returns whether it has ended. */
    boolean awaitLong(Future<?> work) {
        return within(work, timeout.dividedBy(10).multipliedBy(7));
    }

    /** Runs a command's work on the tick thread, and gives its output or throws its failure. */
    String command(Supplier<CompletableFuture<String>> work) throws Exception {
        var output = new TickFuture<String>(game.mailbox());
        Runnable start = () -> {
            // A command that has been given up on must not run at some later time.
            if (!output.isDone()) {
                var unused = CompletableFuture.completedFuture(work)
                        .thenCompose(Supplier::get)
                        .whenComplete((text, failure) -> {
                            if (failure == null) {
                                output.complete(text);
                            } else {
                                output.completeExceptionally(failure);
                            }
                        });
            }
        };
        if (game.mailbox().onTickThread()) {
            start.run();
        } else {
            var unused = post(start);
        }
        try {
            return output.get(timeout.dividedBy(10).multipliedBy(9).toNanos(), TimeUnit.NANOSECONDS);
        } catch (TimeoutException e) {
            Site running = game.calls().current();
            throw new ModRefusal(
                    "The game gave no answer" + (running == null ? "." : ": the tick is in " + running + "."));
        } catch (ExecutionException e) {
            if (e.getCause() instanceof EngineException explained) {
                throw new ModRefusal(String.valueOf(explained.getMessage()));
            }
            throw e.getCause() instanceof Exception cause ? cause : e;
        } finally {
            output.cancel(false);
        }
    }

    private boolean within(Future<?> work, Duration time) {
        long end = System.nanoTime() + time.toNanos();
        while (!work.isDone() && end - System.nanoTime() > 0) {
            try {
                work.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                loop.replaceIfExiting();
            } catch (ExecutionException e) {
                return true;
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                break;
            }
        }
        return work.isDone();
    }
}
