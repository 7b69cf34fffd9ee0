package dev.lamella.core.operator.install;

import static dev.lamella.api.Problem.Code.BAD_MODULE;
import static dev.lamella.api.Problem.Code.CALLBACK_FAILED;
import static dev.lamella.api.Problem.Code.NOT_FOUND;
import static dev.lamella.api.Problem.Code.REFUSED;
import static dev.lamella.core.fixture.OutcomeAssert.assertOutcome;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.WithPackages;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestMod;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RollbackTest extends WithPackages {
    @Test
    void goesBackThroughThreeVersionsAlsoAfterARestart() {
        home.write("lamella.json", "{\"probationSeconds\": 0}");
        home.add(mod("shop").libs(library("util.jar")));
        start();
        refused("rollback shop", NOT_FOUND).mentioning("No earlier version of shop");
        for (int version = 2; version <= 5; version++) {
            TestMod shop = mod("shop").version(version + ".0.0");
            Path next = home.build(version == 3 ? shop.asJar("shop.jar") : shop);
            run(install(next));
            run(install(next));
        }
        lamella.close();
        TestFiles.delete(home.file(".lamella"));
        assertThat(offline("rollback", "shop").output())
                .isEqualTo("Rolled shop back from 5.0.0 to 4.0.0, in mods/shop.");
        start();
        assertThat(run("show shop")).containsPattern("earlier +3.0.0\n +2.0.0\n");
        run("rollback shop");
        assertThat(files()).containsExactly("shop.jar", "shop/lib/util.jar.kept");
        run("rollback shop");
        assertThat(versionOf("shop")).isEqualTo("2.0.0");
        refused("rollback shop", NOT_FOUND);
        assertThat(home.file("mods/.installed/shop").toFile().list()).containsExactly("record");
    }

    @Test
    void bringsBackTheFilesAsTheyWereWithTheUsersEdits() {
        home.add(mod("shop").libs(library("util.jar")));
        home.write("mods/shop/motd.txt", "my motd");
        home.write("mods/shop/lang/de.json", "{}");
        start();
        run(install(pack(mod("shop").version("2.0.0"), "motd.txt", "two", "lang/de.json", "{}", "new.txt", "two")));
        home.write("mods/shop/data/save", "made under 2.0.0");
        run("rollback shop");
        assertThat(files())
                .contains("shop/lib/util.jar", "shop/lang/de.json", "shop/data/save")
                .doesNotContain("shop/new.txt");
        assertThat(home.file("mods/shop/motd.txt")).hasContent("my motd");
        run("remove shop");
        assertThat(home.file("mods/shop/motd.txt")).hasContent("my motd");
    }

    @Test
    void aLibraryOfTheUsersThatGaveWayIsTheUsersAgain() {
        offline("install", pack(mod("shop")));
        offline("install", pack(mod("shop").version("2.0.0")));
        TestFiles.copy(library("mine.jar"), home.file("mods/shop/lib/driver.jar"));
        offline("install", pack(mod("shop").version("3.0.0").libs(library("driver.jar"))));
        offline("rollback", "shop");
        assertThat(offline("rollback", "shop").output()).endsWith("to 1.0.0, in mods/shop.");
        assertThat(home.file("mods/shop/lib/driver.jar"))
                .hasSameBinaryContentAs(home.file("mods/shop/lib/driver.jar.kept"));
    }

    @Test
    void oneThatFailsChangesNothingAndCanBeTriedAgain() {
        home.add(mod("shop").onEnable("if (Files.exists(mod.dataDir().resolve(\"too-new\"))) " + BOOM));
        start();
        run(install(pack(mod("shop").version("2.0.0"))));
        Path marker = home.write("mods/shop/data/too-new", "");
        Map<Path, Integer> before = disk();
        refused("rollback shop", CALLBACK_FAILED);
        assertThat(disk()).isEqualTo(before);
        assertThat(versionOf("shop")).isEqualTo("2.0.0");
        TestFiles.delete(marker);
        run("rollback shop");
        assertThat(versionOf("shop")).isEqualTo("1.0.0");
    }

    @Test
    void aDamagedStoreIsNamed() {
        home.add(mod("shop"));
        offline("install", pack(mod("shop").version("2.0.0")));
        TestFiles.write(
                TestFiles.under(home.file("mods/.installed/shop")).stream()
                        .filter(file -> !file.endsWith("record"))
                        .findFirst()
                        .orElseThrow(),
                "rot");
        assertOutcome(offline("rollback", "shop")).isRefused(BAD_MODULE).mentioning("the earlier shop", "damaged");
        home.write("mods/.installed/shop/record", "[\"lamella\",\"2\"]\n[\"file\"");
        assertOutcome(offline("remove", "shop"))
                .isRefused(REFUSED)
                .mentioning("record is damaged at line 2", "Delete it");
    }
}
