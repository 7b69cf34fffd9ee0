package dev.lamella.engine;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Platform;
import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestMod;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The game calls {@code bank}, on which it does not depend, while that is reloaded. */
@Timeout(120)
class ReloadIT extends Hosted {
    private static final String CALLS = """
            int bank() { return mod.services().find(java.util.function.IntSupplier.class).get().getAsInt(); }
            void pause() { mod.services().find(Semaphore.class).get().acquireUninterruptibly(); }
            """;
    private static final String PAUSE =
            "mod.services().find(Semaphore.class).ifPresent(Semaphore::acquireUninterruptibly);";

    private final Semaphore gate = new Semaphore(0);

    @BeforeEach
    void tickOften() {
        configure("{\"ticksPerSecond\": 200}");
    }

    private static TestMod bank() {
        return mod("bank").onEnable("""
                var count = mod.keep("count", new AtomicInteger());
                mod.services().provide(java.util.function.IntSupplier.class, count::incrementAndGet);
                mod.events().on(AtomicInteger.class, heard -> heard.set(count.incrementAndGet()));
                """);
    }

    @Test
    void aSystemMissesNoCallOrEventOverReloadsAndRollBacks() {
        String failIfTold = """
                if (mod.services().find(AtomicBoolean.class).filter(fail -> fail.getAndSet(false)).isPresent()) throw new ModRefusal("bad");
                """;
        home.add(bank().onEnable(failIfTold), game("a", CALLS + """
                int count;
                @On(TICK) void tick() { check(); }
                @On(RENDER) void render() { check(); }
                @Console(name = "count", help = "x") void count() { check(); }
                void check() {
                    var heard = new AtomicInteger();
                    int called = bank();
                    mod.events().publish(heard);
                    if (called != ++count || heard.get() != ++count) throw new IllegalStateException("missed");
                }
                """));
        lamella = Lamella.at(home.dir()).platform(Platform.CLIENT).start();
        var failOnce = new AtomicBoolean();
        lamella.services().provide(AtomicBoolean.class, failOnce);
        var reloads = CompletableFuture.runAsync(
                () -> IntStream.range(0, 40).forEach(i -> {
                    boolean good = i % 3 != 0;
                    failOnce.set(!good);
                    long before = ticks();
                    assertThat(lamella.mods().reload("bank").join().ok()).isEqualTo(good);
                    await().pollInterval(Duration.ofMillis(1)).until(() -> ticks() > before);
                }),
                task -> new Thread(task).start());
        do {
            assertThat(lamella.commands().execute("count").problems()).isEmpty();
        } while (!reloads.isDone());
        reloads.join();
        assertThat(logs.text()).doesNotContain("threw");
    }

    @Test
    void servesTheMailboxButStartsNoTickDuringAReloadAndMakesNoneUp() {
        home.add(bank().onDisable(PAUSE), game("a", ""));
        startWithGate();
        var reload = lamella.mods().reload("bank");
        await().until(gate::hasQueuedThreads);
        long stopped = ticks();
        long skipped = skipped();
        await().during(Duration.ofMillis(500)).until(() -> ticks() == stopped);
        gate.release(2);
        assertThat(reload.join().ok()).isTrue();
        await().until(() -> ticks() > stopped);
        assertThat(skipped() - skipped).isGreaterThanOrEqualTo(95);
    }

    @ParameterizedTest
    @ValueSource(strings = {"manager.after(1, work)", "engine.submit(() -> { work.run(); return null; })"})
    void aReloadWaitsForTheTickOrTheTaskInProgress(String later) {
        home.add(bank(), game("a", CALLS + """
                @Console(name = "go", help = "x") void go() {
                    Runnable work = () -> { pause(); trace("got " + bank()); };
                    %s;
                }
                """.formatted(later)));
        startWithGate();
        run("go");
        await().until(gate::hasQueuedThreads);
        var reload = lamella.mods().reload("bank");
        awaitThreadIn(".Drain");
        gate.release();
        assertThat(reload.join().ok()).isTrue();
        assertThat(home.trace()).containsSubsequence("got 1", "bank:disable");
    }

    @Test
    void aTickThatAsksForAReloadStillReachesTheOldCode() {
        home.add(bank(), game("a", CALLS + """
                @Console(name = "go", help = "x") void go() {
                    manager.after(1, () -> { mod.mods().reload("bank").thenRun(() -> trace("done")); pause(); trace("got " + bank()); });
                }
                """));
        startWithGate();
        run("go");
        awaitThreadIn(".Drain");
        gate.release();
        awaitTrace("done");
        assertThat(home.trace()).containsSubsequence("got 1", "bank:disable", "bank:enable");
    }

