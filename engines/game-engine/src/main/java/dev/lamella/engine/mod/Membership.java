package dev.lamella.engine.mod;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.Sender;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.declare.Blueprint;
import dev.lamella.engine.declare.Declarations;
import dev.lamella.engine.declare.Role;
import dev.lamella.engine.declare.WrongDeclaration;
import dev.lamella.engine.game.Game;
import dev.lamella.engine.game.Guest;
import dev.lamella.engine.loop.Loop;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One enable of a mod that depends on the engine. It is offered as a service of that mod, because the runtime withdraws
 * services before {@code onDisable}: so the mod's subsystems exit while all that its {@code onEnable} made is intact.
 */
final class Membership implements AutoCloseable {
    private final Game game;
    private final Loop loop;
    private final Handover handover;
    private final Guest guest;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Membership(Game game, Loop loop, Handover handover, Guest guest) {
        this.game = game;
        this.loop = loop;
        this.handover = handover;
        this.guest = guest;
    }

    /** The engine's extender. */
    static void admit(ModContext mod, Game game, Loop loop, Handover handover) {
        Set<Class<?>> classes = new LinkedHashSet<>();
        Declarations.MARKS.forEach(mark -> classes.addAll(mod.types().annotatedWith(mark)));
        try {
            Declarations declared =
                    Declarations.read(mod.name(), classes, mod.runtime().platform());
            var guest = new Guest(
                    new Owner(mod.name(), mod.classLoader(), mod.logger()), declared, Optional.of(mod), mod::keep);
            Membership membership = mod.own(new Membership(game, loop, handover, guest));
            declared.blueprints().forEach(blueprint -> membership.registerCommands(mod, blueprint));
            mod.services().provide(Membership.class, membership);
            membership.join(mod);
        } catch (WrongDeclaration e) {
            throw new ModRefusal(String.valueOf(e.getMessage()));
        }
    }

    /** Takes the mod out between two ticks or, if the tick hangs, at least sees to it that the mod is not called again. */
    @Override
    public void close() {
        if (closed.getAndSet(true)) {
            return;
        }
        // The second trip ends behind the tasks that the mod had queued, and on the new thread.
        CompletableFuture<Void> left = handover.post(() -> {
                    game.registry().leave(guest);
                    loop.renewThread();
                })
                .thenCompose(done -> handover.post(() -> {}));
        if (handover.await(left, guest.owner())) {
            left.join();
        } else {
            guest.owner().silence();
            guest.owner().log().error("Disabled without its exit step. It stays in memory until the tick goes on.");
        }
    }

    private void registerCommands(ModContext mod, Blueprint blueprint) {
        for (Role.ConsoleCommand command : blueprint.ownCommands()) {
            String name = command.name();
            try {
                register(mod, command);
            } catch (IllegalArgumentException e) {
                throw new WrongDeclaration(
                        blueprint.type(), "cannot have the command \"" + name + "\": " + e.getMessage());
            }
        }
    }

    private void register(ModContext mod, Role.ConsoleCommand command) {
        Class<?> type = command.arguments().orElse(EngineCommand.Nothing.class);
        if (type == List.class) {
            mod.commands().register(command.name(), command.help(), words -> run(mod, command, null, words));
            return;
        }
        mod.commands()
                .register(
                        command.name(),
                        command.help(),
                        type.asSubclass(Record.class),
                        (sender, record) ->
                                run(mod, command, sender, command.arguments().isPresent() ? record : List.of()));
    }

    private String run(ModContext mod, Role.ConsoleCommand command, @Nullable Sender sender, Object arguments)
            throws Exception {
        return handover.command(mod.name(), () -> game.console().run(command.name(), sender, arguments));
    }

    private void join(ModContext mod) {
        var begun = new AtomicBoolean();
        CompletableFuture<Void> joined = handover.post(() -> {
            begun.set(true);
            if (guest.owner().callable()) {
                game.registry().join(guest);
            }
        });
        if (handover.await(joined, guest.owner())) {
            try {
                joined.join();
            } catch (CompletionException e) {
                throw e.getCause() instanceof RuntimeException cause ? cause : e;
            }
        } else if (begun.get()) {
            throw new ModRefusal(
                    "Its registration with the engine hangs in " + game.calls().current() + ".");
        } else {
            // Failing here would fail a roll-back too, and leave the mod down for another's fault.
            mod.logger().warn("Its subsystems start once the tick goes on");
            var unused = joined.whenComplete((done, failure) -> {
                if (failure != null && !closed.get()) {
                    mod.logger().error("Cannot be registered with the engine, and is disabled", failure.getCause());
                    var ignored = mod.mods().disable(mod.name(), true);
                }
            });
        }
    }
}
