package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestMod;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A limit on the size of files fails each write as a full disk does, and needs no privilege. */
class FullDiskIT extends WithProcesses {
    private static final String EIGHT_KIB = "ulimit -f 16; exec \"$@\"";

    private TestMod shop(String version, int ballast) {
        byte[] noise = new byte[ballast];
        new Random(1).nextBytes(noise);
        return mod("shop")
                .tag(version)
                .resource("ballast", HexFormat.of().formatHex(noise))
                .command("version", "m.shop.api.Api.id()");
    }

    @Test
    void aReloadOrAnInstallThatCannotWriteChangesNothing() {
        home.add(shop("one", 0)).write("mods/shop/data/save", "kept");
        Path large = home.build(shop("two", 20_000));
        Running running = run().jvm("-XX:-UsePerfData").through(EIGHT_KIB).ready();

        assertThat(running.ask("install \"" + large + "\"").toString())
                .contains("cannot be installed", "File too large");
        TestFiles.copy(large, home.file("mods/shop"));
        assertThat(running.ask("reload shop").toString()).contains("cannot be copied", "File too large");
        assertThat(running.ok("version")).isEqualTo("one");
        running.stop();

        assertThat(run().ready().ok("version")).isEqualTo("two");
        assertThat(home.file("mods/shop/data/save")).hasContent("kept");
    }
}
