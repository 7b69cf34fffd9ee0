package dev.lamella.core;

import static dev.lamella.api.Problem.Code.*;
import static dev.lamella.core.OutcomeAssert.assertOutcome;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Reply;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class InstallTest extends InAHome {
    private static String install(Path file) {
        return "install \"" + file + "\"";
    }

    private Path zip(Path folder, String prefix) {
        var zip = new TestJar();
        TestFiles.under(folder).forEach(file -> zip.resource(prefix + folder.relativize(file), TestFiles.read(file)));
        return home.jar("mod.zip", zip.resource("__MACOSX/x/._mod.jar", ""));
    }

    /** Every file of the root, with its content. */
    private Map<Path, Integer> disk() {
        return TestFiles.under(home.file("mods")).stream()
                .collect(Collectors.toMap(file -> file, file -> Arrays.hashCode(TestFiles.read(file))));
    }

    private List<String> files() {
        return TestFiles.under(home.file("mods")).stream()
                .map(file -> home.file("mods").relativize(file).toString())
                .toList();
    }

    @Test
    void installsUpdatesAndRemovesAndKeepsTheUsersFiles() {
        start();
        Path first = home.build(mod("a").tag("v1").libs(home.jar("old.jar", new TestJar())));
        TestFiles.write(first.resolve("config/config.json"), "shipped");
        assertThat(run(install(first))).isEqualTo("Installed a 1.0.0, in mods/a. Loaded a.");
        home.write("mods/a/config/config.json", "mine");
        home.write("mods/a/data/save", "mine");

        Path second = home.build(mod("a").tag("v2")
                .version("2.0.0")
                .onLoad("trace(Files.readString(mod.modDir().resolve(\"notes.txt\")));"));
        TestFiles.write(second.resolve("config/config.json"), "shipped");
        TestFiles.write(second.resolve("notes.txt"), "on disk by now");
        run(install(zip(second, "")));
        assertThat(home.trace()).containsSubsequence("v1:unload", "v2:load", "on disk by now");
        assertThat(files())
                .containsExactly(
                        ".keep",
                        "a/META-INF/MANIFEST.MF",
                        "a/config/config.json",
                        "a/data/save",
                        "a/manifest.json",
                        "a/mod.jar",
                        "a/notes.txt");

        run(install(home.build(mod("a").version("3.0.0").asJar("a-3.jar"))));
        restart();
        assertThat(run("list")).contains("3.0.0");
        assertThat(run("remove a")).isEqualTo("Unloaded a. Removed a.");
        assertThat(states()).isEmpty();
        assertThat(files()).containsExactly(".keep", "a/config/config.json", "a/data/save");
        assertThat(home.file("mods/a/config/config.json")).hasContent("mine");
    }

    @Test
    void aFailedUpdateLeavesTheOldVersionOnDiskAndRunning() {
        home.add(mod("base").tag("v1"), mod("app").needs("base@^1.0.0").command("id", "m.base.api.Api.id()"));
        start();
        Map<Path, Integer> before = disk();
        refused(install(home.build(mod("base").version("2.0.0"))), WRONG_VERSION)
                .mentioning("app");
        refused(install(home.build(mod("base").onEnable(BOOM).asJar("base.jar"))), CALLBACK_FAILED);
        refused(install(home.build(mod("fresh").onLoad(BOOM))), CALLBACK_FAILED);
        refused(install(home.build(mod("BASE"))), DUPLICATE_NAME);
        refused("remove base", IN_USE).mentioning("app", "remove base --cascade");
        assertThat(disk()).isEqualTo(before);
        assertThat(states()).isEqualTo("app=enabled base=enabled");
        assertThat(run("id")).isEqualTo("v1");
        assertThat(copies()).hasSize(2);
    }

    @Test
    void anArchiveCannotWriteOutsideItsFolder() {
        start();
        for (String name : List.of("../../../evil", work.resolve("evil").toString(), "..\\..\\..\\evil")) {
            refused(install(home.jar("evil.zip", new TestJar().resource(name, ""))), BAD_MODULE)
                    .mentioning("leads out");
        }
        refused(install(home.write("text.zip", "no zip")), BAD_MODULE);
        refused(install(home.jar("empty.zip", new TestJar())), BAD_MANIFEST).mentioning("manifest.json");
        refused(install(home.dir()), BAD_MODULE).mentioning("mods folder itself");
        refused("install nothing.zip", NOT_FOUND);
        assertThat(TestFiles.under(work)).noneMatch(file -> file.endsWith("evil"));
        assertThat(files()).containsExactly(".keep");
    }

    @Test
    void installingWhatAModWaitsForStartsIt() {
        Path base = home.build(mod("base").with("passive", true));
        home.add(mod("app").needs("base"));
        start();
        assertThat(run(install(base))).endsWith("Loaded base and app.");
    }

    @Test
    void offlineBothPlanFirstAndRunNothing() {
        home.add(mod("base"), mod("app").needs("base@^1.0.0"));
        Map<Path, Integer> before = disk();
        assertOutcome(offline("install", home.build(mod("base").version("2.0.0"))))
                .isRefused(WRONG_VERSION)
                .mentioning("app");
        assertOutcome(offline("install", home.build(mod("lonely").needs("friend"))))
                .isRefused(MISSING_DEPENDENCY);
        assertOutcome(offline("remove", "base")).isRefused(IN_USE).mentioning("app");
        assertOutcome(offline("remove", "bsae")).isRefused(NOT_FOUND).mentioning("Did you mean");
        assertThat(disk()).isEqualTo(before);

        Path wrapped = work.resolve("wrapped");
        TestFiles.copy(home.build(mod("base").version("1.1.0")), wrapped.resolve("base-1.1"));
        assertThat(offline("install", wrapped).output()).isEqualTo("Updated to base 1.1.0, in mods/base.");
        assertThat(offline("remove", "app").ok()).isTrue();
        assertThat(files()).containsExactly(".keep", "base/manifest.json", "base/mod.jar");
        assertThat(home.trace()).isEmpty();
        start();
        assertThatThrownBy(() -> offline("remove", "base")).isInstanceOf(HomeException.class);
    }

    private Reply offline(String command, Object argument) {
        return builder().offline(List.of(command, argument.toString()));
    }

    /** The new code copies the home in the middle of its own installation, which is what a kill there would leave. */
    @Test
    void theNextStartUndoesAnInstallThatWasCutShortAtAnyRename() throws IOException {
        home.add(mod("a").tag("v1").libs(home.jar("tool.jar", new TestJar())));
        home.write("mods/a/data/save", "mine");
        start();
        List<String> before = files();
        Path frozen = work.resolve("frozen");
        lamella.events().on(String.class, signal -> TestFiles.copy(home.file("mods"), frozen));
        run(install(home.build(mod("a").tag("v2").onLoad("mod.events().publish(\"freeze\");"))));
        lamella.close();
        var journal = com.google.gson.JsonParser.parseString(Files.readString(frozen.resolve(".install/journal.json")))
                .getAsJsonObject();
        for (int done = journal.getAsJsonArray("from").size(); done >= 0; done--) {
            TestFiles.delete(home.file("mods"));
            TestFiles.copy(frozen, home.file("mods"));
            home.trace();
            start();
            assertThat(home.trace("load")).containsExactly("v1:load");
            assertThat(files()).isEqualTo(before);
            lamella.close();
            if (done > 0) {
                Path from = frozen.resolve(
                        journal.getAsJsonArray("from").get(done - 1).getAsString());
                Files.createDirectories(from.getParent());
                Files.move(
                        frozen.resolve(
                                journal.getAsJsonArray("to").get(done - 1).getAsString()),
                        from);
            }
        }
    }
}
