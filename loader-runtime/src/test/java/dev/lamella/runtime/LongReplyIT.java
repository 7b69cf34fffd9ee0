package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongReplyIT extends WithProcesses {
    private static final int LIMIT = 4_194_304;
    private static final String HEAP = "-Xmx128m";

    /** The first character is not Latin-1, which doubles what a copy of the text takes. */
    @BeforeEach
    void addAModThatRepeatsACharacter() {
        String text =
                "\"\\u4e2d\" + Character.toString(Integer.parseInt(args.get(0))).repeat(Integer.parseInt(args.get(1)) - 1)";
        home.add(mod("a").command("say", text)
                .onEnable("mod.commands().register(\"fail\", \"Throws\", args -> { throw new ModRefusal(" + text
                        + "); });")
                .command("huge", "\"x\".repeat(40_000_000)"));
    }

    @Test
    void aReplyOverTheLimitIsRefusedOnEachConsoleAndTheConsoleGoesOn() {
        String refusal = "The command has run, but its reply of 40,000,000 characters is over the limit of 4,194,304.";
        Running json = run().jvm(HEAP).ready();

        assertThat(json.ask("huge").toString()).contains("\"refused\"", refusal);
        assertThat(json.ask("say 120 " + (LIMIT + 1)).toString()).contains("4,194,305 characters");
        assertThat(json.ask("fail 120 " + LIMIT).toString()).contains("has run and failed");
        Running.Ended sent = lamella("send", "huge").finish();
        json.stop();
        Running.Ended plain = lamella("run").jvm(HEAP).start().type("huge\n").stop();

        assertThat(sent.status()).isEqualTo(1);
        assertThat(sent.err()).startsWith("error[refused]: " + refusal);
        assertThat(plain.err()).contains("error[refused]: " + refusal);
    }

    @ParameterizedTest
    @ValueSource(chars = {'\n', 0x01, 0x9b})
    void aReplyAtTheLimitIsWrittenWhole(char filler) {
        String command = "say " + (int) filler + " " + LIMIT;
        String text = "中" + String.valueOf(filler).repeat(LIMIT - 1);
        String shown =
                filler == '\n' ? text : "中" + "\\u%04x".formatted((int) filler).repeat(LIMIT - 1) + "\n";
        Running running = lamella("run").jvm(HEAP).start().type(command + "\n");
        Running.eventually(() -> assertThat(running.err()).contains("started in"));

        String plain = lamella("send", command).jvm(HEAP).finish().succeeded().out();
        String json = lamella("send", "--json", command)
                .jvm(HEAP)
                .finish()
                .succeeded()
                .out();

        // A failed comparison of the texts themselves would print them.
        assertThat(plain.equals(shown)).isTrue();
        assertThat(JsonParser.parseString(json)
                        .getAsJsonObject()
                        .get("output")
                        .getAsString()
                        .equals(text))
                .isTrue();
        assertThat(running.stop().out().startsWith(shown)).isTrue();
    }

    @Test
    void aProblemOfNothingButLineFeedsIsWrittenWhole() {
        int feeds = LIMIT - 1_000;

        String err = lamella("run")
                .jvm(HEAP)
                .start()
                .type("fail 10 " + feeds + "\n")
                .stop()
                .err();

        assertThat(err.lines().filter(String::isBlank).count()).isGreaterThan(feeds - 10);
    }

    @Test
    void runningOutOfMemoryGetsOneLineWithTheWayOut() {
        run().ready();

        Running.Ended ended = lamella("send", "say 120 " + LIMIT).jvm("-Xmx10m").finish();

        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.err()).hasLineCount(1).contains("-Xmx in JAVA_OPTS");
    }
}
