package dev.lamella.core.loading.manifest;

import static dev.lamella.api.Problem.Code.*;
import static dev.lamella.api.Problem.Code.BAD_MANIFEST;
import static dev.lamella.api.Problem.Code.BAD_MODULE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.LoadingPhase;
import dev.lamella.api.Manifest;
import dev.lamella.api.Platform;
import dev.lamella.api.Relation;
import dev.lamella.api.Version;
import dev.lamella.core.CheckReport;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class ManifestTest extends InAHome {
    private static final String CLEAN = """
            {
              "name": "shop",
              "entry": "mod.jar",
              "version": "1.10",
              "author": "Zoë 小明 // not a comment",
              "dependencies": [{"name": "java"}]
            }
            """;

    static Stream<String> asPeopleSaveIt() {
        return Stream.of(
                "\ufeff" + CLEAN,
                CLEAN.replace("\n", "\r\n"),
                ("// mine\n" + CLEAN).replace("\n", "\r"),
                CLEAN.replace("\"entry\"", "/* the \"jar\", } */ \"entry\"") + "// end",
                CLEAN.replace("name", "NAME").replace("\"entry\"", "\"Type\": \"Native\", \"Entry\""),
                CLEAN.replace("{\"name\": \"java\"}", "\"java\""),
                CLEAN.replace("\"1.10\"", "1.10").replace("mod.jar", ".\\\\mod.jar"),
                CLEAN.replace("\"entry\"", "\"description\": null, \"conflicts\": null, \"entry\""));
    }

    @ParameterizedTest
    @MethodSource
    void asPeopleSaveIt(String text) {
        home.declareVerbatim("shop", text);
        start();
        Manifest manifest = lamella.mods().find("shop").orElseThrow().manifest();
        assertThat(manifest)
                .isEqualTo(new Manifest(
                        "shop",
                        Optional.of("mod.jar"),
                        "native",
                        Optional.of(Version.parse("1.10.0")),
                        Platform.UNIVERSAL,
                        false,
                        LoadingPhase.DEFAULT,
                        Optional.of("Zoë 小明 // not a comment"),
                        Optional.empty(),
                        Map.of(),
                        List.of(new Relation("java", Optional.empty())),
                        List.of(),
                        List.of(),
                        List.of(),
                        false,
                        0));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                   | is empty
            []                                                   | one JSON object
            {"name": "x", "entry":                               | line 1, column 23: the text ends too early
            {"name": "x" "entry": "mod.jar"}                     | a comma or a closing bracket is missing
            {"name": "x", "entry": "mod.jar",}                   | line 1, column 33: JSON allows no trailing comma
            {name: "x"}                                          | plain double quotes
            {“name”: “x”}                                        | plain double quotes
            {"name": "x", "entry": "a\\q.jar"}                   | backslash
            {"name": "x", "entry": "mod.jar"} }                  | more text after the end
            {"name": "x" /* open                                 | no closing */
            {"entry": "mod.jar"}                                 | "name" is missing
            {"name": "x"}                                        | "entry" is missing
            {"name": "../x", "entry": "mod.jar"}                 | contains "/"
            {"name": "NUL.txt", "entry": "mod.jar"}              | device
            {"name": "x\\n", "entry": "mod.jar"}                 | "x\\n"
            {"name": "y", "entry": "mod.jar"}                    | must be called y
            {"name": "x", "entry": "../y/mod.jar"}               | inside the mod's folder
            {"name": "x", "name": "x"}                           | "name" stands twice
            {"name": "x", "Name": "x"}                           | "name" stands twice
            {"name": "x", "entry": "mod.jar", "version": "${v}"} | left unfilled
            {"name": "x", "entry": "mod.jar", "version": "1.x"}  | "version" is "1.x"
            {"name": "x", "entry": "mod.jar", "passive": "true"} | "passive" must be true or false
            {"name": "x", "entry": "mod.jar", "conflicts": "y"}  | "conflicts" must be a list
            {"name": "x", "entry": "mod.jar", "loadBefore": [1]} | "loadBefore[0]" must be a mod's name
            {"name": "x", "entry": "mod.jar", "dependencies": [{"name": "y", "version": "[1,2)"}]} | "dependencies[0].version" is "[1,2)"
            """)
    void aBadManifestNamesItsFileAndItsCause(String text, String cause) {
        home.declareVerbatim("x", text);
        checked("x").isRefused(BAD_MANIFEST).mentioning("mods/x", cause);
    }

    @Test
    void refusesOtherEncodingsAndWhatIsPastTheLimits() {
        TestFiles.write(home.file("mods/wide/manifest.json"), CLEAN.getBytes(StandardCharsets.UTF_16));
        TestFiles.write(home.file("mods/bare/manifest.json"), "{}".getBytes(StandardCharsets.UTF_16LE));
        TestFiles.write(home.file("mods/latin/manifest.json"), CLEAN.getBytes(StandardCharsets.ISO_8859_1));
        home.declare("huge", "\"description\": \"" + "x".repeat(1 << 20) + "\"");
        home.declare("deep", "\"x\": " + "[".repeat(64) + "]".repeat(64));
        home.declare("fine", "\"x\": " + "[".repeat(63) + "]".repeat(63));
        List.of("wide", "bare", "latin").forEach(name -> checked(name).mentioning("UTF-8"));
        checked("huge").mentioning("1 MiB");
        checked("deep").mentioning("64 levels");
        assertThat(builder().check().order()).containsExactly("fine");
    }

    @Test
    void warnsOfAnUnknownKeyAndABareVersion() {
        home.declare("a", "\"dependancies\": [], \"conflicts\": [{\"name\": \"b\", \"version\": \"1.2.3\"}]");
        assertThat(builder().check().warnings())
                .satisfiesExactly(
                        warning -> assertThat(warning)
                                .contains("mods/a/manifest.json", "\"dependancies\"", "Did you mean \"dependencies\"?"),
                        warning -> assertThat(warning).contains("=1.2.3", "^1.2.3"));
        start();
        awaitLogged("dependancies");
    }

    @Test
    void tellsAModFromWhatElseLiesInTheRoot() throws IOException {
        home.write("mods/notes.txt", "");
        home.write("mods/._shop.jar", "");
        home.write("mods/leftover/data/save.db", "");
        home.declareVerbatim("SHOP", CLEAN);
        Files.move(home.file("mods/SHOP/manifest.json"), home.file("mods/SHOP/Manifest.JSON"));
        assertThat(builder().check()).isEqualTo(new CheckReport(List.of("shop"), List.of(), List.of()));

        home.declareVerbatim("twice/shop", CLEAN).declareVerbatim("shop.bak", CLEAN);
        home.write("mods/notepad/manifest.json.txt", CLEAN);
        new TestJar().writeTo(home.file("mods/library.jar"));
        home.write("mods/cut.jar", "PK");
        checked("twice").isRefused(BAD_MANIFEST).mentioning("mods/twice/shop", "up a level");
        checked("shop.bak").isRefused(BAD_MANIFEST).mentioning("its data");
        checked("notepad").isRefused(BAD_MANIFEST).mentioning("Rename it to manifest.json");
        checked("library.jar").isRefused(BAD_MANIFEST).mentioning("move it into the lib/ folder");
        checked("cut.jar").isRefused(BAD_MODULE).mentioning("cut short");
    }

    @Test
    void anEmptyRangeMatchesAnyMod() {
        home.declare("base", "").declare("a", "\"dependencies\": [{\"name\": \"base\", \"version\": \"\"}]");

        assertThat(builder().check().order()).containsExactly("base", "a");
    }
}
