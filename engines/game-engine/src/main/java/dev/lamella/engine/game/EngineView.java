package dev.lamella.engine.game;

import dev.lamella.api.Platform;
import dev.lamella.engine.Engine;
import dev.lamella.engine.EngineException;
import dev.lamella.engine.Entities;
import dev.lamella.engine.Manager;
import dev.lamella.engine.Network;
import dev.lamella.engine.Procedures;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.call.Site;
import dev.lamella.engine.call.TickFuture;
import dev.lamella.engine.declare.ManagerKey;
import dev.lamella.engine.part.Part;
import java.time.Duration;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The game as one owner has it: what is started through it ends with that owner. */
final class EngineView implements Engine {
    private final Game game;
    private final Owner holder;

    EngineView(Game game, Owner holder) {
        this.game = game;
        this.holder = holder;
    }

    @Override
    public Platform side() {
        return game.topology.side();
    }

    @Override
    public long tick() {
        return game.clock.ticks();
    }

    @Override
    public Duration tickLength() {
        return Duration.ofSeconds(1).dividedBy(game.clock.ticksPerSecond());
    }

    @Override
    public Manager manager(String engine, String system) {
        return new ManagerView(game, new ManagerKey(engine, system), holder);
    }

    @Override
    public <T> T singleton(Class<T> type) {
        game.mailbox.requireTickThread();
        Object found = game.roster.singleton(type);
        if (found != null) {
            return type.cast(found);
        }
        throw new NoSuchElementException("There is no singleton " + type.getName()
                + ". Mark it @Singleton, and look it up in PRE_INIT or later, not in a constructor.");
    }

    @Override
    public List<Object> singletons(String category) {
        game.mailbox.requireTickThread();
        return game.roster.parts().stream()
                .filter(part -> part.blueprint().category().equals(Optional.of(category)))
                .map(Part::object)
                .toList();
    }

    @Override
    public <T> T keep(String key, T initial) {
        game.mailbox.requireTickThread();
        return game.registry().named(holder.mod()).keeper().keep(key, initial);
    }

    @Override
    public Entities entities() {
        return game.entities;
    }

    @Override
    public Procedures procedures() {
        return game.procedures;
    }

    @Override
    public Network network() {
        return game.network;
    }

    @Override
    public <T extends @Nullable Object> CompletableFuture<T> submit(Callable<T> task) {
        Owner owner = game.calls.ownerOf(task, holder);
        var future = new TickFuture<T>(game.mailbox);
        Runnable drop = () -> future.completeExceptionally(new EngineException(owner.name() + " has stopped", null));
        boolean posted = holder.callable()
                && game.mailbox.post(() -> {
                    Site site = owner.site("(tasks)");
                    if (holder.callable()) {
                        game.calls.run(site, () -> complete(future, task, site));
                    }
                    if (!future.isDone()) {
                        drop.run();
                    }
                });
        if (!posted) {
            drop.run();
        }
        return future;
    }

    private static <T extends @Nullable Object> void complete(
            CompletableFuture<T> future, Callable<T> task, Site site) {
        try {
            future.complete(task.call());
        } catch (Exception | Error e) {
            site.failed(e);
            future.completeExceptionally(e);
        }
    }
}
