package dev.lamella.stress.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import dev.lamella.testkit.TestJar;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Input past a limit, in a JVM whose heap could not hold it. */
class LimitsTest {
    @TempDir
    Path work;

    /** Starts a home, then runs each line of a file, and prints every problem. */
    public static final class Child {
        private Child() {}

        public static void main(String[] args) throws IOException {
            try (Lamella lamella = Lamella.at(Path.of(args[0])).start()) {
                for (ModStatus status : lamella.mods().statuses()) {
                    System.out.println(status.name() + " "
                            + status.problem()
                                    .map(Child::show)
                                    .orElse(status.state().id()));
                }
                for (String line : Files.readAllLines(Path.of(args[1]))) {
                    lamella.console(line).problems().forEach(problem -> System.out.println("line " + show(problem)));
                }
            }
        }

        private static String show(Problem problem) {
            return problem.code() + " " + problem.message();
        }
    }

    private List<String> run(TestHome home, String... lines) throws Exception {
        home.declare("sound", "");
        Path output = work.resolve("output.txt");
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx128m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName(),
                        home.dir().toString(),
                        Files.write(work.resolve("lines.txt"), List.of(lines)).toString())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        try {
            assertThat(child.waitFor(2, TimeUnit.MINUTES)).as("ended").isTrue();
        } finally {
            child.destroyForcibly();
        }
        List<String> said = new ArrayList<>(Files.readAllLines(output));
        assertThat(child.exitValue()).as("%s", said).isZero();
        assertThat(said.remove("sound enabled"))
                .as("a sound mod runs: %s", said)
                .isTrue();
        return said;
    }

    private static void assertLines(List<String> lines, String... patterns) {
        assertThat(lines)
                .zipSatisfy(
                        List.of(patterns), (line, pattern) -> assertThat(line).matches(pattern));
    }

    @Test
    void aManifestPastItsSizeOrDepthIsRefused() throws Exception {
        var home = new TestHome(work);
        home.declare("deep", "\"extraInfo\": " + "[".repeat(200_000) + "]".repeat(200_000));
        home.declare("endless", "");
        try (var file =
                new RandomAccessFile(home.file("mods/endless/manifest.json").toFile(), "rw")) {
            file.setLength(256 << 20);
        }
        home.declare("large", "\"description\": \"" + "x".repeat(1 << 20) + "\"");
        assertLines(
                run(home),
                "deep bad-manifest .*64.*",
                "endless bad-manifest .*1 MiB.*",
                "large bad-manifest .*1 MiB.*");
    }

    @Test
    void aJarThatInflatesToGigabytesIsRefused() throws Exception {
        var home = new TestHome(work);
        home.declare("honest", "").declare("liar", "").declare("library", "");
        byte[] honest = Bombs.zip("a/B.class", Bombs.INFLATED);
        TestFiles.write(home.file("mods/honest/mod.jar"), honest);
        TestFiles.write(home.file("mods/liar/mod.jar"), Bombs.zip("a/B.class", 1000));
        TestFiles.write(home.file("mods/library/lib/bomb.jar"), honest);
        assertLines(
                run(home),
                "honest bad-module .*1 GiB.*",
                "liar bad-module .*checksum.*",
                "library bad-module .*1 GiB.*");
    }

    @Test
    void aTextFileOfAJarCannotFillTheHeap() throws Exception {
        var home = new TestHome(work);
        addText(home, "attributes", "META-INF/MANIFEST.MF", i -> "A" + i + ": b\n");
        addText(home, "providers", "META-INF/services/java.lang.Runnable", i -> "a\n".repeat(7));
        addText(home, "sections", "META-INF/MANIFEST.MF", i -> "\nName: " + i + "\n");
        assertThat(run(home)).hasSize(3).allMatch(line -> line.matches("\\w+ (enabled|bad-module .*)"));
    }

    private static void addText(TestHome home, String mod, String file, IntFunction<String> part) {
        home.declare(mod, "");
        String text = IntStream.range(0, 1_000_000).mapToObj(part).collect(Collectors.joining());
        new TestJar().resource(file, text).writeTo(home.file("mods/" + mod + "/mod.jar"));
    }

    @Test
    void suchAZipIsNotInstalled() throws Exception {
        var home = new TestHome(work);
        Path honest = TestFiles.write(work.resolve("honest.zip"), Bombs.zip("mod.jar", Bombs.INFLATED));
        Path liar = TestFiles.write(work.resolve("liar.zip"), Bombs.zip("mod.jar", 1000));
        assertLines(
                run(home, "install \"" + honest + "\"", "install \"" + liar + "\""),
                "line bad-module .*1 GiB.*",
                "line bad-module .*checksum.*");
        assertThat(home.file("mods").toFile().list())
                .containsExactlyInAnyOrder(".keep", "sound", ".install.lock", ".install.jvm.lock");
    }

    @Test
    void aZipOfManyLongNamesIsNotInstalled() throws Exception {
        List<String> lines = new ArrayList<>();
        for (int length : List.of(100, 1000)) {
            var zip = new TestJar();
            IntStream.range(0, 60_000).forEach(i -> zip.resource("folder/".repeat(length / 7) + i, ""));
            lines.add("install \"" + zip.writeTo(work.resolve(length + ".zip")) + "\"");
        }
        assertLines(
                run(new TestHome(work), lines.toArray(String[]::new)),
                "line bad-module .*too many files.*-Xmx.*",
                "line bad-module .*too many names.*-Xmx.*");
    }

    @Test
    void manifestsThatTogetherWouldFillTheHeapAreRefused() throws Exception {
        var home = new TestHome(work);
        String needs =
                IntStream.range(0, 100_000).mapToObj(i -> "\"m" + i + "\"").collect(Collectors.joining(","));
        IntStream.range(0, 30).forEach(i -> home.declare("needy" + i, "\"dependencies\": [" + needs + "]"));
        assertThat(run(home)).hasSize(30).allMatch(line -> line.matches("needy\\d+ bad-manifest .*too large.*-Xmx.*"));
    }

    @Test
    void aVeryLongConsoleLineIsRefused() throws Exception {
        assertLines(run(new TestHome(work), "load " + "x ".repeat(8 << 20)), "line bad-command .*65536.*");
    }
}
