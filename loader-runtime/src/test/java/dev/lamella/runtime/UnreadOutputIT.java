package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestMod;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnreadOutputIT extends WithProcesses {
    /** So many lines of 1,000 characters are more than a pipe and the queue hold, and less than a mod's share. */
    private static final int LINES = 1_500;

    @BeforeEach
    void makeAPipeAndRuleOutAForcedExit() {
        program("mkfifo", "pipe").finish().succeeded();
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": 600}");
    }

    @Test
    void anUnreadStandardErrorKeepsNoModFromSaving() {
        home.add(talker().onDisable("mod.logger().info(\"saving\"); trace(\"saved\");"));
        Running running = unread(2, run()).ready();

        assertThat(running.ok("talk")).isEqualTo("interrupted: true");
        running.process.toHandle().destroy();

        assertThat(running.end().status()).isEqualTo(143);
        assertThat(home.trace()).contains("saved");
        assertThat(home.file("logs/lamella.log")).content().contains("[talker] saving");
    }

    @Test
    void aReaderThatComesBackIsToldWhatItMissed() {
        home.add(talker().onDisable("mod.logger().info(\"heard again\");"));
        Running running = unread(2, run()).ready();
        running.ok("talk");

        Running reader = program("cat", "pipe").start();
        Running.eventually(() -> assertThat(reader.out()).contains("only the log file has"));
        running.stop();

        String shown = reader.end().out();
        Matcher notice = Pattern.compile("lacks (\\d+) messages").matcher(shown);
        assertThat(notice.find()).isTrue();
        List<Integer> numbers = Pattern.compile("line (\\d+) ")
                .matcher(shown)
                .results()
                .map(line -> Integer.valueOf(line.group(1)))
                .toList();
        assertThat(numbers)
                .isEqualTo(IntStream.range(0, LINES - Integer.parseInt(notice.group(1)))
                        .boxed()
                        .toList());
        assertThat(shown.substring(notice.end())).contains("heard again").doesNotContain("lacks");
        assertThat(home.file("logs/lamella.log")).content().contains("line " + (LINES - 1));
    }

    @Test
    void problemsThatNobodyReadsLeaveThePlainConsoleWorking() {
        home.add(mod("a").onEnable("""
                mod.commands().register("fail", "Throws", args -> { throw new ModRefusal("x".repeat(2_000_000)); });
                """));

        unread(2, lamella("run")).start().type("fail\nfail\n").stop();

        assertThat(home.trace()).endsWith("a:disable", "a:unload");
    }

    @ParameterizedTest
    @CsvSource({"false, 0", "true, 143"})
    void anUnreadStandardOutputKeepsNoProcessAlive(boolean signal, int status) {
        home.add(mod("a").command("long", "{ trace(\"answering\"); return \"x\".repeat(1_000_000); }"));
        Running running = unread(1, lamella("run")).start().type("long\n");
        Running.eventually(() -> assertThat(home.wholeTrace()).contains("answering"));

        if (signal) {
            running.process.toHandle().destroy();
        } else {
            lamella("send", "stop").finish().succeeded();
        }

        assertThat(running.end().status()).isEqualTo(status);
        assertThat(home.trace()).endsWith("a:disable", "a:unload");
    }

    /** Opened for reading too, the pipe has a reader, which never reads. */
    private static Launch unread(int descriptor, Launch launch) {
        return launch.through("exec \"$@\" " + descriptor + "<>pipe");
    }

    private static TestMod talker() {
        return mod("talker").command("talk", """
                {
                    Thread.currentThread().interrupt();
                    for (int i = 0; i < %d; i++) mod.logger().info("line " + i + " " + "x".repeat(1_000));
                    return "interrupted: " + Thread.interrupted();
                }""".formatted(LINES));
    }
}
