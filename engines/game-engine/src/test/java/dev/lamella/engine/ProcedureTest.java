package dev.lamella.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.api.Registration;
import dev.lamella.engine.Journal.Writer;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcedureTest extends Simulated {
    @Subsystem
    static class Watcher extends Writer {
        Watcher(Engine engine) {
            super(engine);
        }

        @Listen
        void entered(EngineEvent.Entered event) {
            note("+" + event.procedure());
        }

        @Listen
        void left(EngineEvent.Left event) {
            note("-" + event.procedure());
        }
    }

    @Singleton
    static class Loader extends Writer {
        CompletableFuture<Void> map = new CompletableFuture<>();

        Loader(Engine engine) {
            super(engine);
        }

        @Initializer(value = "match", order = Initializer.AFTER_INIT_COMPLETE)
        void announce() {
            note("announce");
        }

        @Initializer(value = "match", order = Initializer.PRE_INIT, timeoutSeconds = 1)
        CompletionStage<Void> loadMap() {
            note("map");
            return map;
        }

        @Initializer(value = "match", order = Initializer.PRE_INIT)
        void loadSounds() {
            note("sounds");
        }

        @Initializer(value = "match", order = -1)
        void reset() {
            note("reset");
        }

        @Initializer(value = "match", leaving = true, order = 1)
        void fail() {
            throw new IllegalStateException("disk full");
        }

        @Initializer(value = "match", leaving = true, order = 2)
        void tidy() {
            note("tidy");
        }

        @Every(ticks = 5)
        void tick() {
            note("tick");
        }
    }

    @Subsystem
    static class Door extends Writer {
        Door(Engine engine) {
            super(engine);
        }

        @Initializer(Procedures.SERVER_RUNNING)
        void open() {
            note("open");
        }

        @Initializer(value = Procedures.SERVER_RUNNING, leaving = true)
        void shut() {
            note("shut");
        }

        @Initializer("round")
        void bell() {
            note("bell");
        }
    }

    @Subsystem
    static class JammedDoor extends Door {
        JammedDoor(Engine engine) {
            super(engine);
        }

        @Override
        void open() {
            throw new ModRefusal("jammed");
        }
    }

    @Subsystem
    static class Lingerer {
        @Initializer(value = Procedures.SERVER_RUNNING, leaving = true)
        CompletionStage<Void> linger() {
            return new CompletableFuture<>();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "SERVER, +server-running -server-running",
        "CLIENT, +client-running -client-running",
        "UNIVERSAL, +server-running +client-running -client-running -server-running"
    })
    void goesThroughTheBuiltInProceduresAndBack(Platform side, String running) {
        start(side, Watcher.class);
        game.close();
        assertThat(String.join(" ", notes()))
                .isEqualTo("+framework-ready +game-ready +main-menu -main-menu " + running
                        + " -game-ready -framework-ready");
    }

    @Test
    void hasPresetOrdersByThousands() {
        assertThat(List.of(
                        Initializer.BEFORE_INIT_START,
                        Initializer.INIT_START,
                        Initializer.PRE_INIT,
                        Initializer.INIT,
                        Initializer.POST_INIT,
                        Initializer.INIT_COMPLETE,
                        Initializer.AFTER_INIT_COMPLETE))
                .containsExactly(0, 1000, 2000, 3000, 4000, 5000, 6000);
    }

    @Test
    void theNextOrderWaitsWhileTheTicksGoOn() {
        start(Loader.class);
        CompletableFuture<Void> entered = engine.procedures().enter("match");
        CompletableFuture<Void> again = engine.procedures().enter("match");
        assertThat(notesOfTicks(5)).containsExactly("reset", "map", "sounds", "tick");
        assertThat(entered).isNotDone();

        CompletableFuture.runAsync(completionOf(engine.singleton(Loader.class).map))
                .join();
        assertThat(notesOfTicks(1)).containsExactly("announce");
        assertThat(List.of(entered, again))
                .allSatisfy(future -> assertThat(future).isCompleted());
        assertThat(engine.procedures().active())
                .containsExactly("framework-ready", "game-ready", "server-running", "match");
        assertThatThrownBy(game::close).hasRootCauseMessage("disk full");
    }

    private static Runnable completionOf(CompletableFuture<Void> future) {
        return () -> future.complete(null);
    }

    @ParameterizedTest
    @CsvSource({"fails, no such map", "hangs, timed out after 1 s", "goes, stopped before it had finished"})
    void isNotEnteredIfAnInitializer(String fault, String cause) {
        start();
        Registration mod = game.enable("maps", Loader.class);
        CompletableFuture<Void> map = engine.singleton(Loader.class).map;
        CompletableFuture<Void> entered = engine.procedures().enter("match");
        game.step(1);
        switch (fault) {
            case "fails" -> map.completeExceptionally(new IOException("no such map"));
            case "goes" -> mod.close();
            default -> {}
        }
        game.step(20);
        map.complete(null);
        game.step(1);
        assertThat(failure(entered)).contains("match was not entered", "Loader.loadMap of maps", cause);
        assertThat(errors()).last().asString().contains(failure(entered));
        assertThat(engine.procedures().active()).doesNotContain("match");
        assertThat(notes()).doesNotContain("announce");
    }

    @Test
    void isLeftEvenIfAnInitializerFails() {
        start(Loader.class);
        engine.singleton(Loader.class).map.complete(null);
        CompletableFuture<Void> entered = engine.procedures().enter("match");
        CompletableFuture<Void> left = engine.procedures().leave("match");
        assertThat(notesOfTicks(1)).endsWith("announce", "tidy");
        assertThat(entered).isCompleted();
        assertThat(failure(left)).contains("Loader.fail", "disk full");
        assertThat(errors()).hasSize(2);
        assertThat(engine.procedures().active()).doesNotContain("match");
    }

    @Test
    void aLateModDoesNotLeaveWhatItFailedToEnter() {
        start();
        game.enable("first", JammedDoor.class).close();
        game.enable("second", JammedDoor.class);
        List<String> errors = errors();
        game.close();
        assertThat(notes()).isEmpty();
        assertThat(errors).hasSize(2).allMatch(line -> line.contains("JammedDoor.open") && line.contains("jammed"));
    }

    @Test
    void aModThatGoesWhileAProcedureIsBeingLeftLeavesItOnce() {
        start(Lingerer.class);
        Registration door = game.enable("door", Door.class);
        CompletableFuture<Void> left = engine.procedures().leave(Procedures.SERVER_RUNNING);
        game.step(1);
        door.close();
        assertThat(left).isNotDone();
        assertThat(notes()).containsExactly("open", "shut");
        assertThatThrownBy(game::close).hasMessageContaining("Lingerer.linger");
    }

    @Test
    void aLateModEntersAndLeavesTheBuiltInProceduresButNotTheGamesOwn() {
        start();
        CompletableFuture<Void> round = engine.procedures().enter("round");
        game.step(1);
        assertThat(round).isCompleted();
        game.enable("door", Door.class).close();
        assertThat(notes()).containsExactly("open", "shut");
    }
}
