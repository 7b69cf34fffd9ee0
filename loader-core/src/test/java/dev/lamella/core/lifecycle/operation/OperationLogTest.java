package dev.lamella.core.lifecycle.operation;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.WithPackages;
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
                        "install " + first + ", asked by the console of a stopped home: installed shop 1.0.0",
                        "disable shop, asked by the mod admin: disabled shop 1.0.0",
                        "enable shop, asked by the mod admin: enabled shop 1.0.0",
                        "install " + broken
                                + " (shop 1.0.0, shop 2.0.0), asked by the host, failed: shop refused in onEnable: no",
                        "reload shop, asked by the socket: reloaded shop 1.0.0 -> 1.1.0",
                        "remove shop --cascade, asked by the console: removed shop 1.1.0, kept mods/shop/manifest.json.kept, unloaded shop 1.1.0");
    }
}
