package dev.lamella.runtime.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.Lamella;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConsoleTest {
    /** No command can make a real process fail at just this point. */
    @Test
    void goesOnAfterFailingToWriteAReplyAndItsExcuse(@TempDir Path home) {
        var printed = new ByteArrayOutputStream() {
            private int failures = 3;

            @Override
            public synchronized void write(byte[] bytes, int offset, int length) {
                if (failures-- > 0) {
                    throw new OutOfMemoryError("for the test");
                }
                super.write(bytes, offset, length);
            }
        };

        try (Lamella lamella = Lamella.at(home).start()) {
            new Console(lamella)
                    .serve(
                            new ByteArrayInputStream("list\nlist\nhelp\n".getBytes(UTF_8)),
                            new JsonReplies(new PrintStream(printed, true, UTF_8)),
                            Console.Source.CONSOLE);
        }

        assertThat(printed.toString(UTF_8))
                .contains("its reply could not be written", "{\"command\":\"help\",\"ok\":true");
    }
}
