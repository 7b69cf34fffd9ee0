package dev.lamella.core.operator.install;

import static dev.lamella.api.Problem.Code.CALLBACK_FAILED;
import static dev.lamella.api.Problem.Code.REFUSED;
import static dev.lamella.core.fixture.OutcomeAssert.assertOutcome;
import static dev.lamella.testkit.TestMod.mod;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.CheckReport;
import dev.lamella.core.fixture.WithPackages;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestMod;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What an install and a remove do with the files that are not a package's. */
class UserFilesTest extends WithPackages {
    private static TestMod shop(int version) {
        return mod("shop").version(version + ".0.0");
    }

    private static String writes(String file, String text) {
        return "Files.writeString(mod.modDir().resolve(\"" + file + "\"), \"" + text + "\");";
    }

    @Test
    void onlyWhatAPackageBroughtIsEverDeleted() {
        start();
        run(install(pack(shop(1).libs(library("one.jar")), "docs/old.txt", "old", "lang/en_US.json", "{}")));
        List.of("players.db", "lang/de.json", "docs/notes/mine.txt")
                .forEach(file -> home.write("mods/shop/" + file, "{}"));
        TestFiles.copy(library("driver.jar"), home.file("mods/shop/lib/driver.jar"));
        for (int version = 2; version <= 6; version++) {
            run(install(pack(shop(version).command("driver", "Entry.class.getResource(\"/driver.jar.txt\") != null"))));
        }
        assertThat(run("driver")).isEqualTo("true");
        run("remove shop");
        assertThat(files())
                .containsExactly(
                        "shop/docs/notes/mine.txt", "shop/lang/de.json", "shop/lib/driver.jar", "shop/players.db");
        assertThat(home.file("mods/.installed")).doesNotExist();
        assertThat(home.file(".lamella/replaced")).doesNotExist();
    }

    @Test
    void anEditStaysUntilThePackageChangesItsCopyAndIsThenKept() {
        start();
        run(install(pack(shop(1), "motd.txt", "one", "rules.txt", "one")));
        home.write("mods/shop/motd.txt", "my motd");
        home.write("mods/shop/rules.txt", "my rules");
        home.write("mods/shop/help.txt", "my help");
        assertThat(run(install(pack(shop(2), "motd.txt", "one")))).contains("Your mods/shop/motd.txt stays");
        assertThat(home.file("mods/shop/motd.txt")).hasContent("my motd");

        assertThat(run(install(pack(shop(3), "motd.txt", "three", "help.txt", "three"))))
                .contains("Your mods/shop/motd.txt is kept as mods/shop/motd.txt.kept.", "help.txt.kept");
        home.write("mods/shop/motd.txt", "my second motd");
        run(install(pack(shop(4), "motd.txt", "four")));
        assertThat(home.file("mods/shop/motd.txt")).hasContent("four");
        run("remove shop");
        assertThat(files())
                .map(file -> file + "=" + new String(TestFiles.read(home.file("mods/" + file)), UTF_8))
                .containsExactly(
                        "shop/help.txt.kept=my help",
                        "shop/motd.txt.kept=my motd",
                        "shop/motd.txt.kept-2=my second motd",
                        "shop/rules.txt=my rules");
    }

    @Test
    void whatTheOldCodeWritesAsItStopsIsAnEdit() {
        start();
        run(install(pack(shop(1).onDisable(writes("scores.txt", "saved")), "scores.txt", "none")));
        run(install(pack(shop(2), "scores.txt", "none yet")));
        assertThat(home.file("mods/shop/scores.txt.kept")).hasContent("saved");
    }

