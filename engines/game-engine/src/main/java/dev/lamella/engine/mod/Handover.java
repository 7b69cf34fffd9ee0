package dev.lamella.engine.mod;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.ModRuntime;
import dev.lamella.api.Registration;
import dev.lamella.engine.EngineException;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.call.Site;
import dev.lamella.engine.call.TickFuture;
import dev.lamella.engine.game.Game;
import dev.lamella.engine.loop.Loop;
import dev.lamella.engine.loop.ReloadGuard;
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
    private final ReloadGuard reloads;
    private final Duration timeout;
    private final ModRuntime runtime;
    /** What the tick was last found too stuck to do. Until that is done, no other callback waits in vain. */
    private volatile Future<?> overdue = CompletableFuture.completedFuture(null);

    private volatile Future<?> restarted = CompletableFuture.completedFuture(null);

    Handover(Game game, Loop loop, ReloadGuard reloads, ModRuntime runtime) {
        this.runtime = runtime;
        this.reloads = reloads;
        this.game = game;
        this.loop = loop;
        this.timeout = runtime.callbackTimeout();
    }

    CompletableFuture<Void> post(Runnable work) {
        return CompletableFuture.runAsync(work, this::postOrRefuse);
    }

    private void postOrRefuse(Runnable task) {
        if (!game.mailbox().post(task)) {
            throw new ModRefusal("The engine has stopped.");
        }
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

    /** Runs the engine's own work on the tick thread, during a reload too, and gives its output or throws its failure. */
    String query(Supplier<String> work) throws Exception {
        return ask(work, System.nanoTime());
    }

    /** As {@link #query}, for work that calls mods. It waits out a reload here, since the tick thread cannot. */
    String call(Supplier<String> work) throws Exception {
        Registration call = reloads.enter();
        try (call) {
            return query(work);
        }
    }

    /** Makes the commands of mods wait until a game that has run before runs again. */
    void holdCommandsUntil(Future<?> started) {
        restarted = started;
    }

    /** As {@link #call}, for a mod's command, whose output may come in a later tick. */
    String command(String mod, Supplier<CompletableFuture<String>> work) throws Exception {
        if (!restarted.isDone() && !game.mailbox().onTickThread()) {
            Registration need = reloads.needTicks(mod);
            try (need) {
                if (!awaitLong(restarted)) {
                    throw new ModRefusal("The game is still starting again. Try the command later.");
                }
            }
        }
        long start;
        CompletableFuture<String> output;
        Registration call = reloads.enter();
        try (call) {
            start = System.nanoTime();
            output = ask(() -> betweenTicks(work.get()), start);
        }
        Registration need = reloads.needTicks(mod);
        try (need) {
            return resultOf(output, start);
        }
    }

    /** A reload that waits for the command must not go on before the tick that answers it has ended. */
    private CompletableFuture<String> betweenTicks(CompletableFuture<String> output) {
        return output.isDone()
                ? output
                : output.whenCompleteAsync((text, failure) -> {}, task -> {
                    if (!game.mailbox().post(task)) {
                        task.run();
                    }
                });
    }

    private <T> T ask(Supplier<T> work, long start) throws Exception {
        var result = new TickFuture<T>(game.mailbox());
        // Work that has been given up on, and so cancelled, does not run at some later time.
        var unused = result.completeAsync(work, game.mailbox().onTickThread() ? Runnable::run : this::postOrRefuse);
        return resultOf(result, start);
    }

    private <T> T resultOf(Future<T> output, long start) throws Exception {
        try {
            within(output, timeout.dividedBy(10).multipliedBy(9).minusNanos(System.nanoTime() - start));
            return output.get(0, TimeUnit.NANOSECONDS);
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
        while (!work.isDone() && (end - System.nanoTime() > 0 || runtime.isDebuggerAttached())) {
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
