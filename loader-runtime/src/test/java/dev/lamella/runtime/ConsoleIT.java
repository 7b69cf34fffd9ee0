package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

class ConsoleIT extends WithProcesses {
    @Test
    void jsonIsOneUtf8LineACommandInAnyLocale() {
        home.add(mod("a").command("echo", "args + \"\\n\\u009b\\u2028\""), mod("b").needs("a"));
        Running running = run().env("LC_ALL", "C").ready();

        assertThat(running.ok("echo é \"中 文\"")).isEqualTo("[é, 中 文]\n\u009b\u2028");
        assertThat(running.ask("unload a").toString())
                .startsWith("{\"command\":\"unload a\",\"ok\":false,\"problems\":[{\"mod\":\"a\",\"code\":\"in-use\"");
        assertThat(running.ask("list").get("mods").toString())
                .contains("\"name\":\"a\"", "\"version\":\"1.0.0\"", "\"type\":\"native\"", "\"state\":\"enabled\"");
        assertThat(running.ask("leaks").get("leaks").toString()).isEqualTo("[]");

        assertThat(running.stop().out())
                .hasLineCount(6)
                .contains("{\"command\":\"stop\",\"ok\":true")
                .doesNotContain("\u009b", "\u2028");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void noModReachesTheJsonStreamOrTheInput() {
        home.add(mod("loud").onLoad("""
                System.out.println("printed");
                System.out.close();
                System.out.println("after closing");
                System.setOut(new java.io.PrintStream(new java.io.FileOutputStream(java.io.FileDescriptor.out)));
                System.out.println("raw");
                new ProcessBuilder("echo", "child").inheritIO().start().waitFor();
                trace(System.in.read());
                """));

        Running.Ended ended = run().ready().stop();

        assertThat(ended.out().lines()).hasSize(2).allMatch(line -> line.startsWith("{\"command\""));
        assertThat(ended.err()).contains("[loud] printed", "[loud] after closing");
        assertThat(home.trace()).contains("-1");
    }

    @Test
    void refusesAnEndlessLineBeforeItEnds() {
        Running running = run().jvm("-Xmx32m").ready();
        String megabyte = "x".repeat(1 << 20);

        JsonObject refusal = running.type(megabyte).reply();
        for (int i = 0; i < 40; i++) {
            running.type(megabyte);
        }

        assertThat(refusal.toString()).contains("bad-command").hasSizeLessThan(1000);
        assertThat(running.ask("\nlist").get("command").getAsString()).isEqualTo("list");
    }

    @Test
    void pipedItIsPlainAndLoadsNeitherJLineNorPicocli() throws IOException {
        home.add(mod("a").command("sly", "\"\\u001b[2J\\rtext\""));
        home.declare("needy", "\"dependencies\": [\"absent\"]").declare("lazy", "\"passive\": true");
        Path classes = work.resolve("classes.txt");

        Running.Ended ended = lamella("run")
                .jvm("-Xlog:class+load:file=" + classes)
                .start()
                .type("\ufefflist\r\nsly\r\nlsit\r\n")
                .stop();

        assertThat(ended.out())
                .containsPattern("(?m)^a .* enabled")
                .contains("\\u001b[2J\\u000dtext")
                .doesNotContain("\u001b", "lamella>");
        assertThat(ended.err())
                .contains(
                        "with 1 of 3 mods enabled: a",
                        "Idle: lazy (passive)",
                        "Not running: needy (missing-dependency)")
                .containsPattern("error\\[bad-command]: .*list");
        assertThat(Files.readAllLines(classes))
                .anyMatch(line -> line.contains(" dev.lamella.runtime.Run "))
                .noneMatch(line -> line.contains(" org.jline.") || line.contains(" picocli."));
    }

    @Test
    void showsProgressWhileAStartTakesLong() {
        Path go = work.resolve("go");
        home.add(mod("slow").onEnable("while (!Files.exists(Path.of(\"go\"))) Thread.sleep(10);"));

        Running running = run().start();

        Running.eventually(
                () -> assertThat(running.err()).containsPattern("Still starting after .*1 loaded, 0 enabled"));
        TestFiles.write(go, "");
        running.stop();
    }

    @Test
    void runsWithItsOutputsClosed() {
        home.add(mod("a").onEnable("System.out.println(\"lost\");"));

        run().through("exec \"$@\" >&- 2>&-").start().type("list\nreload a\n").stop();

        assertThat(home.trace("enable")).hasSize(2);
    }

    @Test
    void runsOnWhenItsReaderGoesAway() {
        home.add(mod("a"));

        run().through("\"$@\" | true").start().type("list\nreload a\n").stop();

        assertThat(home.trace("unload")).hasSize(2);
    }
}