    @Test
    void aFailedUpdatePutsBackWhatTheNewCodeOverwroteAndLeavesTheRest() {
        start();
        run(install(pack(shop(1).libs(library("util.jar")), "motd.txt", "one", "same.txt", "same")));
        home.write("mods/shop/players.db", "precious");
        String vandal = writes("motd.txt", "scribbled")
                + writes("same.txt", "scribbled")
                + writes("new.log", "log")
                + writes("lib", "a file where a folder was")
                + BOOM;
        refused(
                        install(pack(
                                shop(2).onEnable(vandal), "motd.txt", "two", "same.txt", "same", "extra/a.txt", "")),
                        CALLBACK_FAILED)
                .mentioning("mods/shop/motd.txt is kept as mods/shop/motd.txt.kept");
        assertThat(files())
                .containsExactlyInAnyOrder(
                        "shop/lib/util.jar",
                        "shop/lib.kept",
                        "shop/manifest.json",
                        "shop/mod.jar",
                        "shop/motd.txt",
                        "shop/motd.txt.kept",
                        "shop/new.log",
                        "shop/players.db",
                        "shop/same.txt",
                        "shop/same.txt.kept");
        assertThat(home.file("mods/shop/motd.txt")).hasContent("one");
        assertThat(home.file("mods/shop/same.txt")).hasContent("same");
        assertThat(home.file("mods/shop/players.db")).hasContent("precious");
        assertThat(home.file("mods/shop/extra")).doesNotExist();
    }

    @Test
    void aFailedFirstInstallLeavesTheSettingsThatItAskedFor() {
        Path bot = pack(
                mod("bot")
                        .members("record Settings(String token) {}")
                        .onEnable(
                                "if (mod.config(new Settings(\"\")).get().token().isEmpty()) throw new ModRefusal(\"Give a token\");"),
                "data/words.txt",
                "shipped");
        start();
        refused(install(bot), REFUSED).mentioning("Give a token");
        assertThat(files()).containsExactly("bot/config/config.json", "bot/data/words.txt");
        home.write("mods/bot/config/config.json", "{\"token\": \"t\"}");
        home.write("mods/bot/data/words.txt", "mine");
        run(install(bot));
        assertThat(home.file("mods/bot/data/words.txt")).hasContent("mine");
    }

    @Test
    void aModThatWasCopiedInKeepsAllButItsManifestAndEntry() {
        home.add(shop(1).libs(library("gson-1.jar")));
        home.write("mods/shop/motd.txt", "whose?");
        start();
        assertThat(run(install(pack(shop(2).libs(library("gson-2.jar")), "motd.txt", "two"))))
                .contains("gson-1.jar.kept", "motd.txt.kept");
        assertThat(files())
                .containsExactly(
                        "shop/lib/gson-1.jar.kept",
                        "shop/lib/gson-2.jar",
                        "shop/manifest.json",
                        "shop/mod.jar",
                        "shop/motd.txt",
                        "shop/motd.txt.kept");
    }

    @Test
    void installingAgainMendsADamagedJarAndUndoesACopyByHand() {
        Path first = pack(shop(1));
        offline("install", first);
        home.write("mods/shop/mod.jar", "truncated");
        assertThat(offline("install", first).output()).contains("mod.jar.kept");
        home.add(shop(2).tag("two"));
        assertThat(offline("install", first).output()).startsWith("Downgraded shop from 2.0.0 to 1.0.0");
        start();
        assertThat(home.trace("load")).containsExactly("shop:load");
    }

    @Test
    void installingAVersionAgainBringsItsOwnEntryBack() {
        Path first = pack(shop(1), "motd.txt", "one");
        offline("install", first);
        home.add(shop(1).tag("patched")).write("mods/shop/motd.txt", "mine");
        assertThat(offline("install", first).output()).contains("mod.jar.kept", "motd.txt stays");

        home.add(shop(2)).write("mods/shop/motd.txt", "copied in with 2.0.0");
        assertThat(offline("install", first).output()).contains("motd.txt.kept");
    }

    @Test
    void aFileWithTheLongestNameCanBeKeptToo() {
        String name = "é".repeat(127);
        offline("install", pack(shop(1), name, "one", name + "x", "one"));
        home.write("mods/shop/" + name, "mine");
        home.write("mods/shop/" + name + "x", "mine too");
        assertThat(offline("install", pack(shop(2), name, "two", name + "x", "two"))
                        .problems())
                .isEmpty();
        assertThat(home.file("mods/shop/" + "é".repeat(120) + ".kept")).hasContent("mine");
        assertThat(home.file("mods/shop/" + "é".repeat(120) + ".kept-2")).hasContent("mine too");
    }

