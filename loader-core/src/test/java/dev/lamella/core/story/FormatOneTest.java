package dev.lamella.core.story;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.WithPackages;
import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * {@code home-format-1.zip} is a home that version 0.1.0 wrote. It installed {@code idle} and {@code ledger} 1.0.0, updated
 * that to 1.1.0, ran {@code disable idle --keep}, and was killed while it enabled {@code ledger} 2.0.0, whose code had
 * made an empty {@code players.db} and {@code lib/} where the real ones had been.
 */
class FormatOneTest extends WithPackages {
    private static final String STORED = "my motd / all the players / 600 / 3,4 / true";

    @BeforeEach
    void unpack() {
        TestFiles.unzip(Path.of("src/test/resources/home-format-1.zip"), home.dir());
    }

    @Test
    void opensWholeAndTakesAnUpdateAndItsRollback() {
        assertThat(builder().check().warnings()).anyMatch(warning -> warning.contains("cut short"));
        start();
        assertThat(states()).isEqualTo("idle=unloaded ledger=enabled");
        assertThat(versionOf("ledger")).isEqualTo("1.1.0");
        assertThat(run("ledger")).isEqualTo(STORED);
        assertThat(home.file("mods/ledger/data/migrated")).hasContent("half");
        assertThat(home.file("mods/ledger/players.db.kept")).hasContent("empty");
        assertThat(home.file("mods/.install")).doesNotExist();

        run(install(pack(mod("ledger").version("3.0.0"))));
        run("rollback ledger");
        assertThat(run("ledger")).isEqualTo(STORED);
        assertThat(home.file(".lamella/replaced/ledger/2-notes.txt")).hasContent("displaced by 1.1.0");
    }

    @Test
    void soDoesOneWhoseRecoveryWasCutShortToo() throws IOException {
        Files.delete(home.file("mods/ledger/manifest.json"));
        Files.move(home.file("mods/.install/old/2-manifest.json"), home.file("mods/ledger/manifest.json"));
        start();
        assertThat(run("ledger")).isEqualTo(STORED);
    }

    @Test
    void whatItHadDisplacedWhenItWasKilledAfterItsCommitIsKept() throws IOException {
        Files.delete(home.file("mods/.install/journal.json"));
        assertThat(offline("remove", "idle").problems()).isEmpty();
        assertThat(home.file("mods/.displaced.kept/3-players.db")).hasContent("all the players");
        awaitLogged("is kept as mods/.displaced.kept");
    }
}
