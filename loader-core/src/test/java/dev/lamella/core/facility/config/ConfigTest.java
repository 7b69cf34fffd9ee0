package dev.lamella.core.facility.config;

import static dev.lamella.api.Problem.Code.*;
import static dev.lamella.api.Problem.Code.CALLBACK_FAILED;
import static dev.lamella.api.Problem.Code.REFUSED;
import static dev.lamella.testkit.TestMod.mod;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigTest extends InAHome {
    private static final String FILE = "mods/a/config/config.json";

    @BeforeEach
    void addMod() {
        home.add(mod("a").members("""
                enum Mode { EASY, HARD }
                private record Limits(int min, @Live int max) { Limits { if (min > max) throw new IllegalArgumentException("min is above max"); } }
                private record Settings(String motd, @Live boolean open, @Live @Union List<String> admins, Limits limits, Mode mode,
                        Map<String, Double> prices, List<Limits> zones, @Live Optional<Duration> pause) {}""").onEnable("""
                var config = mod.config(new Settings("hi", true, List.of("root"), new Limits(1, 9), Mode.EASY, Map.of("tea", 1.5), List.of(), Optional.empty()));
                config.onChange(settings -> trace(settings.limits() + ":changed"));
                command(mod, "settings", args -> config.get());"""));
    }

    @Test
    void writesTheDefaultsOnceAndReadsTheUsersKeysOverThem() {
        start();
        assertThat(home.file(FILE)).content().contains("\"max\": 9", "\"mode\": \"EASY\"", "\"pause\": null");
        String mine = """
                \ufeff// my notes\r
                {"Admins": ["zoë", "root"], "limits": {"max": 5.0, "mim": 0}, "mode": "hard", "motd": null, "prices": {"rum": 2}, "pause": "PT5M"}""";
        home.write(FILE, mine);
        run("reactivate a");
        assertThat(run("settings"))
                .isEqualTo(
                        "Settings[motd=hi, open=true, admins=[root, zoë], limits=Limits[min=1, max=5], mode=HARD, prices={rum=2.0}, zones=[], pause=Optional[PT5M]]");
        awaitLogged("mod.a", FILE, "\"limits.mim\"", "Did you mean \"min\"?");
        assertThat(TestFiles.under(home.file("mods/a/config")))
                .singleElement()
                .satisfies(file -> assertThat(file).usingCharset(UTF_8).hasContent(mine));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{\"motd\": \"h"})
    void aFileThatACrashHasFilledWithNulBytesIsNamedAsSuch(String whole) {
        home.write(FILE, whole + "\0".repeat(300));
        start();

        problemOf("a").mentioning(FILE, "NUL bytes", "backup", "delete it");
    }

    @Test
    void aLiveChangeLastsUntilTheNextLoad() {
        start();
        byte[] file = TestFiles.read(home.file(FILE));
        List.of("config a limits.max 50", "config a OPEN False", "config a admins [\"a b\"]", "config a pause PT1S")
                .forEach(this::run);
        refused("config a motd bye", REFUSED).mentioning("motd", "reload a");
        refused("config a limits.max many", REFUSED).mentioning("limits.max", "whole number");
        refused("config a limits.max 0", REFUSED).mentioning("min is above max");
        refused("config a limits.mx 1", REFUSED).mentioning("Did you mean \"max\"?");
        assertThat(home.trace("changed")).hasSize(4).containsOnly("Limits[min=1, max=50]:changed");
        run("reactivate a");
        assertThat(run("settings")).contains("open=false", "admins=[root, a b]", "max=50", "PT1S");
        run("reload a");
        assertThat(run("config a limits.max")).isEqualTo("9");
        assertThat(home.file(FILE)).hasBinaryContent(file);
    }

    @Test
    void aWrongValueNamesTheFileAndTheKey() {
        start();
        run("unload a");
        Map.ofEntries(
                        Map.entry("{'limits': {'max': 2.5}}", "\"limits.max\" must be a whole number"),
                        Map.entry("{'limits': {'max': 99999999999}}", "\"limits.max\""),
                        Map.entry("{'limits': {'max': 1e999999999}}", "\"limits.max\""),
                        Map.entry("{'limits': {'min': 10}}", "min is above max"),
                        Map.entry("{'open': 'yes'}", "\"open\" must be true or false"),
                        Map.entry("{'mode': 'medium'}", "one of EASY, HARD"),
                        Map.entry("{'admins': 'root'}", "\"admins\" must be a list"),
                        Map.entry("{'prices': {'tea': 1e999}}", "\"prices.tea\""),
                        Map.entry("{'zones': [{'min': 1}]}", "\"zones[0].max\" is missing"),
                        Map.entry("{'pause': '5m'}", "PT5M"),
                        Map.entry("{'motd': 'a',\n'motd': 'b'}", "line 2"),
                        Map.entry("", "is empty"))
                .forEach((json, cause) -> {
                    home.write(FILE, json.replace('\'', '"'));
                    refused("load a", CALLBACK_FAILED).mentioning(FILE, cause);
                });
    }

    @Test
    void tellsTheAuthorOfATypeThatNoFileCanHold() {
        home.add(mod("b").members("record Settings(List<Thread> workers) {}")
                .onLoad("mod.config(new Settings(List.of()));"));
        start();
        problemOf("b").mentioning("Settings.workers", "java.lang.Thread");
        assertThat(home.file("mods/b/config")).doesNotExist();
    }
}
