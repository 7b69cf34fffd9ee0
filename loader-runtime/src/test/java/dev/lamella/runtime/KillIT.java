package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestMod;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** After {@code kill -9} at a bad moment, the next start works, with one whole version of the mod and all its files. */
class KillIT extends WithProcesses {
    private static final String PAUSE =
            "if (Files.deleteIfExists(Path.of(\"pause\"))) { trace(\"paused\"); Thread.sleep(600_000); }";
    private static final int BALLAST = 300;

    @BeforeEach
    void installTheFirstVersion() {
        home.add(shop("one"));
        home.write("mods/shop/config/config.json", "{}");
        home.write("mods/shop/data/save", "kept");
    }

    @Test
    void duringAStart() {
        TestFiles.write(work.resolve("pause"), "");

        killWhenPaused(run().start());

        assertThat(versionAtTheNextStart()).isEqualTo("one");
    }

    @Test
    void duringAReload() {
        Running running = run().ready();
        home.add(shop("two"));
        TestFiles.write(work.resolve("pause"), "");

        killWhenPaused(running.type("reload shop\n"));

        assertThat(versionAtTheNextStart()).isEqualTo("two");
    }

    @Test
    void whileAnInstallStartsTheNewCode() {
        Running running = run().ready();
        TestFiles.write(work.resolve("pause"), "");

        killWhenPaused(running.type("install \"" + secondVersion() + "\"\n"));

        assertOneWholeVersion();
    }

    @Test
    void whileAnInstallWritesItsFiles() {
        Running installing = lamella("install", secondVersion()).start();

        await().atMost(Running.PATIENCE)
                .pollInterval(Duration.ofMillis(1))
                .ignoreExceptions()
                .until(() -> ballastIn(home.dir()) > 0 || !installing.process.isAlive());
        installing.kill();

        assertOneWholeVersion();
    }

    private static TestMod shop(String tag) {
        return mod("shop").tag(tag).onLoad(PAUSE).command("which", "m.shop.api.Api.id()");
    }

    private Path secondVersion() {
        Path folder = home.build(shop("two"));
        IntStream.range(0, BALLAST).forEach(i -> TestFiles.write(folder.resolve("assets/" + i + ".ballast"), "x"));
        return folder;
    }

    private static long ballastIn(Path folder) {
        return TestFiles.under(folder).stream()
                .filter(file -> file.toString().endsWith(".ballast"))
                .count();
    }

    private void killWhenPaused(Running running) {
        Running.eventually(() -> assertThat(home.wholeTrace()).contains("paused"));
        running.kill();
    }

    private void assertOneWholeVersion() {
        String version = versionAtTheNextStart();
        assertThat(version + " " + ballastIn(home.file("mods/shop"))).isIn("one 0", "two " + BALLAST);
    }

    private String versionAtTheNextStart() {
        run().ready();
        assertThat(home.file("mods/shop/config/config.json")).hasContent("{}");
        assertThat(home.file("mods/shop/data/save")).hasContent("kept");
        return lamella("send", "which").finish().succeeded().out().strip();
    }
}
