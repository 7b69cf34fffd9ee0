package dev.lamella.core.operator.console;

import static dev.lamella.api.Problem.Code.*;
import static dev.lamella.api.Problem.Code.BAD_COMMAND;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestJar;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConsoleTest extends InAHome {
    private void declareGraph() {
        home.declare("boot", "\"type\": \"preload-native\"")
                .declare("economy", "\"version\": \"1.4.2\", \"dependencies\": [\"boot\", \"java\"]")
                .declare(
                        "My Shop",
                        "\"version\": \"2\", \"dependencies\": [\"economy\"], \"optionalDependencies\": [\"maps\", \"absent\"]")
                .declare("maps", "\"passive\": true, \"dependencies\": [\"economy\"]")
                .declare("lost", "\"dependencies\": [\"friend\"]");
    }

    @Test
    void listIsAnAlignedTable() {
        declareGraph();
        start();
        run("disable \"My Shop\"");
        assertThat(run("list")).isEqualTo("""
                NAME     VERSION  TYPE            STATE     NOTE
                boot     -        preload-native  enabled
                economy  1.4.2    native          enabled
                maps     -        native          enabled   passive
                My Shop  2.0.0    native          disabled
                lost     -        native          failed    missing-dependency""");
        assertThat(lamella.console("list").data().get("mods").toString())
                .contains(
                        "{name=economy, version=1.4.2, type=native, state=enabled, problem=null}",
                        "code=missing-dependency");
    }

    @Test
    void graphDrawsTheSameTreeRunningOrNot() {
        declareGraph();
        String offline = builder().offline(List.of("graph")).output();
        start();
        assertThat(run("graph")).isEqualTo(offline).isEqualTo("""
                preload-native mods
                  boot

                native mods
                  My Shop 2.0.0
                  |- economy 1.4.2
                  |  `- boot
                  `- maps (optional)
                     `- economy 1.4.2 (*)
                  lost [failed: missing-dependency]
                  `- friend [not installed]""");
        assertThat(run("graph --format=dot"))
                .contains("subgraph \"cluster_preload-native\"", "\"My Shop\" -> \"maps\" [style=dashed");
    }

    @Test
    void graphTakesTheHostForNoMissingMod() {
        home.declare("lost", "\"dependencies\": [\"app\", \"java\", \"friend\"]");
        String offline =
                builder().host("app", "1.0.0").offline(List.of("graph")).output();
        lamella = builder().host("app", "1.0.0").start();
        assertThat(run("graph")).isEqualTo(offline).isEqualTo("""
                native mods
                  lost [failed: missing-dependency]
                  `- friend [not installed]""");
    }

    @Test
    void aModsTextCannotForgeALineAnEscapeOrAGraphsSource() {
        home.declare("a", "\"description\": \"x\\nstate  \\u001b[31m\"")
                .declare("b", "\"type\": \"\\\"]; evil -> x [a=\\\"\\\\\"");
        start();
        assertThat(run("show a")).contains("x\\nstate  \\u001b[31m");
        assertThat(run("graph --format dot")).contains("label=\"\\\"]; evil -> x [a=\\\"\\\\\";");
    }

    @Test
    void showTellsWhatAModIsHasAndDoes() {
        home.add(
                mod("base")
                        .with("author", "Zoë")
                        .libs(home.jar("tool-1.0.jar", new TestJar()))
                        .command("work", "1")
                        .onEnable("mod.own(() -> {});"),
                mod("app").needs("base@^1.0.0"));
        home.declare("idle", "\"passive\": true, \"dependencies\": [\"base\"]");
        start();
        assertThat(run("show base"))
                .containsSubsequence(
                        "base 1.0.0",
                        "enabled",
                        "Zoë",
                        "needed by",
                        "app",
                        "idle (unloaded)",
                        "m.base",
                        "m.base.api",
                        "tool-1.0.jar (module tool)",
                        "command work",
                        "owned resource",
                        "start time",
                        " ms");
        assertThat(run("show app")).contains("base ^1.0.0 (enabled)");
        assertThat(run("show idle")).contains("is passive, and no loaded mod uses it", "load idle");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            relaod a           | Did you mean "reload"?
            unload             | unload needs MOD. Usage: unload MOD [MORE...] [--cascade]
            show My Shop       | in quotes
            unload a --cascde  | Did you mean "--cascade"?
            unload "a          | closing "
            graph --format     | needs a value
            graph --format png | one of tree, dot
            list all           | too many words
            help lst           | Did you mean "list"?
            """)
    void aWrongCommandSaysWhatIsRight(String line, String advice) {
        start();
        refused(line, BAD_COMMAND).mentioning(advice);
    }

    @Test
    void helpAndCompletionKnowTheModsCommandsAndNames() {
        declareGraph();
        start();
        lamella.commands().register("hello", "Says hello", args -> "");
        assertThat(run("help")).contains("disable MOD [MORE...] [--cascade] [--keep]", "Says hello");
        assertThat(lamella.complete(List.of(), "")).contains("hello", "reload");
        assertThat(lamella.complete(List.of("load"), "")).containsExactly("lost");
        assertThat(lamella.complete(List.of("load"), "-")).containsExactly("--force");
        assertThat(lamella.complete(List.of("reactivate", "maps"), "")).containsExactly("--cascade");
        assertThat(run(" \t")).isEmpty();
        refused("list" + " ".repeat(70_000), BAD_COMMAND).mentioning("65536");
    }
}
