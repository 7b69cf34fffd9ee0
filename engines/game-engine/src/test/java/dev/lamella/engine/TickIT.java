package dev.lamella.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Platform;
import dev.lamella.core.Lamella;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class TickIT extends Hosted {
    @Test
    void skipsAndCountsLateTicksAndRendersOnAClient() {
        configure("{\"ticksPerSecond\": 100}");
        home.add(game("slow", """
                @On(TICK) void tick() throws Exception { if (engine.tick() == 1) Thread.sleep(300); }
                @On(RENDER) void render() { trace("frame"); }
                @Every(millis = 30) void timer() { trace("timer on " + Thread.currentThread().getName()); }
                """));
        lamella = Lamella.at(home.dir()).platform(Platform.CLIENT).start();
        awaitTrace("frame");
        awaitTrace("timer on game-tick");
        await().untilAsserted(() -> assertThat(
                        Long.parseLong(run("engine profile").replaceAll("(?s).*, (\\d+) skipped.*", "$1")))
                .isGreaterThanOrEqualTo(29));
    }

    @Test
    void profilesEachModAndSystemWhileItsLiveKeyIsOn() {
        home.add(game("a", """
                @On(TICK) void quick() { manager.publish("go"); }
                @Listen void slow(String go) throws Exception { Thread.sleep(50); }
                """));
        startByHand();
        run("engine step");
        assertThat(run("engine profile")).contains("1 ticks, 0 skipped", "is off");
        run("config game-engine profile true");
        run("engine step 4");
        List<String[]> rows = run("engine profile")
                .lines()
                .skip(2)
                .map(row -> row.strip().split(" +"))
                .toList();
        assertThat(rows)
                .extracting(row -> row[3] + " " + row[2])
                .containsExactly("a 8", "Rules.slow 4", "Rules.quick 4");
        assertThat(Double.parseDouble(rows.get(1)[0])).isGreaterThanOrEqualTo(49);
        run("config game-engine profile false");
        assertThat(run("engine profile")).contains("is off");
    }

    @Test
    void staysInTheMainMenuIfToldTo() {
        configure("{\"autoStart\": false}");
        start();
        awaitOutput("engine", "framework-ready, game-ready, main-menu\n");
        assertThat(run("engine start")).isEqualTo("The start is complete, or under way");
    }

    @Test
    void goesOnWithAFailedStartOnceTheCauseIsMended() {
        String load = "@Initializer(Procedures.GAME_READY) void load() { %s }";
        home.add(game("maps", load.formatted("throw new ModRefusal(\"no map\");")));
        start();
        await().until(() -> logs.text().contains("engine start"));
        assertThat(logs.text())
                .contains("game-ready was not entered: the initializer Rules.load of maps failed: no map");
        assertThat(run("engine")).contains("procedures  framework-ready\n");
        home.add(game("maps", load.formatted("")));
        run("reload maps");
        run("engine start");
        awaitOutput("engine", "server-running");
    }

    @Test
    void aShutdownWaitsForTheLeavingInitializers() {
        home.add(game("a", """
                @Initializer(Procedures.SERVER_RUNNING) void begin() { engine.procedures().enter("match").thenRun(mod.runtime()::stop); }
                @Initializer(value = "match", leaving = true) CompletionStage<Void> save() {
                    var saved = new CompletableFuture<Void>();
                    manager.after(3, () -> { trace("saved"); saved.complete(null); });
                    return saved;
                }
                @Initializer(value = Procedures.GAME_READY, leaving = true) void unload() { trace("unloaded"); }
                @On(EXIT) void exit() { trace("exit"); }
                """));
        start();
        awaitTrace("a:unload");
        assertThat(home.trace()).endsWith("saved", "unloaded", "exit", "a:disable", "a:unload");
    }

    @Test
    void aTickMayAskForItsOwnReloadButNotWaitForIt() {
        String rules = """
                @Console(name = "redo", help = "x") void redo() { manager.after(1, () -> {
                    try { mod.mods().reload("a").join(); } catch (IllegalStateException e) { trace("cannot wait"); }
                }); }
                @On(EXIT) void exit() { trace("exit"); }
                """;
        home.add(game("a", rules));
        start();
        home.add(game("a", rules).tag("new"));
        run("redo");
        awaitTrace("new:ready");
        assertThat(home.trace()).containsSubsequence("cannot wait", "exit", "a:disable", "new:enable");
        assertThat(logs.complaints()).isEmpty();
    }

    @Test
    void interruptsAModThatHangsTheTickWhenItIsDisabled() {
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": 5}");
        home.add(game("a", """
                @On(TICK) void hang() throws Exception { trace("hanging"); if (engine.tick() == 1) new CountDownLatch(1).await(); }
                @On(EXIT) void exit() { trace("exit"); }
                """));
        start();
        awaitTrace("hanging");
        run("unload a");
        assertThat(home.trace()).containsSubsequence("exit", "a:disable");
        assertThat(logs.text()).contains("The tick hangs in Rules.hang of a");
        awaitNoLeaks();
    }

    @Test
    void reloadsAModWhileAnotherHangsTheTickAndNeverCallsTheOldCodeAgain() {
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": 5}");
        String rules = """
                @On(TICK) void tick() { trace("%1$s tick"); }
                @On(EXIT) void exit() { trace("%1$s exit"); }
                """;
        home.add(
                game("a", "@On(TICK) void hang() { trace(\"hanging\"); Entry.FREE.join(); }")
                        .members("static final CompletableFuture<Void> FREE = new CompletableFuture<>();")
                        .command("free", "FREE.complete(null)"),
                game("b", rules.formatted("old")));
        start();
        awaitTrace("hanging");
        home.add(game("b", rules.formatted("new")));
        run("reload b");
        assertThat(logs.text()).contains("The tick hangs in Rules.hang of a", "without its exit step");
        run("free");
        awaitTrace("new tick");
        assertThat(home.trace()).noneMatch(line -> line.startsWith("old"));
        awaitNoLeaks();
    }

    @Test
    void aSystemThatBlocksTheTickOrThrowsShowsInItsModsUsage() {
        var gate = new Semaphore(0);
        home.add(game("slow", """
                boolean thrown;
                @On(TICK) void dawdle() {
                    if (!thrown) { thrown = true; throw new IllegalStateException("boom"); }
                    mod.services().find(Semaphore.class).ifPresent(Semaphore::acquireUninterruptibly);
                }"""));
        start();
        try (var offered = lamella.services().provide(Semaphore.class, gate)) {
            await().untilAsserted(() -> assertThat(logs.text())
                    .contains("A call into slow has run for over 5 s", "at m.slow.Rules.dawdle"));
            assertThat(lamella.mods().usage(Duration.ofMillis(100)))
                    .filteredOn(row -> row.mod().equals("slow"))
                    .singleElement()
                    .satisfies(slow -> {
                        assertThat(List.of(slow.mod(), slow.callsInProgress(), slow.errors(), slow.threads()))
                                .isEqualTo(List.of("slow", 1, 1L, 0));
                        assertThat(slow.slowestCallMillis()).isGreaterThan(5000);
                    });
        } finally {
            gate.release(Integer.MAX_VALUE);
        }
    }
}
