package dev.lamella.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Platform;
import dev.lamella.api.Registration;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A host, whose client mod calls its rules while those are reloaded. */
@Timeout(120)
class RemoteReloadIT extends Hosted {
    private static final String RULES = """
        record End(int round) implements Command<Void> {}
        static final class State { int count; }
        State state() { return engine.keep("state", new State()); }
        @Remote int count() { return ++state().count; }
        @Remote CompletionStage<Integer> slow() {
            var later = new CompletableFuture<Integer>();
            manager.after(3, () -> later.complete(0));
            return later.thenCompose(none -> engine.network().call(1, "inner", Integer.class));
        }
        @ServerCall int inner() { return ++state().count; }
        @Console(name = "match", help = "x") void match() { manager.schedule("end", 5, new End(1)); manager.after(5, () -> {}); }
        @Handle void end(End end) { trace("end"); }
        """;

    @ParameterizedTest
    @ValueSource(strings = {"count", "slow"})
    void noCallFailsOrRunsTwiceOverReloadsAndRollBacks(String method) {
        configure("{\"ticksPerSecond\": 200}");
        home.add(
                game("rules", RULES)
                        .onEnable(
                                "if (mod.services().find(AtomicBoolean.class).filter(fail -> fail.getAndSet(false)).isPresent()) throw new ModRefusal(\"bad\");"),
                game("caller", """
                    final Set<Integer> answers = new TreeSet<>(); int made; boolean calling;
                    @Console(name = "toggle", help = "x") void toggle() { calling = !calling; }
                    @On(TICK) void call() {
                        if (calling) { made++; engine.network().server().get().call("%s", Integer.class).whenComplete((n, e) -> { if (e == null) answers.add(n); else trace("failed " + e); }); }
                    }
                    @Console(name = "tally", help = "x") String tally() { return made > 0 && answers.size() == made && answers.contains(made) ? "all " + made : made + " " + answers; }
                    """.formatted(method)));
        lamella = Lamella.at(home.dir()).platform(Platform.UNIVERSAL).start();
        var failOnce = new AtomicBoolean();
        lamella.services().provide(AtomicBoolean.class, failOnce);
        awaitOutput("engine", "peers       host");
        run("toggle");
        for (int i = 0; i < 6; i++) {
            String before = run("tally");
            await().pollInterval(Duration.ofMillis(5)).until(() -> !run("tally").equals(before));
            failOnce.set(i % 3 == 0);
            assertThat(lamella.mods().reload("rules").join().ok()).isEqualTo(i % 3 != 0);
        }
        run("toggle");
        assertThat(home.wholeTrace()).noneMatch(line -> line.startsWith("failed"));
        awaitOutput("tally", "all ");
        awaitNoLeaks();
    }

    @Test
    void aCallThatComesDuringAReloadWaitsForTheNewCode() {
        var gate = new Semaphore(0);
        home.add(
                game("rules", RULES)
                        .onDisable(
                                "mod.services().find(Semaphore.class).ifPresent(Semaphore::acquireUninterruptibly);"),
                game("caller", "").command("ask", """
                    { var engine = mod.services().find(dev.lamella.engine.Engine.class).get();
                      engine.submit(() -> engine.network().server().get().call("count", Integer.class).whenComplete((n, e) -> trace("got " + n))).join(); return 0; }"""));
        lamella = Lamella.at(home.dir()).platform(Platform.UNIVERSAL).start();
        awaitOutput("engine", "peers       host");
        Registration pauses = lamella.services().provide(Semaphore.class, gate);
        var reload = lamella.mods().reload("rules");
        await().until(gate::hasQueuedThreads);
        assertThat(lamella.commands().execute("ask").problems()).isEmpty();
        pauses.close();
        gate.release();
        assertThat(reload.join().ok()).isTrue();
        awaitTrace("got 1");
    }

    @Test
    void aScheduledCommandOutlastsReloadsButNotAnUnload() {
        home.add(game("rules", RULES));
        startByHand();
        run("match");
        run("engine step 2");
        home.add(game("rules", ""));
        assertThat(refused("reload rules")).contains("The timer \"end\"", "no such command");
        assertThat(logs.text()).contains("Manager.schedule outlasts a reload");
        home.add(game("rules", RULES.replace("int round", "int number")));
        assertThat(refused("reload rules")).contains("has the fields [round]", "has [number]");
        home.add(game("rules", RULES.replace("trace(\"end\")", "trace(\"new end at \" + engine.tick())")));
        run("reload rules");
        run("engine step 3");
        assertThat(home.trace()).contains("new end at 5");

        run("match");
        run("unload rules");
        run("load rules");
        run("engine step 5");
        assertThat(home.trace()).noneMatch(line -> line.contains("end at"));
        awaitNoLeaks();
    }

    @Test
    void theEngineIsCollectedAfterItHasUsedTls() throws IOException {
        int port;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        configure("{\"secret\": \"shared\", \"apps\": [{\"id\": 1, \"type\": \"server\", \"address\": \"" + port
                + "\"}, {\"id\": 2, \"type\": \"client\"}]}");
        TestFiles.copy(home.file("mods"), home.file("../client/mods"));
        lamella = Lamella.at(home.dir()).option("app", "1").start();
        try (Lamella client = Lamella.at(home.file("../client"))
                .option("app", "2")
                .platform(Platform.CLIENT)
                .start()) {
            awaitOutput("engine", "peers       client 2");
            run("reload game-engine");
            awaitOutput("engine", "peers       client 2");
            assertThat(client.console("reload game-engine").problems()).isEmpty();
            awaitNoLeaks();
            await().untilAsserted(() -> assertThat(client.mods().leaks()).isEmpty());
        }
    }
}
