package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;

/** Installing as an operator does: from a shell, through the socket, and as a user with no privileges. */
class InstallIT extends WithProcesses {
    @Test
    void theLogTellsWhoDidWhatAndNoSecret() {
        String settings = "record Settings(@Live String token) {}";
        Path core = home.build(mod("core").members(settings).onEnable("""
                mod.config(new Settings("")).onChange(settings -> {
                    mod.logger().info("Now {}", settings);
                    new Thread(() -> { throw new IllegalStateException(settings.token()); }).start();
                });"""));
        Path addon = home.build(mod("addon").needs("core"));
        Running.Ended installed = lamella("install", addon, core).finish().succeeded();
        assertThat(installed.err()).isEmpty();

        Running running = run().ready();
        lamella("send", "install", home.build(mod("addon").version("2.0.0").needs("core")))
                .finish()
                .succeeded();
        assertThat(lamella("send", "--json", "config", "core", "token", "hunter2")
                        .finish()
                        .succeeded()
                        .out())
                .contains("\"command\":\"config core token ***\"")
                .doesNotContain("hunter2");
        Running.eventually(
                () -> assertThat(running.err()).contains("Now Settings[token=***]", "IllegalStateException: ***"));
        running.ok("disable addon");
        running.stop();

        assertThat(lamella("rollback", "addon").finish().succeeded().out())
                .startsWith("Rolled addon back from 2.0.0 to 1.0.0");
        assertThat(lamella("remove", "core").finish().err())
                .startsWith("error[in-use]")
                .hasLineCount(1);
        lamella("remove", "core", "addon").finish().succeeded();
        assertThat(home.file("logs/lamella.log"))
                .content()
                .containsSubsequence(
                        "asked by the console of a stopped home: installed addon 1.0.0",
                        "asked by the socket: installed addon 1.0.0 -> 2.0.0",
                        "[lamella] disable addon, asked by the console: disabled addon 2.0.0",
                        "[lamella] remove core (core 1.0.0), asked by the console of a stopped home, failed: ")
                .doesNotContain("hunter2");
    }

    /** Root may write anywhere, so as root this runs Lamella as nobody, on a home of nobody's. */
    private Launch unprivileged(Object... arguments) throws IOException {
        if (!System.getProperty("user.name").equals("root")) {
            return lamella(arguments);
        }
        Assumptions.assumeTrue(Files.isExecutable(Path.of("/usr/bin/setpriv")));
        TestFiles.copy(Launch.LIB, work.resolve("lib"));
        program("chown", "-R", "65534", work).finish().succeeded();
        return java("-XX:-UsePerfData", "--module-path", work.resolve("lib"), "-m", "dev.lamella.runtime")
                .with(arguments)
                .with("--home", home.dir())
                .through("exec setpriv --reuid=65534 --regid=65534 --clear-groups \"$@\"");
    }

    private void chmod(Object... arguments) {
        program("chmod").with(arguments).finish().succeeded();
    }

    @Test
    void aReadOnlyPackageIsInstalledAndUpdated() throws IOException {
        Path jar = home.build(mod("a").asJar("a.jar"));
        Path folder = home.build(mod("a").version("2.0.0"));
        chmod("-R", "a-w", jar, folder);

        unprivileged("install", jar).finish().succeeded();
        unprivileged("install", folder).finish().succeeded();

        assertThat(unprivileged("rollback", "a").finish().succeeded().out()).contains("to 1.0.0");
    }

    @Test
    void onlyAHomeInWhichNothingCanBeWrittenRunsWithoutItsLock() throws IOException {
        home.add(mod("a")).write("mods/a/data/save", "mine");
        Path other = home.build(mod("b"));
        chmod("-R", "a-w", home.dir());

        Running running = unprivileged("run", "--json").ready();
        assertThat(running.ok("list")).containsPattern("(?m)^a .* enabled");
        assertThat(running.ask("install \"" + other + "\"").toString()).contains("cannot be written to");
        assertThat(running.stop().err())
                .containsOnlyOnce("Cannot write")
                .contains("`lamella send` cannot reach")
                .doesNotContain("\tat ");

        chmod("u+w", home.file("mods/a/data/save"));
        Running.Ended refused = unprivileged("run", "--json").finish();
        assertThat(refused.status()).isEqualTo(2);
        assertThat(refused.err()).contains("cannot be locked", "mods/a/data/save");
    }

    @Test
    void theModsFolderMayBeOnAnotherFileSystem() throws IOException {
        Path memory = Path.of("/dev/shm");
        Assumptions.assumeTrue(
                Files.isWritable(memory) && !Files.getFileStore(memory).equals(Files.getFileStore(work)));
        Path elsewhere = Files.createTempDirectory(memory, "lamella-mods");
        try {
            TestFiles.delete(home.file("mods"));
            Files.createSymbolicLink(home.file("mods"), elsewhere);
            home.add(mod("a")).write("mods/a/players.db", "precious");

            lamella("install", home.build(mod("a").version("2.0.0"))).finish().succeeded();
            lamella("rollback", "a").finish().succeeded();

            assertThat(elsewhere.resolve("a/manifest.json")).content().contains("1.0.0");
            assertThat(elsewhere.resolve("a/players.db")).hasContent("precious");
        } finally {
            TestFiles.delete(elsewhere);
        }
    }
}
