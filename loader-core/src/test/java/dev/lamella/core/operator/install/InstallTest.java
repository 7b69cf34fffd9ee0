package dev.lamella.core.operator.install;

import static dev.lamella.api.Problem.Code.*;
import static dev.lamella.api.Problem.Code.BAD_MANIFEST;
import static dev.lamella.api.Problem.Code.BAD_MODULE;
import static dev.lamella.api.Problem.Code.CALLBACK_FAILED;
import static dev.lamella.api.Problem.Code.DUPLICATE_NAME;
import static dev.lamella.api.Problem.Code.IN_USE;
import static dev.lamella.api.Problem.Code.MISSING_DEPENDENCY;
import static dev.lamella.api.Problem.Code.NOT_FOUND;
import static dev.lamella.api.Problem.Code.WRONG_VERSION;
import static dev.lamella.core.fixture.OutcomeAssert.assertOutcome;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.core.HomeException;
import dev.lamella.core.fixture.WithPackages;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class InstallTest extends WithPackages {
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
        assertThat(run(install(second))).isEqualTo("Updated a from 1.0.0 to 2.0.0, in mods/a. Reloaded a.");
        assertThat(home.trace()).containsSubsequence("v1:unload", "v2:load", "on disk by now");
        assertThat(files())
                .containsExactly("a/config/config.json", "a/data/save", "a/manifest.json", "a/mod.jar", "a/notes.txt");

        run(install(home.build(mod("a").version("3.0.0").asJar("a-3.jar"))));
        restart();
        assertThat(run("list")).contains("3.0.0");
        assertThat(run("remove a")).isEqualTo("Removed a 3.0.0. Your files stay in mods/a. Unloaded a.");
        assertThat(states()).isEmpty();
        assertThat(files()).containsExactly("a/config/config.json", "a/data/save");
        assertThat(home.file("mods/a/config/config.json")).hasContent("mine");
    }

    @Test
    void aFailedUpdateLeavesTheOldVersionOnDiskAndRunning() {
        home.add(mod("base").tag("v1"), mod("app").needs("base@^1.0.0").command("id", "m.base.api.Api.id()"));
        start();
        Map<Path, Integer> before = disk();
        refused(install(home.build(mod("base").version("2.0.0"))), WRONG_VERSION)
                .mentioning("app needs base ^1.0.0", "has 2.0.0");
        refused(install(home.build(mod("base").onEnable(BOOM).asJar("base.jar"))), CALLBACK_FAILED);
        refused(install(home.build(mod("fresh").onLoad(BOOM))), CALLBACK_FAILED);
        refused(install(home.build(mod("BASE"))), DUPLICATE_NAME);
        refused("remove base", IN_USE).mentioning("base is in use by app.", "remove base --cascade");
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
        assertThat(home.file("mods").toFile().list()).containsOnly(".keep", ".install.lock", ".install.jvm.lock");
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
                .mentioning("app needs base ^1.0.0", "has 2.0.0");
        assertOutcome(offline("install", home.build(mod("lonely").needs("friend"))))
                .isRefused(MISSING_DEPENDENCY);
        assertOutcome(offline("remove", "base")).isRefused(IN_USE).mentioning("base is needed by app.");
        assertOutcome(offline("remove", "bsae")).isRefused(NOT_FOUND).mentioning("Did you mean");
        assertThat(disk()).isEqualTo(before);

        Path wrapped = work.resolve("wrapped");
        TestFiles.copy(home.build(mod("base").version("1.1.0")), wrapped.resolve("base-1.1"));
        assertThat(offline("install", wrapped).output()).isEqualTo("Updated base from 1.0.0 to 1.1.0, in mods/base.");
        assertThat(offline("remove", "app").ok()).isTrue();
        assertThat(files()).containsExactly("base/manifest.json", "base/mod.jar");
        assertThat(home.trace()).isEmpty();
        start();
        assertThatThrownBy(() -> offline("remove", "base")).isInstanceOf(HomeException.class);
    }

    @Test
    void modsThatNeedEachOtherAreUpdatedAndRemovedTogether() {
        home.add(mod("core"), mod("addon").needs("core@^1.0.0"));
        Path core = pack(mod("core").version("2.0.0"));
        Path addon = pack(mod("addon").version("2.0.0").needs("core@^2.0.0"));
        Path broken = pack(mod("addon").version("2.0.0").needs("core@^2.0.0").onEnable(BOOM));
        start();
        Map<Path, Integer> before = disk();
        refused(install(core, broken), CALLBACK_FAILED);
        refused(install(addon, broken), DUPLICATE_NAME).mentioning("Two of these hold the mod addon.");
        assertThat(disk()).isEqualTo(before);

        assertThat(lamella.mods().install(List.of(addon, core)).join().problems())
                .isEmpty();
        assertThat(List.of(versionOf("core"), versionOf("addon"))).containsOnly("2.0.0");
        assertOutcome(lamella.mods().rollback(List.of("core")).join().problems())
                .isRefused(WRONG_VERSION)
                .mentioning("run: rollback core addon");
        assertThat(lamella.mods().rollback(List.of("core", "addon")).join().problems())
                .isEmpty();
        assertThat(List.of(versionOf("core"), versionOf("addon"))).containsOnly("1.0.0");
        assertThat(lamella.mods().remove(List.of("core", "addon")).join().problems())
                .isEmpty();
        assertThat(home.file("mods").toFile().list()).containsOnly(".keep", ".install.lock", ".install.jvm.lock");
    }

    @Test
    void aStoppedHomeTakesSeveralToo() {
        Path core = pack(mod("core").with("passive", true));
        Path addon = pack(mod("addon").needs("core"));
        assertThat(offline("install", addon, core).output())
                .isEqualTo("Installed addon 1.0.0, in mods/addon. Installed core 1.0.0, in mods/core.");
        assertThat(offline("remove", "core", "addon").output()).isEqualTo("Removed core 1.0.0. Removed addon 1.0.0.");
        assertThat(files()).isEmpty();
    }

    @Test
    void theReplyTellsWhichWayTheVersionWent() {
        home.add(mod("a").version("2.0.0"));
        start();
        Path older = pack(mod("a").version("1.5.0"));
        assertThat(run(install(older))).startsWith("Downgraded a from 2.0.0 to 1.5.0");
        assertThat(run(install(older))).isEqualTo("a 1.5.0 is installed already.");
        run("disable a");
        assertThat(run(install(older))).startsWith("Reinstalled a 1.5.0").endsWith("a stays disabled, until: enable a");
    }

    @Test
    void aRefusalGivesEachVersionItsPlace() {
        home.add(mod("base"), mod("app").needs("base@^1.0.0"));
        start();
        Path next = pack(mod("base").version("2.0.0"));
        refused(install(next), WRONG_VERSION).mentioning(next + " has 2.0.0");
        run(install(pack(mod("base").version("1.1.0"))));
        refused(install(pack(mod("eager").needs("base@^2.0.0"))), WRONG_VERSION).mentioning("mods/base has 1.1.0");
        assertThat(run("show base")).containsPattern("files +mods/base\n");
    }

    @Test
    void aRemoveThatHasHappenedSucceedsWhateverFailsAfterIt() {
        home.add(mod("a"));
        start();
        home.write("disabled.json", "{\"disabled\": [\"a\",]}");
        assertThat(run("remove a")).contains("Removed a 1.0.0.", "disabled.json, line 1");
        assertThat(files()).isEmpty();
    }

    @Test
    void listAndShowSayWhenTheDiskHasAnotherVersion() {
        home.add(mod("a"), mod("b").asJar("b-1.jar"), mod("c"), mod("d"));
        start();
        home.add(
                mod("a").version("2.0.0").onEnable(BOOM),
                mod("b").version("3.0.0").asJar("b-3.jar"));
        TestFiles.delete(home.file("mods/b-1.jar"));
        TestFiles.delete(home.file("mods/c"));
        refused("reload a", CALLBACK_FAILED);
        assertThat(run("list").lines().skip(1).map(line -> line.replaceAll(" +", " ")))
                .containsExactly(
                        "a 1.0.0 native enabled the disk has 2.0.0",
                        "b 1.0.0 native enabled the disk has 3.0.0",
                        "c 1.0.0 native enabled the disk has no readable copy",
                        "d 1.0.0 native enabled");
        assertThat(run("show a")).startsWith("a 1.0.0").containsPattern("on disk +2.0.0");
    }

    @Test
    void aPreloadModIsUpdatedForTheNextStart() {
        home.add(mod("early").with("type", "preload-native"), mod("app").needs("early"));
        start();
        Path early = pack(mod("early").with("type", "preload-native").version("2.0.0"));
        assertThat(run(install(early, pack(mod("app").version("2.0.0").needs("early")))))
                .contains("at the next start");
        assertThat(List.of(versionOf("early"), versionOf("app"))).containsExactly("1.0.0", "2.0.0");
        restart();
        assertThat(versionOf("early")).isEqualTo("2.0.0");
    }
}
