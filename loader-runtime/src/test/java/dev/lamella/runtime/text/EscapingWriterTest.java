package dev.lamella.runtime.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class EscapingWriterTest {
    private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
    private final EscapingWriter writer = new EscapingWriter(new PrintStream(printed, true, UTF_8));

    @Test
    void writesInPiecesWhatTextGivesAtOnce() {
        String text = "x" + "😀".repeat(20_000) + "\r\n\n\u001b\r\ud83d\n";

        writer.writeLines(text, "|");
        writer.flush();

        assertThat(printed.toString(UTF_8)).isEqualTo(String.join("|", Text.lines(text)));
    }

    @Test
    void endsALineThatWasCutShort() {
        writer.writeLines("x".repeat(20_000), "|");

        writer.close();

        assertThat(printed.toString(UTF_8)).matches("x+\n");
    }
}
