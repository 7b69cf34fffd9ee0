package dev.lamella.arena.rules;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Platform;
import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestHome;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArenaIT {
    private static final String APPS = """
            {
              "secret": "only for this test",
              "apps": [{"id": 1, "type": "server", "address": "%d"}, {"id": 2, "type": "client"}]
            }""";

    static {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(60));
    }

    @TempDir
    Path work;

    private static String run(Lamella lamella, String line) {
        Reply reply = lamella.console(line);
        assertThat(reply.problems()).isEmpty();
        return reply.output();
    }

    private Lamella startByHand(TestHome home, Platform side) {
        Lamella lamella =
                Lamella.at(home.dir()).platform(side).option("loop", "manual").start();
        await().until(() ->
                run(lamella, "engine").contains(side == Platform.SERVER ? "server-running" : "client-running"));
        return lamella;
    }

    private TestHome withSpy(String folder) {
        return Samples.home(work.resolve(folder), "{}")
                .add(mod("spy")
                        .needs("game-engine")
                        .members(
                                "static String dump(dev.lamella.engine.Engine engine) {"
                                        + " return engine.submit(() -> engine.entities().toJson(engine.entities().all())).join(); }")
                        .command("dump", "dump(mod.services().find(dev.lamella.engine.Engine.class).get())"));
    }

    @Test
    void aMatchEndsOnTimeThoughItsRulesWereReloaded() {
        try (Lamella lamella = startByHand(Samples.home(work, "{}"), Platform.SERVER)) {
            run(lamella, "arena-match 1 --seconds 2");
            run(lamella, "engine step 25");
            run(lamella, "reload arena-rules");
            run(lamella, "engine step 14");
            assertThat(run(lamella, "arena")).contains("A  bot");
            run(lamella, "engine step");
            assertThat(run(lamella, "arena")).contains("Nobody is here");
        }
    }

    @Test
    void aMatchGoesOnThroughReloadsOfItsRulesAsIfThereHadBeenNone() {
        TestHome home = withSpy("undisturbed");
        List<String> undisturbed = new ArrayList<>();
        try (Lamella lamella = startByHand(home, Platform.SERVER)) {
            run(lamella, "arena-match 6");
            for (int i = 0; i < 8; i++) {
                run(lamella, "engine step 37");
                undisturbed.add(run(lamella, "dump"));
            }
            assertThat(undisturbed).doesNotHaveDuplicates();
            assertThat(run(lamella, "engine")).containsPattern("entities +[2-5]\n");
        }

        try (Lamella lamella = startByHand(withSpy("reloaded"), Platform.SERVER)) {
            List<WeakReference<ClassLoader>> replaced = new ArrayList<>();
            run(lamella, "arena-match 6");
            for (String expected : undisturbed) {
                run(lamella, "engine step 37");
                replaced.add(new WeakReference<>(
                        lamella.mods().find("arena-rules").orElseThrow().classLoader()));
                run(lamella, "reload arena-rules");
                assertThat(run(lamella, "dump")).isEqualTo(expected);
            }
            await().until(() -> lamella.mods().leaks().isEmpty());
            assertThat(replaced).allMatch(loader -> loader.get() == null);
        }
    }

    @Test
    void otherRulesTakeOverARunningMatch() {
        TestHome home = Samples.home(work, "{\"ticksPerSecond\": 200}");
        try (Lamella lamella = Lamella.at(home.dir()).start()) {
            run(lamella, "arena-match 1");
            String before = run(lamella, "arena");
            home.add(mod("arena-rules").needs("game-engine", "arena").type("Heal", """
                    import dev.lamella.engine.*;
                    @Subsystem class Heal {
                        @On(Step.LOAD) void heal(dev.lamella.arena.Fighter fighter) { fighter.health += 100; }
                    }"""));
            run(lamella, "reload arena-rules");
            assertThat(run(lamella, "arena"))
                    .contains("health 120")
                    .isEqualTo(before.replace("health 20", "health 120"));
            await().until(() -> lamella.mods().leaks().isEmpty());
        }
    }

    @Test
    void aHostPlaysOnItsOwnField() {
        try (Lamella lamella = startByHand(Samples.home(work, "{}"), Platform.UNIVERSAL)) {
            assertThat(run(lamella, "arena")).contains("Nobody is here");
            run(lamella, "arena-match 1");
            assertThat(run(lamella, "arena-go North")).isEqualTo("You are at 22,5 on host 1");
            assertThat(run(lamella, "arena")).isEqualTo("""
                    ........................
                    ........................
                    ........................
                    ...........A............
                    ........................
                    ......................@.
                    ........................
                    ........................
                    A  bot at 11,3, health 20, hits 0
                    @  player 1 at 22,5, health 20, hits 0""");
            assertThat(lamella.console("arena-go up").problems().get(0).message())
                    .contains("one of north, east");
            assertThat(lamella.console("arena-match 27").problems().get(0).message())
                    .contains("0 to 26");
        }
    }

    @Test
    void aClientProcessPlaysAgainstAServerProcessAndOutlastsItsCrash() throws IOException {
        String config = APPS.formatted(Samples.freePorts(1).get(0));
        Path serverHome = Samples.home(work.resolve("server"), config).dir();
        Path clientHome = Samples.home(work.resolve("client"), config).dir();
        try (var client = new GameProcess(clientHome, "--platform", "client", "--set", "app=2")) {
            try (var server = new GameProcess(serverHome, "--set", "app=1", "--set", "loop=manual")) {
                server.ask("arena-match 1");
                client.awaitOutput("engine", "peers       server 1");
                assertThat(client.ask("arena-go west")).isEqualTo("You are at 21,6 on server 1");
                // The bot takes twelve steps to reach the player, and then strikes once.
                server.ask("engine step 130");
                server.ask("reload arena-rules");
                for (String direction : List.of("north", "west")) {
                    client.ask("arena-go " + direction);
                }
                server.ask("engine step 4");
                String field = server.ask("arena");
                assertThat(field).containsPattern("player 2 at .*, health 1[89], hits [01]");
                client.awaitOutput("arena", field);
                assertThat(server.log()).containsPattern("server 1.*Connected to client 2");
                assertThat(client.log()).containsPattern("client 2.*Connected to server 1");
            }
            client.awaitOutput("arena-go east", "No server is connected");
            try (var server = new GameProcess(serverHome, "--set", "app=1")) {
                client.awaitOutput("arena-go east", "You are at 12,3");
                server.ask("stop");
                assertThat(server.awaitExit()).isZero();
                assertThat(server.log()).doesNotContain("ERROR", "WARN");
            }
        }
    }

    @Test
    void theExitStepRunsEvenIfATickCallsSystemExit() throws IOException {
        TestHome home = Samples.home(work, "{}");
        home.add(mod("quitter").needs("game-engine").type("Quit", """
                import dev.lamella.engine.*;
                @Subsystem class Quit {
                    @Every(ticks = 20) void quit() { System.exit(3); }
                    @On(Step.EXIT) void exit() { Entry.trace("exit"); }
                }"""));
        try (var process = new GameProcess(home.dir())) {
            assertThat(process.awaitExit()).isEqualTo(3);
            assertThat(home.trace()).containsSubsequence("exit", "quitter:disable");
            assertThat(process.log()).doesNotContain("ERROR");
        }
    }
}
