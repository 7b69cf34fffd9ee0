package dev.lamella.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** A page of the manual. */
record Page(String text) {
    static Page named(String name) {
        return new Page(new String(TestFiles.read(Path.of("../docs", name)), UTF_8));
    }

    /** The code blocks of one language, in order. */
    List<String> blocks(String language) {
        return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```$")
                .matcher(text)
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
