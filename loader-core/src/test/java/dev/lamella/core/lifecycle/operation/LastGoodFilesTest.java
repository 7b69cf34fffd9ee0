package dev.lamella.core.lifecycle.operation;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Problem.Code;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestMod;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LastGoodFilesTest extends InAHome {
    private static final String CONFIG = "mods/a/config/config.json";

    private void startWithSettings() {
        home.add(
                mod("a").members("record Settings(int size, @Live int speed) {}")
                        .onEnable("var config = mod.config(new Settings(1, 1)); if (config.get().size() == 13) " + BOOM)
                        .command("settings", "config.get()")
                        .command("reread", "mod.config(new Settings(1, 1)).get().size()"),
                mod("b").needs("a"));
        home.write(CONFIG, "{\"size\": 5}");
        start();
        run("config a speed 9");
        home.trace();
    }

    @ParameterizedTest
    @ValueSource(strings = {"reload a", "reactivate a --cascade"})
    void badSyntaxInTheSettingsIsRefusedWithNothingStopped(String command) {
        startWithSettings();
        home.write(CONFIG, "{\"size\": 6,}");
        refused(command, Code.BAD_FILE).mentioning(CONFIG, "line 1");
        assertThat(home.trace()).isEmpty();
        checked("a").isRefused(Code.BAD_FILE).mentioning(CONFIG);
    }

    @ParameterizedTest
    @CsvSource({"reload a, \"six\"", "reload a, 13", "reactivate a --cascade, \"six\"", "reactivate a --cascade, 13"})
    void afterAWrongValueTheOldCodeGoesOnWithItsLastGoodSettings(String command, String size) {
        startWithSettings();
        home.write(CONFIG, "{\"size\": " + size + "}");
        for (int tries = 0; tries < 2; tries++) {
            refused(command, Code.CALLBACK_FAILED);
            assertThat(states()).isEqualTo("a=enabled b=enabled");
            assertThat(run("settings")).isEqualTo("Settings[size=5, speed=9]");
        }
        home.write(CONFIG, "{\"size\": 7}");
        assertThat(run("reread")).isEqualTo("7");
    }

    @Test
    void aModThatReadsItsFilesItselfMayHaveAnythingInThem() {
        home.add(mod("a"));
        home.write(CONFIG, "{size: 6,}");
        home.write("mods/a/lang/en_US.json", "{\"list\": [1]}");
        start();
        run("reload a");
        assertThat(builder().check().problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"hi\": \"Howdy\",}", "{\"hi\": 1}"})
    void aBrokenTranslationIsRefusedWithNothingStopped(String broken) {
        TestMod greeter = mod("a").command("text", "mod.lang().text(\"hi\")");
        home.add(greeter);
        home.write("mods/a/lang/en_US.json", "{\"hi\": \"Hello\"}");
        start();
        home.trace();
        Path update = home.build(greeter.resource("lang/en_US.json", broken));
        refused("install \"" + update + "\"", Code.BAD_FILE).mentioning("en_US.json");
        home.write("mods/a/lang/en_US.json", broken);
        refused("reload a", Code.BAD_FILE).mentioning("mods/a/lang/en_US.json");
        checked("a").isRefused(Code.BAD_FILE);
        assertThat(home.trace()).isEmpty();
        assertThat(run("text")).isEqualTo("Hello");
    }
}
