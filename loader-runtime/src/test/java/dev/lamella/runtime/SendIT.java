package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;

class SendIT extends WithProcesses {
    @Test
    void runsACommandAndExitsByItsOutcome() {
        home.add(mod("a").command("echo", "String.join(\"|\", args)"), mod("b").needs("a"));
        run().ready();

        Running.Ended refused = lamella("send", "unload", "a").finish();

        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).startsWith("error[in-use]: ");
        assertThat(lamella("send", "echo", "two words", "it's \"so\"", "", "a\\b\\", "-x")
                        .finish()
                        .succeeded()
                        .out())
                .isEqualTo("two words|it's \"so\"||a\\b\\|-x\n");
        lamella("send", "unload", "a", "--cascade").finish().succeeded();
        assertThat(lamella("send", "--json", "list").finish().out())
                .hasLineCount(1)
                .contains("\"state\":\"unloaded\"");
    }

    @Test
    void helpAndVersionAfterTheFirstWordBelongToTheCommand() {
        home.add(mod("a").command("echo", "String.join(\"|\", args)"));
        run().ready();

        Running.Ended ended = lamella("send", "echo", "-h", "--help", "--json", "-V", "--version")
                .finish();

        assertThat(ended.succeeded().out()).contains("\"output\":\"-h|--help|-V|--version\"");
    }

    @Test
    void progressIsShownAtOnceAndGivesACommandMoreTime() {
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": 2}");
        home.add(mod("a").members("public record None() {}").onEnable("""
                mod.commands().register("slow", "Takes three seconds", None.class, (sender, none) -> {
                    for (int i = 0; i < 30; i++) { sender.progress("step " + i + "\\u001b"); Thread.sleep(100); }
                    return "done";
                });"""));
        Running runtime = run().ready();

        Running.Ended ended = lamella("send", "slow").finish().succeeded();

        assertThat(ended.out()).isEqualTo("done\n");
        assertThat(ended.err().lines()).hasSize(30).noneMatch(line -> line.contains("\u001b"));
        assertThat(runtime.ok("slow"))
                .as("standard output has one line for each command")
                .isEqualTo("done");
    }

    @Test
    void installsAFileNamedFromTheSendersFolder() {
        Path jar = home.build(mod("a").asJar("a 1.jar"));
        run().ready();

        lamella("send", "install", "a 1.jar").in(jar.getParent()).finish().succeeded();

        assertThat(home.trace()).contains("a:enable");
    }

    @Test
    void reachesADeepHomeThroughAPrivateFolderAndWaitsForAStop() throws IOException {
        home = new TestHome(work.resolve("deep".repeat(40)));
        home.add(mod("a").onUnload("Thread.sleep(500); trace(\"saved\");"));
        Path folder = Files.createDirectories(home.file(".lamella/console"));
        TestFiles.write(folder.resolve("socket"), "stale");
        Running running = run().ready();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder)))
                .isEqualTo("rwx------");

        lamella("send", "stop").finish().succeeded();

        assertThat(home.trace()).endsWith("saved");
        running.end().succeeded();
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aCommandSentDuringTheStartIsAnsweredAfterIt() {
        home.add(mod("slow")
                .onEnable("while (!Files.exists(Path.of(\"go\"))) Thread.sleep(10);")
                .command("ping", "\"pong\""));
        run().start();
        Running.eventually(
                () -> assertThat(home.file(".lamella/console/socket")).exists());
        Running sending = lamella("send", "ping").start();

        TestFiles.write(work.resolve("go"), "");

        assertThat(sending.end().succeeded().out()).isEqualTo("pong\n");
    }

    @Test
    void saysSoWhenTheRuntimeHasDied() {
        run().ready().kill();

        Running.Ended ended = lamella("send", "list").finish();

        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains("No runtime is listening");
    }
}
