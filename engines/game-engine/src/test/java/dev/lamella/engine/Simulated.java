package dev.lamella.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Platform;
import dev.lamella.engine.testing.Simulation;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A test of one simulated game, which has a {@link Journal}. */
abstract class Simulated {
    @RegisterExtension
    final Logs logs = new Logs();

    Simulation game;
    Engine engine;
    Entities entities;
    Manager main;
    private Journal journal;

    void start(Class<?>... classes) {
        start(Platform.SERVER, classes);
    }

    void start(Platform side, Class<?>... classes) {
        game = new Simulation(
                side,
                Stream.concat(Stream.of(Journal.class), Stream.of(classes)).toArray(Class<?>[]::new));
        engine = game.engine();
        entities = engine.entities();
        main = engine.manager(Manager.DEFAULT_ENGINE, Manager.DEFAULT_SYSTEM);
        journal = engine.singleton(Journal.class);
    }

    List<String> notes() {
        return journal.take();
    }

    List<String> notesOfTicks(int ticks) {
        notes();
        game.step(ticks);
        return notes();
    }

    /** Takes the errors, each as its message and its cause. */
    List<String> errors() {
        return game.takeErrors().stream()
                .map(error -> error.getMessage() + " <- " + error.getCause())
                .toList();
    }

    static String failure(CompletableFuture<?> future) {
        assertThat(future).isCompletedExceptionally();
        return future.handle((result, e) -> e.getMessage()).join();
    }

    @AfterEach
    void closeGame() {
        if (game != null) {
            game.close();
        }
    }
}
