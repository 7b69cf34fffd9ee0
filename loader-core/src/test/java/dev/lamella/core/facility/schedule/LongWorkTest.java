package dev.lamella.core.facility.schedule;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Outcome;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.ServiceUnavailableException;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestMod;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What lasts longer than a call: futures, timers, jobs, queued work, threads and ports. */
class LongWorkTest extends InAHome {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static TestMod answering(String future) {
        return mod("a").onEnable(
                        "mod.services().provide(java.util.function.Supplier.class, () -> { " + future + " });");
    }

    private CompletableFuture<?> ask() {
        return (CompletableFuture<?>)
                lamella.services().find(Supplier.class).orElseThrow().get();
    }

    @Test
    void anUpdateWaitsForAFutureThatATimerCompletes() {
        home.add(answering("""
                var f = new CompletableFuture<>();
                mod.scheduler().after(java.time.Duration.ofMillis(400), () -> f.complete(1));
                return f;"""));
        start();
        CompletableFuture<?> result = ask();
        var old = loaderOf("a");
        assertThat(run("reload a")).doesNotContain("dropped");
        assertThat(result).succeedsWithin(PATIENCE).isEqualTo(1);
        awaitCollected(old);
    }

    @ParameterizedTest
    @ValueSource(strings = {"reload a", "disable a"})
    void aFutureThatIsNotCompletedFailsWithTheCause(String stop) {
        home.add(answering("return new CompletableFuture<>();"));
        timeout(1);
        start();
        CompletableFuture<?> result = ask();
        run(stop);
        assertThat(result)
                .failsWithin(PATIENCE)
                .withThrowableThat()
                .withCauseInstanceOf(ServiceUnavailableException.class);
    }

    @Test
    void theTimersThatCompleteFuturesGoOnWhileNewCallersAreHeld() {
        home.add(answering("""
                var f = new CompletableFuture<>();
                mod.scheduler().after(java.time.Duration.ofMillis(150), () -> f.complete(1));
                return f;"""));
        timeout(3600);
        start();
        List<CompletableFuture<?>> results = new java.util.ArrayList<>(List.of(ask()));
        var update = lamella.mods().reload("a");
        eventually(() -> {
            results.add(ask());
            assertThat(update).isDone();
        });
        assertThat(results).allSatisfy(result -> assertThat(result).succeedsWithin(PATIENCE));
    }

    @Test
    void anUpdateWaitsForAnAsynchronousCallThatAnotherThreadEnds() {
        home.add(mod("a"));
        start();
        var call = CompletableFuture.supplyAsync(() -> lamella.mods().enterAsync("a"))
                .join();
        var update = lamella.mods().reload("a");
        eventually(() -> assertThat(lamella.mods().aboutToRestart()).contains("a"));
        assertThat(home.wholeTrace()).doesNotContain("a:disable");
        call.close();
        assertThat(update.join().problems()).isEmpty();
    }

    @Test
    void aCallThatADisableIsWaitingForCanStillBecomeAsynchronous() {
        home.add(mod("a"));
        start();
        CompletableFuture<Outcome> disable;
        try (var call = lamella.mods().enter("a")) {
            disable = CompletableFuture.supplyAsync(
                    () -> lamella.mods().disable("a").join(), task -> new Thread(task).start());
            eventually(() -> assertThat(CompletableFuture.runAsync(
                            () -> lamella.mods().enter("a").close()))
                    .failsWithin(PATIENCE));

            lamella.mods().enterAsync("a").close();
        }
        assertThat(disable.join().problems()).isEmpty();
    }

    @Test
    void aRepeatingTaskThatBeginsAfterADelayKeepsItsBeatToo() {
        home.add(mod("a").onEnable("""
                mod.scheduler().after(Duration.ofMillis(1), () -> {
                    mod.scheduler().every(Duration.ofSeconds(2), () -> trace("beat"));
                    trace("a:planned");
                });"""));
        start();
        eventually(() -> {
            eventually(() -> assertThat(home.trace("planned")).isNotEmpty());
            run("reload a");
            assertThat(home.wholeTrace()).contains("beat");
        });
    }

    @Test
    void theLogNamesAPoolsTaskThatIsPlannedForAfterTheStateHasBeenRead() {
        home.add(
                mod("a").onEnable(
                                "int[] n = mod.keep(\"n\", new int[1]); Executors.newScheduledThreadPool(1).schedule(() -> ++n[0], 1, TimeUnit.HOURS);"));
        timeout(1);
        start();
        run("reload a");
        awaitLogged("planned for later");
    }

    @Test
    void cancellingReachesTheModsFuture() {
        home.add(
                answering(
                        "var f = new CompletableFuture<>(); f.whenComplete((v, e) -> trace(\"cancelled \" + f.isCancelled())); return f;"));
        start();
        ask().cancel(false);
        assertThat(home.trace()).contains("cancelled true");
    }

    @Test
    void aDisableRunsWhatSupplyAsyncHasQueued() {
        home.add(answering("""
                return CompletableFuture.supplyAsync(() -> {
                    java.util.concurrent.locks.LockSupport.parkNanos(200_000_000);
                    return 1;
                }, mod.scheduler().executor());"""));
        start();
        List<CompletableFuture<?>> results =
                Stream.<CompletableFuture<?>>generate(this::ask).limit(40).toList();
        run("disable a");
        assertThat(results).allSatisfy(result -> assertThat(result).isCompleted());
    }

