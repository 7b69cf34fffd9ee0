package dev.lamella.core.facility.lang;

import static dev.lamella.api.Problem.Code.*;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Mod;
import dev.lamella.api.World;
import dev.lamella.api.WorldChanged;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LangAndWorldsTest extends InAHome {
    @Test
    void aTextFallsBackToTheLanguageThenEnglishThenItsKey() {
        home.write("lamella.json", "{\"locale\": \"fr-ca\"}");
        home.add(mod("a").resource(
                        "lang/en_US.json", "{\"three\": \"packed\", \"menu\": {\"four\": \"{1} {0} {9} {x}\"}}")
                .command("text", "mod.lang().text(args.get(0), \"$1 {1}\", 1000)"));
        home.write("mods/a/lang/fr_CA.json", "\ufeff{\"one\": \"L'été de {0}\"} // Québec");
        home.write("mods/a/lang/FR.json", "{\"one\": \"non\", \"two\": \"deux\"}");
        home.write("mods/a/lang/en_US.json", "{\"three\": \"loose\"}");
        home.write("mods/a/lang/de.json", "not read");
        start();
        TestFiles.delete(home.file("mods/a"));
        assertThat(Stream.of("one", "two", "three", "menu.four", "five").map(key -> run("text " + key)))
                .containsExactly("L'été de $1 {1}", "deux", "loose", "1000 $1 {1} {9} {x}", "five");
    }

    @Test
    void aBadLanguageFileNamesItself() {
        home.add(mod("a").onLoad("mod.lang();"));
        home.write("mods/a/lang/en_US.json", "{\"one\": [1]}");
        start();
        problemOf("a").mentioning("mods/a/lang/en_US.json", "\"one\" must be text");
    }

    @Test
    void aModsWorldFoldersFollowTheWorld() {
        home.declare("a", "");
        lamella = builder().world(new World.Local("Bedrock level")).start();
        Mod mod = lamella.mods().find("a").orElseThrow();
        List<WorldChanged> changes = new ArrayList<>();
        lamella.events().on(WorldChanged.class, changes::add);
        assertThat(mod.worldDataDir().orElseThrow())
                .isEqualTo(home.file("worlds/Bedrock level/ll_data/a"))
                .isDirectory();
        assertThat(run("world --remote [::1]:19132")).isEqualTo("On the server [::1]:19132.");
        assertThat(mod.worldConfigDir()).contains(home.file("ll_config/--1_19132/a"));
        List.of("world --none", "world --none").forEach(this::run);
        assertThat(mod.worldDataDir()).isEmpty();
        assertThat(changes)
                .map(WorldChanged::current)
                .containsExactly(Optional.of(new World.Remote("[::1]", 19132)), Optional.empty());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "..",
                "../x",
                "/etc",
                "a\\b",
                "\"\"",
                "CON",
                "--remote ../x:1",
                "--remote host:0",
                "--remote host",
                "a --none"
            })
    void aNameNeverLeadsOutOfItsFolder(String words) {
        start();
        refused("world " + words, BAD_COMMAND);
        assertThat(lamella.runtime().world()).isEmpty();
    }
}
