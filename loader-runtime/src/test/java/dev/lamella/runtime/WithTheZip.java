package dev.lamella.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.Lamella;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** Gives a test what a user has: the unpacked zip, and a Maven that has never heard of Lamella. */
abstract class WithTheZip extends WithProcesses {
    private Path bin;
    private Path repository;

    @BeforeEach
    void unpackTheZip() throws IOException {
        String name = "lamella-" + Lamella.version();
        Path zip = Launch.DISTRIBUTION.resolveSibling(name + ".zip");
        program(Launch.JAVA_HOME + "/bin/jar", "-xf", zip).finish().succeeded();
        bin = work.resolve(name + "/bin");
        assertThat(bin.resolve("lamella.cmd")).content().contains("\r\n");
        assertThat(bin.resolve("lamella").toFile().setExecutable(true)).isTrue();

        // Third parties' jars are shared with this build, and nothing of the test's gets into its repository.
        repository = work.resolve("repository");
        link(Path.of(System.getProperty("maven.repository")), repository);
    }

    private void link(Path shared, Path own) throws IOException {
        Files.createDirectory(own);
        try (Stream<Path> groups = Files.list(shared)) {
            for (Path group : groups.toList()) {
                Path link = own.resolve(group.getFileName());
                String name = repository.relativize(link).toString();
                if (name.matches("dev|com")) {
                    link(group, link);
                } else if (!name.matches("dev/lamella|com/example")) {
                    Files.createSymbolicLink(link, group);
                }
            }
        }
    }

    Launch shell(String commands) {
        return program("sh", "-ec", commands)
                .env("PATH", bin + ":" + System.getProperty("maven.home") + "/bin:" + System.getenv("PATH"))
                .env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -Dmaven.repo.local=" + repository);
    }

    /** Replaces the first occurrence of a text in a file. */
    void edit(String file, String from, String to) throws IOException {
        String text = Files.readString(work.resolve(file));
        assertThat(text).contains(from);
        Files.writeString(work.resolve(file), text.replaceFirst(Pattern.quote(from), Matcher.quoteReplacement(to)));
    }
}
