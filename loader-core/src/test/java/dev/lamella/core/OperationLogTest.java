package dev.lamella.core;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class OperationLogTest extends WithPackages {
    @Test
    void eachOperationIsLoggedWithWhoAskedTheVersionsAndTheOutcome() {
        Path first = pack(mod("shop"));
        Path broken = pack(mod("shop").version("2.0.0").onEnable("throw new ModRefusal(\"no\");"));
        home.add(mod("admin")
                .command("by-api", "mod.mods().disable(\"shop\").join()")
                .command("by-line", "mod.commands().execute(\"enable shop\")"));
        offline("install", first);
        start();
        run("by-api");
        run("by-line");
        lamella.mods().install(List.of(broken)).join();
        home.add(mod("shop").version("1.1.0"));
        lamella.console("reload shop", "the socket");
        run("list");
        run("remove shop --cascade");
        assertThat(log.stream()
                        .filter(line -> line.startsWith("lamella "))
                        .map(line -> line.substring(8).split("\n", 2)[0]))
                .containsExactly(
                        "install " + first
                                + ", asked by the console of a stopped home: Installed shop 1.0.0, in mods/shop.",
                        "disable shop (shop 1.0.0), asked by the mod admin: Disabled shop.",
                        "enable shop (shop 1.0.0), asked by the mod admin: Enabled shop.",
                        "install " + broken
                                + " (shop 1.0.0, shop 2.0.0), asked by the host, failed: shop refused in onEnable: no",
                        "reload shop (shop 1.0.0, shop 1.1.0), asked by the socket: Reloaded shop 1.1.0.",
                        "remove shop --cascade (shop 1.1.0), asked by the console: Removed shop 1.1.0. Your files stay in mods/shop. Unloaded shop.");
    }
}