    @Test
    void aRepeatingTaskKeepsItsBeatOverUpdatesAndRollBacks() {
        TestMod good =
                mod("a").onEnable("mod.scheduler().every(java.time.Duration.ofSeconds(2), () -> trace(\"beat\"));");
        home.add(mod("base"), good.needs("base"));
        start();
        eventually(() -> {
            run("reload base");
            assertThat(home.wholeTrace()).contains("beat");
        });
    }

    @Test
    void theReplyCountsTheDelayedTasksThatAreDropped() {
        home.add(
                mod("base"),
                mod("a").needs("base")
                        .command("ban", "mod.scheduler().after(java.time.Duration.ofHours(1), () -> {})"));
        start();
        run("ban");
        run("ban");
        assertThat(run("reload base")).contains("a has dropped 2 delayed tasks");
        assertThat(run("reload base")).doesNotContain("dropped");
        run("ban");
        home.add(mod("base").onEnable(BOOM));
        refused("reload base", Code.CALLBACK_FAILED).mentioning("a has dropped 1 delayed task");
    }

    private static TestMod bans(String version, String then) {
        return mod("a").members("record Unban(Object player) {} static dev.lamella.api.Jobs<Unban> jobs;")
                .onEnable("jobs = mod.scheduler().jobs(\"unbans\", Unban.class, job -> trace(\"" + version
                        + " \" + job.player()));" + then)
                .command("ban", "{ jobs.after(java.time.Duration.ofHours(1), new Unban(\"ada\")); return 1; }")
                .command(
                        "spoil",
                        "{ jobs.after(java.time.Duration.ZERO, new Unban(Thread.currentThread())); return 1; }")
                .command("pardon", "jobs.cancel(new Unban(\"ada\"))")
                .command("waiting", "jobs.pending()");
    }

    @Test
    void aJobRunsOnceInTheVersionThatStays() {
        home.add(bans("one", "").onDisable("jobs.after(java.time.Duration.ZERO, new Unban(\"bob\"));"));
        start();
        run("ban");
        home.add(bans("bad", "if (true) " + BOOM));
        refused("reload a", Code.CALLBACK_FAILED);
        awaitTraced("one bob");
        home.add(bans("two", ""));
        run("reload a");
        awaitTraced("two bob");
        run("reactivate a");
        assertThat(run("waiting")).isEqualTo("[Unban[player=ada]]");
        assertThat(home.wholeTrace()).containsOnlyOnce("one bob", "two bob").doesNotContain("bad bob");
        assertThat(run("spoil")).contains("IllegalArgumentException", "jobs unbans", "java.lang.Thread");
        assertThat(run("pardon")).isEqualTo("true");
        run("reload a");
        assertThat(run("waiting")).isEqualTo("[]");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "newSingleThreadExecutor()",
                "newFixedThreadPool(3)",
                "newWorkStealingPool(2)",
                "newScheduledThreadPool(1)"
            })
    void workOnAModsOwnPoolReachesTheKeptState(String pool) {
        home.add(mod("a").members("static final ExecutorService POOL = Executors." + pool
                        + "; static java.util.concurrent.atomic.AtomicInteger n;")
                .onEnable("n = mod.keep(\"n\", new java.util.concurrent.atomic.AtomicInteger());")
                .command(
                        "pay",
                        "{ for (int i = 0; i < 20; i++) POOL.submit(() -> { Thread.sleep(20); return n.incrementAndGet(); }); return 1; }")
                .command("paid", "n"));
        start();
        run("pay");
        run("reload a");
        assertThat(run("paid")).isEqualTo("20");
    }

    @Test
    void aTaskThatLoopsUntilOnDisableDoesNotHoldTheUpdateUp() {
        home.add(mod("a").members("static final CountDownLatch STOP = new CountDownLatch(1); static int[] n;")
                .onEnable(
                        "n = mod.keep(\"n\", new int[1]); Executors.newFixedThreadPool(1).submit(() -> { STOP.await(); return ++n[0]; });")
                .onDisable("STOP.countDown();")
                .command("stops", "n[0]"));
        timeout(3600);
        start();
        run("reload a");
        assertThat(run("stops")).isEqualTo("1");
    }

    @Test
    void anOldThreadThatSleepsIsInterruptedAtOnce() {
        home.add(mod("a").onEnable("""
                new Thread(() -> { try { while (true) Thread.sleep(50); } catch (InterruptedException e) { trace("interrupted"); } }).start();"""));
        timeout(3600);
        start();
        run("reload a");
        awaitTraced("interrupted");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "new java.net.ServerSocket().bind(at)",
                "java.nio.channels.ServerSocketChannel.open().bind(at)",
                "com.sun.net.httpserver.HttpServer.create(at, 0)",
                "var selector = java.nio.channels.Selector.open(); java.nio.channels.ServerSocketChannel.open().bind(at).configureBlocking(false).register(selector, 16)",
                "com.sun.net.httpserver.HttpServer.create(at, 0).start()"
            })
    void aModThatFailsAfterBindingAPortIsRolledBack(String bind) throws Exception {
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String open = "var at = new java.net.InetSocketAddress(java.net.InetAddress.getLoopbackAddress(), " + port
                + "); " + bind + ";";
        home.add(mod("a").plain().onEnable(open));
        start();
        home.add(mod("a").plain().onEnable(open + BOOM));
        refused("reload a", Code.CALLBACK_FAILED).mentioning("boom");
        assertThat(states()).contains("enabled");
    }
}