    @ParameterizedTest
    @ValueSource(strings = {"pay", "engine step"})
    void aCommandThatRunsTheGamesCodeWaitsOutAReload(String line) {
        home.add(bank().onDisable(PAUSE), game("a", CALLS + """
                @On(TICK) void tick() { pay(); }
                @Console(name = "pay", help = "x") void pay() { trace("got " + bank()); }
                """));
        startByHand();
        lamella.services().provide(Semaphore.class, gate);
        var reload = lamella.mods().reload("bank");
        await().until(gate::hasQueuedThreads);
        var reply = inBackground(line);
        awaitThreadIn(".Hold");
        gate.release(2);
        assertThat(reload.join().ok()).isTrue();
        assertThat(reply.join().problems()).isEmpty();
        assertThat(home.trace()).containsSubsequence("bank:disable", "bank:enable", "got 1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "game-engine", "bank"})
    void commandsThatSpanTicksAllEndWhileAModIsReloaded(String reloaded) {
        home.add(bank(), game("a", CALLS + """
                @Console(name = "slow", help = "x") CompletionStage<Integer> slow() {
                    var paid = new CompletableFuture<Integer>();
                    manager.after(4, () -> paid.complete(bank()));
                    return paid;
                }
                """));
        start();
        var reloads = CompletableFuture.runAsync(
                () -> IntStream.range(0, 5).forEach(i -> run("reload " + reloaded)), task -> new Thread(task).start());
        int count = 0;
        do {
            Reply reply = lamella.commands().execute("slow");
            assertThat(reply.problems()).isEmpty();
            assertThat(reply.output()).isEqualTo(String.valueOf(++count));
        } while (!reloads.isDone());
        reloads.join();
        assertThat(logs.complaints()).isEmpty();
        awaitNoLeaks();
    }

    @Test
    void aPlainCommandThatWaitsForTicksDoesNotDeadlockItsModsReload() {
        home.add(game("a", """
                        @On(TICK) void tick() { if (mod.services().find(Semaphore.class).filter(Semaphore::tryAcquire).isPresent()) Entry.TICKED.complete("ticked"); }
                        """)
                .members("static final CompletableFuture<String> TICKED = new CompletableFuture<>();")
                .command("wait", "{ trace(\"waiting\"); return TICKED.join(); }"));
        startWithGate();
        var reply = inBackground("wait");
        awaitTrace("waiting");
        var reload = lamella.mods().reload("a");
        awaitThreadIn(".Drain");
        gate.release();
        assertThat(reply.join().output()).isEqualTo("ticked");
        assertThat(reload.join().ok()).isTrue();
        assertThat(logs.complaints()).isEmpty();
    }

    @Test
    void aReloadReplacesAModThatHangsTheTick() {
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": 3}");
        home.add(
                game(
                        "a",
                        "@On(TICK) void hang() throws Exception { trace(\"hanging\"); if (engine.tick() == 1) new CountDownLatch(1).await(); }"));
        start();
        awaitTrace("hanging");
        home.add(game("a", "@On(TICK) void tick() { trace(\"mended\"); }"));
        run("reload a");
        awaitTrace("mended");
        assertThat(logs.text()).contains("The tick hangs in Rules.hang of a");
        awaitNoLeaks();
    }

    private void startWithGate() {
        start();
        lamella.services().provide(Semaphore.class, gate);
    }

    private CompletableFuture<Reply> inBackground(String line) {
        return CompletableFuture.supplyAsync(() -> lamella.commands().execute(line), task -> new Thread(task).start());
    }

    private long ticks() {
        return status("ticks +(\\d+) ");
    }

    private long skipped() {
        return status(", (\\d+) skipped");
    }

    private long status(String pattern) {
        return Long.parseLong(
                lamella.commands().execute("engine").output().replaceAll("(?s).*" + pattern + ".*", "$1"));
    }

    private static void awaitThreadIn(String className) {
        await().until(() -> Thread.getAllStackTraces().values().stream()
                .flatMap(Arrays::stream)
                .anyMatch(frame -> frame.getClassName().endsWith(className)));
    }

    @Test
    void onReadyMayWaitForATickInAReloadAsAtTheStart() {
        home.add(game("a", "").onReady("""
                var engine = mod.services().find(dev.lamella.engine.Engine.class).get();
                var ticked = new CompletableFuture<String>();
                engine.submit(() -> engine.manager("x", "y").after(2, () -> ticked.complete("a:ticked")));
                trace(ticked.get());"""));
        start();
        run("reload a");
        assertThat(home.trace("ticked")).containsExactly("a:ticked", "a:ticked");
    }
}
