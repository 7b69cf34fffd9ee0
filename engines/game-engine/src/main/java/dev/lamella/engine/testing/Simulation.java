package dev.lamella.engine.testing;

import dev.lamella.api.ModContext;
import dev.lamella.api.Platform;
import dev.lamella.api.Registration;
import dev.lamella.api.Sender;
import dev.lamella.engine.Engine;
import dev.lamella.engine.EngineException;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.declare.Declarations;
import dev.lamella.engine.game.Game;
import dev.lamella.engine.game.Guest;
import dev.lamella.engine.loop.Clock;
import dev.lamella.engine.net.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * A game that is stepped by hand. The thread that makes it is its tick thread, and its time is 50 ms a tick. What the
 * game's methods throw stops nothing, as in a real game, but fails {@link #close}. A constructor cannot take a
 * {@link ModContext} here.
 */
public final class Simulation implements AutoCloseable {
    /** Ends a step even if a task keeps submitting itself. */
    private static final int MOST_ROUNDS = 1000;

    private final List<AssertionError> errors = new ArrayList<>();
    private final Map<List<String>, Object> kept = new HashMap<>();
    private final Platform side;
    private final Game game;

    /**
     * Registers annotated classes as the start-up batch, and goes through the built-in procedures as far as it can
     * without waiting.
     *
     * @throws IllegalArgumentException naming the class and the method, if one is declared wrongly
     * @throws EngineException if a constructor throws
     */
    public Simulation(Platform side, Class<?>... classes) {
        this.side = side;
        Topology topology = Topology.alone(side);
        game = new Game(owner("game-engine"), topology, null, new Clock(20, true), true, Duration.ofSeconds(10));
        game.mailbox().handTo(Thread.currentThread());
        register("game", classes);
        game.begin(() -> {});
        settle();
    }

    /** The game. */
    public Engine engine() {
        return game.engine();
    }

    /**
     * Registers more classes, as if a mod of that name were enabled. Closing the result is its disable, and enabling
     * the name again is its reload.
     *
     * @throws IllegalArgumentException if a class is declared wrongly, or a mod of that name is enabled
     * @throws EngineException if a constructor throws
     */
    public Registration enable(String mod, Class<?>... classes) {
        Guest guest = register(mod, classes);
        settle();
        return () -> {
            game.registry().leave(guest);
            settle();
        };
    }

    /** Runs so many ticks, with all that is submitted around them, and on a client or a host a frame after each. */
    public void step(int ticks) {
        settle();
        for (int i = 0; i < ticks; i++) {
            game.step();
            settle();
        }
    }

    /** Runs the {@link dev.lamella.engine.Console} method of a command that takes words, or nothing. */
    public CompletableFuture<String> console(String command, String... words) {
        return run(command, new ConsoleSender("console"), List.of(words));
    }

    /** Runs the method of a command that takes a record. */
    public CompletableFuture<String> console(String command, Record arguments) {
        return console(new ConsoleSender("console"), command, arguments);
    }

    /** The same for another sender, whose permission is not asked. */
    public CompletableFuture<String> console(Sender sender, String command, Record arguments) {
        return run(command, sender, arguments);
    }

    private record ConsoleSender(String name) implements Sender {
        @Override
        public boolean may(String permission) {
            return true;
        }
    }

    private CompletableFuture<String> run(String command, Sender sender, Object arguments) {
        game.mailbox().requireTickThread();
        CompletableFuture<String> output = game.console().run(command, sender, arguments);
        settle();
        return output;
    }

    /** The errors that the engine has logged since the last call, each with what was thrown as its cause. */
    public List<AssertionError> takeErrors() {
        List<AssertionError> taken = List.copyOf(errors);
        errors.clear();
        return taken;
    }

    /**
     * Leaves the procedures as far as it can without waiting, and lets everything exit.
     *
     * @throws AssertionError the first error that {@link #takeErrors} has not taken
     */
    @Override
    public void close() {
        game.windDown(() -> {});
        settle();
        game.end();
        game.mailbox().close();
        List<AssertionError> unexpected = takeErrors();
        if (!unexpected.isEmpty()) {
            throw unexpected.get(0);
        }
    }

    private Guest register(String mod, Class<?>[] classes) {
        game.mailbox().requireTickThread();
        var guest = new Guest(
                owner(mod), Declarations.read(mod, List.of(classes), side), Optional.empty(), new Guest.Keeper() {
                    @Override
                    @SuppressWarnings("unchecked") // A key has one type.
                    public <T> T keep(String key, T initial) {
                        return (T) kept.computeIfAbsent(List.of(mod, key), unused -> initial);
                    }
                });
        game.registry().join(guest);
        return guest;
    }

    private void settle() {
        game.mailbox().requireTickThread();
        for (int round = 0; round < MOST_ROUNDS && !game.mailbox().isEmpty(); round++) {
            game.mailbox().drain();
        }
    }

    private Owner owner(String mod) {
        return new Owner(mod, Thread.currentThread().getContextClassLoader(), new ErrorLog(mod, errors));
    }
}
