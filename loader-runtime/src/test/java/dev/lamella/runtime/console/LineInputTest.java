package dev.lamella.runtime.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class LineInputTest {
    @Test
    void takesEveryKindOfLineEndAndAByteOrderMark() throws IOException {
        assertThat(lines("\ufeffa\r\nb\rc\n\nd")).containsExactly("a", "b", "c", "", "d");
    }

    @Test
    void cutsALineOneCharacterPastTheLimit() throws IOException {
        String longest = "x".repeat(LineInput.MAX_LENGTH);

        assertThat(lines(longest + "\n" + longest + "y\r\n" + longest + "yz stop\nnext"))
                .containsExactly(longest, longest + "y", longest + "y", "next");
    }

    private static List<String> lines(String text) throws IOException {
        var input = new LineInput(new StringReader(text));
        var lines = new ArrayList<String>();
        for (String line = input.next(); line != null; line = input.next()) {
            lines.add(line);
        }
        return lines;
    }
}
