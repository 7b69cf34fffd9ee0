package dev.lamella.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Platform;
import dev.lamella.api.Registration;
import dev.lamella.engine.Journal.Writer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class LoopTest extends Simulated {
    @Test
    void aClientsTimersCanCountFrames() {
        start(Platform.CLIENT);
        List<String> fired = new ArrayList<>();
        main.afterFrames(3, () -> fired.add("once at " + engine.tick()));
        main.everyFrames(2, () -> fired.add("again at " + engine.tick()));
        game.step(5);
        assertThat(fired).containsExactly("again at 2", "once at 3", "again at 4");
    }

    abstract static class Steps extends Writer {
        Steps(Engine engine) {
            super(engine);
        }

        @On(Step.PRE_INIT)
        void preInit() {
            step("pre-init");
        }

        @On(Step.INIT)
        void init() {
            step("init");
        }

        @On(Step.TICK)
        void tick() {
            step("tick");
        }

        @On(Step.RENDER)
        void render() {
            step("render");
        }

        @On(Step.EXIT)
        void exit() {
            step("exit");
        }

        void step(String step) {
            note(getClass().getSimpleName() + " " + step);
        }
    }

    @Subsystem
    static class A extends Steps {
        A(Engine engine) {
            super(engine);
        }
    }

    @Subsystem
    static class Faulty extends Steps {
        Faulty(Engine engine) {
            super(engine);
        }

        @Override
        void step(String step) {
            super.step(step);
            throw new AssertionError("broken");
        }
    }

    @Subsystem
    static class Timed extends Writer {
        Timed(Engine engine) {
            super(engine);
        }

        @On(Step.INIT)
        void init() {
            engine.manager("other", "clock").every(4, () -> note("by hand " + engine.tick()));
        }

        @Every(ticks = 3)
        void inTicks() {
            note("ticks " + engine.tick());
        }

        @Every(millis = 120)
        void inTime() {
            note("time " + engine.tick());
        }
    }

    @Test
    void runsEachStepInOrderAndExitsAfterFailures() {
        start(Faulty.class, A.class);
        game.step(1);
        assertThatThrownBy(game::close).hasMessageContaining("Faulty.preInit").hasRootCauseMessage("broken");
        assertThat(notes())
                .containsExactly(
                        "Faulty pre-init",
                        "A pre-init",
                        "Faulty init",
                        "A init",
                        "Faulty tick",
                        "A tick",
                        "A exit",
                        "Faulty exit");
    }

    @Test
    void rendersOnAClient() {
        start(Platform.CLIENT, A.class);
        assertThat(notesOfTicks(1)).containsExactly("A tick", "A render");
    }

    @Test
    void logsAFailingMethodOnceAndKeepsCallingIt() {
        start();
        Registration mod = game.enable("faulty", Faulty.class);
        assertThat(notesOfTicks(500)).hasSize(500);
        mod.close();
        assertThat(errors()).hasSize(4);
        assertThat(logs.complaints())
                .filteredOn(line -> line.contains("Faulty.tick"))
                .singleElement()
                .asString()
                .contains("mod.faulty", "broken");
    }

    @Test
    void firesIntervalsInTicksAndInTimeUntilTheirModGoes() {
        start();
        Registration mod = game.enable("timed", Timed.class);
        assertThat(notesOfTicks(8))
                .containsExactlyInAnyOrder(
                        "ticks 3", "time 3", "by hand 4", "time 5", "ticks 6", "time 8", "by hand 8");
        mod.close();
        assertThat(notesOfTicks(20)).isEmpty();
    }

    @Test
    void firesAOneShotTimerOnceAndAClosedOneNever() {
        start();
        List<Long> fired = new ArrayList<>();
        main.after(2, () -> fired.add(engine.tick()));
        main.after(Duration.ofMillis(250), () -> fired.add(engine.tick()));
        main.after(Duration.ofSeconds(Long.MAX_VALUE), () -> fired.add(-1L));
        main.every(1, () -> fired.add(-2L)).close();
        game.step(20);
        assertThat(fired).containsExactly(2L, 5L);
        assertThatThrownBy(() -> main.every(0, () -> {})).hasMessageContaining("positive");
    }

    @Test
    void repeatsATimerAfterAThrowAndLetsItCancelItself() {
        start();
        var runs = new AtomicInteger();
        var timer = new AtomicReference<Registration>();
        timer.set(main.every(1, () -> {
            if (runs.incrementAndGet() == 3) {
                timer.get().close();
            }
            throw new IllegalStateException();
        }));
        game.step(10);
        assertThat(runs).hasValue(3);
        assertThat(errors()).hasSize(1);
    }

    @Test
    void keepsOtherThreadsOutAndLetsThemSubmit() {
        start();
        assertThatThrownBy(CompletableFuture.supplyAsync(entities::create)::join)
                .hasMessageContaining("Engine.submit");
        var submitted = new AtomicReference<CompletableFuture<Thread>>();
        CompletableFuture.runAsync(() -> submitted.set(engine.submit(Thread::currentThread)))
                .join();
        CompletableFuture<Thread> where = submitted.get();
        assertThatThrownBy(where.thenApply(Thread::getName)::join).hasMessageContaining("cannot wait");
        game.step(0);
        assertThat(where).isCompletedWithValue(Thread.currentThread());
        game.close();
        assertThat(failure(engine.submit(() -> 1))).contains("has stopped");
    }
}
