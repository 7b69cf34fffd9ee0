package dev.lamella.engine;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Problem;
import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestHome;
import dev.lamella.testkit.TestMod;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A test of the built engine in a real runtime, with mods that are compiled for it. */
abstract class Hosted {
    private static final String IMPORTS = "import dev.lamella.engine.*; import static dev.lamella.engine.Step.*; ";

    static {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(60));
    }

    @RegisterExtension
    final Logs logs = new Logs();

    TestHome home;
    Lamella lamella;

    @BeforeEach
    void makeHome(@TempDir Path work) {
        home = new TestHome(work).addBuilt(Path.of("target/mods/game-engine"), "dev.lamella.engine");
        configure("{}");
    }

    @AfterEach
    void stop() {
        if (lamella != null) {
            lamella.close();
        }
    }

    /** A mod with one subsystem, {@code Rules}, which has {@code engine}, {@code manager}, {@code mod} and {@code trace}. */
    static TestMod game(String name, String members) {
        return with(mod(name).needs("game-engine"), "Rules", """
                @Subsystem class Rules {
                    final Engine engine; final Manager manager; final ModContext mod;
                    Rules(Engine engine, Manager manager, ModContext mod) {
                        this.engine = engine; this.manager = manager; this.mod = mod;
                    }
                    static void trace(Object line) { Entry.trace(line); }
                """ + members + "}");
    }

    static TestMod with(TestMod mod, String type, String java) {
        return mod.type(type, IMPORTS + java);
    }

    void configure(String json) {
        home.write("mods/game-engine/config/config.json", json);
    }

    void start() {
        lamella = Lamella.at(home.dir()).start();
    }

    void startByHand() {
        lamella = Lamella.at(home.dir()).option("loop", "manual").start();
        awaitOutput("engine", "server-running");
    }

    String run(String line) {
        Reply reply = lamella.console(line);
        assertThat(reply.problems()).as(logs.text()).isEmpty();
        return reply.output();
    }

    String refused(String line) {
        Reply reply = lamella.console(line);
        assertThat(reply.ok()).as(reply.output()).isFalse();
        return reply.problems().get(0).message();
    }

    void awaitOutput(String line, String part) {
        await().untilAsserted(() -> assertThat(run(line)).contains(part));
    }

    void awaitTrace(String line) {
        await().untilAsserted(
                        () -> assertThat(home.wholeTrace()).as(logs.text()).contains(line));
    }

    void awaitNoLeaks() {
        await().untilAsserted(() -> assertThat(lamella.mods().leaks()).isEmpty());
    }

    Optional<Problem> problemOf(String mod) {
        return lamella.mods().statuses().stream()
                .filter(status -> status.name().equals(mod))
                .findFirst()
                .orElseThrow()
                .problem();
    }
}
