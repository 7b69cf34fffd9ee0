package dev.lamella.core.story;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.WithPackages;
import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * {@code home-format-2.zip} is a home that version 0.2.0 wrote. It installed {@code idle} and {@code ledger} 1.0.0, saved a setting, data and a
 * world's data, updated {@code ledger} to 1.1.0, ran {@code disable idle --keep}, and was killed while it enabled {@code ledger} 2.0.0.
 */
class FormatTwoTest extends WithPackages {
    private static final String STORED = "my motd / all the players / rules of %s / 600 / 3,4";

    @BeforeEach
    void unpackAndStart() {
        TestFiles.unzip(Path.of("src/test/resources/home-format-2.zip"), home.dir());
        start();
    }

    @Test
    void opensWholeAndTakesAnUpdateAndItsRollback() {
        assertThat(states()).isEqualTo("idle=unloaded ledger=enabled");
        assertThat(run("ledger")).isEqualTo(STORED.formatted("1.1.0"));
        assertThat(home.file("mods/ledger/data/migrated")).hasContent("half");
        assertThat(home.file("mods/.install")).doesNotExist();
        run("verify");

        run(install(pack(mod("ledger").version("3.0.0"))));
        run("rollback ledger");
        assertThat(run("ledger")).isEqualTo(STORED.formatted("1.1.0"));
    }

    @Test
    void goesBackToTheVersionThatTheReleaseHasKept() {
        run("rollback ledger");
        assertThat(run("ledger")).isEqualTo(STORED.formatted("1.0.0"));
    }
}
