package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import dev.lamella.testkit.TestMod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The class-data archive that has the classes of a home's mods. */
class HomeArchiveIT extends WithProcesses {
    private int starts;

    /** Its versions differ in the content of one class, but not in its length. */
    private static TestMod saying(String name, String word) {
        return mod(name)
                .moduleName("shop")
                .type("Word", "class Word { static String get() { return \"" + word + "\"; } }")
                .type("Same", "class Same extends Word {}")
                .type("Local", "class Local extends ThreadLocal<String> {}")
                .onEnable("new Same(); new Local().set(\"redirected\");")
                .command("say", "Same.get()");
    }

    @Test
    void servesOnlyUnchangedClassesAndLetsTheModBeCollected() throws IOException {
        home.add(saying("a", "one"), saying("b", "two"));
        Running first = launcher().ready();
        assertThat(first.ok("class-archive")).startsWith("Wrote ");
        first.stop();

        Running second = launcher().ready();
        assertThat(List.of(second.ok("a:say"), second.ok("b:say"))).containsExactly("one", "two");
        second.ok("reload a");
        second.ok("unload a");
        second.ok("unload b");
        Running.eventually(() -> assertThat(second.ok("leaks")).startsWith("No "));
        second.stop();
        assertThat(archived()).containsOnlyOnce("shop.Word", "shop.Same");
        assertThat(Files.readString(work.resolve("classes.txt"))).contains("unloading class shop.Word");

        home.add(saying("a", "uno"), saying("b", "dos"));
        Running third = launcher().ready();
        assertThat(List.of(third.ok("a:say"), third.ok("b:say"))).containsExactly("uno", "dos");
        third.stop();
        assertThat(archived()).contains("shop.Entry").doesNotContain("shop.Word", "shop.Same");
    }

    @Test
    void isRenewedAfterAnInstall() throws IOException {
        Running first = launcher().ready();
        Path library = TestJar.locationOf(com.google.gson.Gson.class);
        first.ok("install "
                + home.build(mod("a").plain()
                        .libs(library)
                        .onEnable("new com.google.gson.Gson().toJson(java.util.List.of(1));")));
        Running.eventually(() -> assertThat(TestFiles.under(work.resolve("cache")))
                .anyMatch(file -> file.toString().endsWith(".index")));
        first.stop();
        launcher().ready().stop();
        assertThat(archived()).contains("m.a.Entry");
        assertThat(TestFiles.under(work.resolve("cache")))
                .allMatch(file -> file.toString().matches(".*\\.(jsa|index)"));
    }

    @Test
    void aDamagedArchiveSpoilsAtMostOneStart() throws IOException {
        Running first = launcher().ready();
        Path archive = Path.of(first.ok("class-archive").replaceFirst("Wrote (.*), with.*", "$1"));
        first.stop();
        byte[] bytes = TestFiles.read(archive);
        Arrays.fill(bytes, 1 << 16, bytes.length, (byte) 0);
        Files.delete(archive);
        Files.write(archive, bytes);
        launcher().through("ulimit -c 0; echo stop | \"$@\"").finish();
        assertThat(archive).doesNotExist();
        launcher().ready().stop();
    }

    @Test
    void theCommandSaysWhyThereIsNoArchive() {
        Running running = launcher()
                .env("XDG_CACHE_HOME", work + "/100%")
                .through("printf 'class-archive\\nstop\\n' | \"$@\"")
                .start();
        assertThat(running.end().out()).contains("no folder for archives");
    }

    /** Each start spells the home's path in another way. */
    private Launch launcher() {
        return program(
                        Launch.DISTRIBUTION.resolve("bin/lamella"),
                        "run",
                        "--json",
                        "--home",
                        home.dir() + "/.".repeat(starts++))
                .env("JAVA_OPTS", "-Xmx200m -Xlog:class+load,class+unload:file=classes.txt:none:filecount=0");
    }

    private List<String> archived() throws IOException {
        return Files.readAllLines(work.resolve("classes.txt")).stream()
                .filter(line -> line.contains(" source: shared objects file"))
                .map(line -> line.substring(0, line.indexOf(' ')))
                .toList();
    }
}
