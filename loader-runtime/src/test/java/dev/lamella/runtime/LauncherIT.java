package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LauncherIT extends WithProcesses {
    private Path installed;
    private Path cache;

    @BeforeEach
    void install() {
        installed = work.resolve("tools");
        cache = work.resolve("cache/lamella");
        program("cp", "-R", Launch.DISTRIBUTION, installed).finish().succeeded();
    }

    /** The shell spells the Chinese, so that this test does not depend on its own locale. */
    @Test
    void worksThroughLinksInAChinesePathUnderAnAsciiLocale() {
        home.add(mod("a").command(
                        "facts", "mod.modDir().getParent().getParent().getFileName() + System.getProperty(\"word\")"));
        String script = """
                name=$(printf '\\346\\234\\215 x') && mkdir "$name" links && cp -R tools "$name/tools" &&
                cp -R 'my home/mods' "$name" && ln -s "../$name/tools/bin/lamella" links/one && ln -s "$PWD/links/one" two &&
                ./two run --json --home "$name"; status=$?; rm -r "$name"; exit $status
                """;

        Running running = program()
                .through(script)
                .env("LC_ALL", "C")
                .env("JAVA_OPTS", "-Xss2m -Dword=*")
                .ready();

        assertThat(running.ok("facts")).isEqualTo("服 x*");
        assertThat(running.stop().err().lines()).isNotEmpty().allMatch(line -> line.contains(" INFO  ["));
        assertThat(TestFiles.under(cache)).singleElement().asString().endsWith(".jsa");
    }

    @Test
    void aFlightRecordingPrintsNothingAmongTheReplies() {
        Running running = launcher("run", "--json", "--home", home.dir())
                .env("JAVA_OPTS", "-XX:StartFlightRecording")
                .start();
        assertThat(running.stop().out()).hasLineCount(1).startsWith("{");
    }

    @Test
    void explainsAWrongJavaHome() {
        Running.Ended ended = launcher("--version").env("JAVA_HOME", "/no/java").finish();

        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains("JAVA_HOME is /no/java");
    }

    @Test
    void startsFromAnArchiveTheSecondTimeAndNeverFromAStaleOne() throws IOException {
        home.add(mod("a"));
        assertThat(startsFromArchive()).isFalse();
        assertThat(TestFiles.under(cache)).singleElement().asString().endsWith(".jsa");
        assertThat(startsFromArchive()).isTrue();

        // An upgrade by unzipping leaves jars that are older than the archive. The JVM is sure to look only at those
        // that have a class in it.
        Path core = TestFiles.under(installed.resolve("lib")).stream()
                .filter(jar -> jar.getFileName().toString().startsWith("loader-core"))
                .findFirst()
                .orElseThrow();
        Files.setLastModifiedTime(core, FileTime.fromMillis(1_000_000));

        assertThat(startsFromArchive()).isFalse();
        assertThat(cache).isEmptyDirectory();
    }

    @ParameterizedTest
    @CsvSource({"-Xmx200m, true", "--add-opens=java.base/java.lang=ALL-UNNAMED, false"})
    @EnabledForJreRange(minVersion = 25)
    void theArchiveIsAnAheadOfTimeCacheWhereTheOptionsAllowOne(String option, boolean linked) throws IOException {
        for (int start = 0; start < 2; start++) {
            launcher("run", "--json", "--home", home.dir())
                    .env("JAVA_OPTS", option + " -Xlog:class+load,cds,aot:file=jvm.txt::filecount=0")
                    .ready()
                    .stop();
        }
        assertThat(Files.readString(work.resolve("jvm.txt")))
                .contains("dev.lamella.core.Lamella source: shared objects file", "Using AOT-linked classes: " + linked)
                .containsPattern("dev\\.lamella\\.\\S+\\$\\$Lambda\\S* source: shared objects file");
    }

    @Test
    void twoFirstStartsAtOnceLeaveOneGoodArchive() throws IOException {
        Path other = Files.createDirectory(work.resolve("other"));
        Running first = logged(home.dir()).start();
        Running second = logged(other).start();

        first.stop();
        second.stop();

        assertThat(TestFiles.under(cache)).hasSize(1);
        assertThat(startsFromArchive()).isTrue();
    }

    @Test
    void startsWithoutACacheOrAnInput() {
        TestFiles.write(work.resolve("cache"), "a file where the folder would be");
        home.add(mod("a").onReady("mod.runtime().stop();"));

        Running.Ended ended = launcher("run", "--json", "--home", home.dir())
                .through("exec \"$@\" <&-")
                .finish();

        assertThat(ended.succeeded().out()).isEmpty();
    }

    private Launch launcher(Object... arguments) {
        return program(installed.resolve("bin/lamella")).with(arguments);
    }

    private Launch logged(Path dir) {
        return launcher("run", "--json", "--home", dir)
                .env("JAVA_OPTS", "-Xlog:class+load:file=classes.txt::filecount=0");
    }

    private boolean startsFromArchive() throws IOException {
        Running.Ended ended = logged(home.dir()).ready().stop();
        assertThat(ended.out()).hasLineCount(2);
        assertThat(ended.err().lines()).isNotEmpty().allMatch(line -> line.contains(" INFO  ["));
        return Files.readString(work.resolve("classes.txt"))
                .contains("dev.lamella.core.Lamella source: shared objects file");
    }
}
