package dev.lamella.core.lifecycle.operation;

import static dev.lamella.api.Problem.Code.CALLBACK_FAILED;
import static dev.lamella.api.Problem.Code.IN_USE;
import static dev.lamella.api.Problem.Code.NOT_FOUND;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.InAHome;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** One operation on several mods, which are named in any order. */
class SeveralModsTest extends InAHome {
    @BeforeEach
    void startAChain() {
        home.add(
                mod("base"),
                mod("middle").needs("base"),
                mod("top")
                        .needs("middle")
                        .onEnable("if (Files.exists(mod.modDir().resolve(\"fail\"))) { " + BOOM + " }"));
        start();
        home.trace();
    }

    @Test
    void theyStopAndStartInTheOrderOfTheirDependencies() {
        refused("disable base top", IN_USE).mentioning("base is in use by middle");
        run("disable base top middle base");
        assertThat(home.trace("disable")).containsExactly("top:disable", "middle:disable", "base:disable");
        assertThat(run("enable middle base")).isEqualTo("Enabled base and middle.");
        assertThat(run("enable middle top base")).isEqualTo("Enabled top. middle and base are already enabled.");
        assertThat(lamella.mods().unload(List.of("middle", "top"), false).join().ok())
                .isTrue();
        assertThat(states()).isEqualTo("base=enabled middle=unloaded top=unloaded");
        assertThat(run("load top base middle")).isEqualTo("base is already loaded. Loaded middle and top.");
    }

    @Test
    void ifOneFailsNoneChanges() {
        home.write("mods/top/fail", "");
        refused("unload top absent", NOT_FOUND);
        run("disable top middle");
        refused("enable top middle", CALLBACK_FAILED);
        assertThat(states()).isEqualTo("base=enabled middle=disabled top=disabled");
        run("unload top middle");
        refused("load middle top", CALLBACK_FAILED);
        assertThat(states()).isEqualTo("base=enabled middle=unloaded top=unloaded");
        assertThat(home.trace("ready")).isEmpty();
    }

    @Test
    void oneThatWasSwitchedOffIsPartOfTheSameTransaction() {
        run("disable top --keep");
        restart();
        run("disable middle");
        home.write("mods/top/fail", "");
        home.trace();
        refused("enable top middle", CALLBACK_FAILED);
        assertThat(home.trace("ready")).isEmpty();
        assertThat(states()).contains("middle=disabled");
        assertThat(home.file("disabled.json")).content().contains("top");
    }
}
