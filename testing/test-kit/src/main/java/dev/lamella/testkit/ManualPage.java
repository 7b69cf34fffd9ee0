package dev.lamella.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A page of the manual, or a part of one, for the tests that run its examples. */
public record ManualPage(String text) {
    /** Reads a page by its path from {@code docs/}, which lies above the folder that tests run in. */
    public static ManualPage named(String name) {
        Path docs = Stream.iterate(Path.of("").toAbsolutePath(), Objects::nonNull, Path::getParent)
                .map(folder -> folder.resolve("docs"))
                .filter(Files::isDirectory)
                .findFirst()
                .orElseThrow();
        return new ManualPage(new String(TestFiles.read(docs.resolve(name)), UTF_8));
    }

    /** The code blocks of one language, in order. */
    public List<String> blocks(String language) {
        return Pattern.compile("(?ms)^```" + language + "\n(.*?)^```$")
                .matcher(text)
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** A jar of Java blocks, each of which has a package and one public type. */
    public static TestJar compiled(List<String> blocks) {
        var jar = new TestJar();
        for (String code : blocks) {
            MatchResult names = Pattern.compile("(?s)package ([\\w.]+);(.*?(?:class|interface) (\\w+).*)")
                    .matcher(code)
                    .results()
                    .findFirst()
                    .orElseThrow();
            jar.source(names.group(1) + "." + names.group(3), names.group(2));
        }
        return jar;
    }
}
