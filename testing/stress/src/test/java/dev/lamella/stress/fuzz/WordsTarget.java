package dev.lamella.stress.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.facility.command.Words;
import dev.lamella.core.support.text.BadInput;
import java.util.List;
import java.util.stream.Collectors;

final class WordsTarget implements Target {
    @Override
    public boolean read(byte[] input) throws BadInput {
        List<String> words;
        try {
            words = Words.of(new String(input, UTF_8));
        } catch (BadInput e) {
            return Target.refused(e.getMessage());
        }
        // A backslash at the end of a word cannot stand before a closing quote.
        if (words.stream().noneMatch(word -> word.endsWith("\\"))) {
            String quoted = words.stream()
                    .map(word -> '"' + word.replace("\"", "\\\"") + '"')
                    .collect(Collectors.joining(" "));
            assertThat(Words.of(quoted)).isEqualTo(words);
        }
        return true;
    }

    @Override
    public List<byte[]> corpus() {
        return Target.texts(
                "load shop", "\ufeff say \"a \\\" b\"c 'd e' it's", "set [\"a b\"] C:\\x\t", "\"open", "'", "");
    }
}