    @Test
    void anEditedManifestCannotKeepARemovedModAlive() throws IOException {
        offline("install", pack(shop(1)));
        Files.writeString(home.file("mods/shop/manifest.json"), "// mine", StandardOpenOption.APPEND);
        assertThat(offline("remove", "shop").output()).contains("manifest.json.kept");
        assertThat(builder().check()).isEqualTo(new CheckReport(List.of(), List.of(), List.of()));
    }

    @Test
    void aFileMayBecomeAFolderButNoFolderOfTheUsersAFile() {
        offline("install", pack(shop(1), "docs", "a file"));
        assertThat(offline("install", pack(shop(2), "docs/a/b.txt", "b")).problems())
                .isEmpty();
        Path mine = home.write("mods/shop/docs/mine.txt", "mine");
        Path third = pack(shop(3), "docs", "a file again");
        assertOutcome(offline("install", third)).isRefused(REFUSED).mentioning("mods/shop/docs is a folder");
        TestFiles.delete(mine);
        assertThat(offline("install", third).problems()).isEmpty();
        assertThat(home.file("mods/shop/docs")).hasContent("a file again");
    }

    @Test
    void nothingChangesBehindALink() throws IOException {
        Path project = pack(shop(1).libs(library("one.jar")), "src/Shop.java", "precious");
        List<Path> before = TestFiles.under(project);
        Files.createSymbolicLink(home.file("mods/shop"), project);
        start();
        refused(install(pack(shop(2))), REFUSED).mentioning("mods/shop is a link");
        refused(install(home.build(shop(2).asJar("shop.jar"))), REFUSED).mentioning("mods/shop is a link");
        assertThat(run("remove shop")).contains("It was a link");
        assertThat(home.file("mods").toFile().list()).containsOnly(".keep", ".install.lock", ".install.jvm.lock");

        home.add(shop(1));
        Files.createSymbolicLink(home.file("mods/shop/lib"), project.resolve("lib"));
        refused(install(pack(shop(2))), REFUSED).mentioning("mods/shop/lib is a link");
        run("remove shop");
        assertThat(TestFiles.under(project)).isEqualTo(before);
    }

    @Test
    void aModsOwnFolderIsNoPackage() {
        home.add(shop(1)).write("mods/shop/players.db", "precious");
        assertOutcome(offline("install", home.file("mods/shop")))
                .isRefused(REFUSED)
                .mentioning("runs from");
    }

    @Test
    void aFolderInAnotherLetterCaseKeepsItsDataThroughEveryForm() {
        String coins = "Files.readString(mod.dataDir().resolve(\"coins\"))";
        TestFiles.copy(pack(shop(1), "data/coins", "7"), home.file("mods/Shop"));
        start();
        run(install(home.build(shop(2).command("coins", coins).asJar("any.jar"))));
        assertThat(run("coins")).isEqualTo("7");
        restart();
        assertThat(run("coins")).isEqualTo("7");
        run("remove shop");
        run(install(pack(shop(3).command("coins", coins))));
        assertThat(run("coins")).isEqualTo("7");
        assertThat(files()).contains("Shop/data/coins", "Shop/mod.jar").allMatch(file -> file.startsWith("Shop/"));
    }

    @Test
    void aHandEditOfTheDisabledListIsTakenInAndKept() {
        home.add(mod("a"), mod("b"), mod("c"));
        start();
        run("disable a --keep");
        String edited =
                "\ufeff// Ask before you change this\r\n{\"Disabled\": [\r\n    \"a\", // too slow\r\n    \"b\"\r\n]}";
        home.write("disabled.json", edited);
        run("disable c --keep");
        run("enable c");
        assertThat(home.file("disabled.json")).hasBinaryContent(edited.getBytes(UTF_8));
        run("enable a");
        restart();
        assertThat(states()).isEqualTo("a=enabled b=unloaded c=enabled");
        run("enable b");
        assertThat(home.file("disabled.json"))
                .content(UTF_8)
                .contains("// Ask before", "// too slow")
                .doesNotContain("\"b\"");

        run("disable c --keep");
        home.write("disabled.json", "{\"disabled\": [\"a\" \"b\"]}");
        refused("disable c --keep", REFUSED).mentioning("disabled.json, line 1");
        assertThat(home.file("disabled.json")).hasContent("{\"disabled\": [\"a\" \"b\"]}");
    }
}
