package dev.lamella.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.ManualPage;
import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Follows the page to the letter, as a user who has only the zip. */
class FirstModPageIT extends WithTheZip {
    private static final String PROMPT = "lamella> ";

    private final ManualPage page = ManualPage.named("first-mod.md");

    @Test
    void fromNothingToARunningModThatIsEditedAndHandedOut() throws IOException {
        Running running = startWith(page.blocks("sh").get(0));
        converse(running, page.blocks("console").get(0));
        assertThat(Files.readAllLines(work.resolve("hello/pom.xml"))).hasSizeLessThanOrEqualTo(70);
        Path save = TestFiles.write(work.resolve("hello/run/mods/hello/data/save"), "kept");

        edit(
                "hello/pom.xml",
                "<dependencies>",
                "<dependencies>" + page.blocks("xml").get(0));
        Files.writeString(
                work.resolve("hello/src/main/java/com/example/hellomod/HelloMod.java"),
                page.blocks("java").get(0));
        Files.writeString(
                work.resolve("hello/src/main/java/module-info.java"),
                page.blocks("java").get(1));
        shell("mvn -f hello compile").finish().succeeded();

        Running.eventually(() -> assertThat(running.ok("help")).contains("hello-settings"));
        converse(running, page.blocks("console").get(1));
        running.stop();
        assertThat(save).hasContent("kept");

        assertThat(shell(page.blocks("sh").get(1)).finish().succeeded().out())
                .contains("Tests run: 1, Failures: 0, Errors: 0", "1 mod would load; no problems");
        assertThat(work.resolve("server/mods/hello/lib").toFile().list())
                .contains("gson-2.15.0.jar")
                .noneMatch(jar -> jar.matches("(loader|slf4j|junit).*"));
    }

    @Test
    void aScriptRunsAndFollowsItsEdits() throws IOException {
        Running running = startWith(page.blocks("sh").get(2));
        converse(running, page.blocks("console").get(2));

        assertThat(work.resolve("howdy/jsconfig.json")).content().contains("lamella.d.ts");
        assertThat(work.resolve("howdy/lamella.d.ts")).content().contains("declare const mod");
        assertThat(shell("lamella check --home howdy").finish().out())
                .contains("Scripts were not compiled", "2 mods would load; 1 warning.");

        Path script = work.resolve("howdy/mods/howdy/main.js");
        Files.writeString(script, Files.readString(script).replace("Hello", "Howdy"));

        Running.eventually(
                () -> assertThat(running.ask("howdy-greet you").toString()).contains("Howdy, you"));
        running.stop();
    }

    @Test
    void aNewGameRunsAndKeepsItsEntitiesWhenItsRulesChange() throws IOException {
        ManualPage games = ManualPage.named("game-engine.md");
        Running running = startWith(games.blocks("sh").get(0));
        converse(running, games.blocks("console").get(0));

        assertThat(work.resolve("farm/rules/run/mods/game-engine/config/config.json"))
                .content()
                .containsPattern("\"secret\": \"\\p{XDigit}{32}\"")
                .containsPattern("\"serverSecret\": \"\\p{XDigit}{32}\"");

        edit("farm/rules/src/main/java/com/example/farmmod/rules/Growth.java", "Lists the crops", "Lists what grows");
        assertThat(shell("mvn -f farm package").finish().succeeded().out())
                .contains("Tests run: 1, Failures: 0, Errors: 0");

        Running.eventually(() -> assertThat(running.ok("help")).contains("Lists what grows"));
        assertThat(running.ok("crops")).startsWith("wheat ");
        running.stop();
        assertThat(work.resolve("farm/rules/target/farm-rules-0.1.0.zip")).exists();
    }

    @Test
    void aSpringModIsTestedCheckedAndEditedInItsApplication() throws IOException {
        ManualPage features = ManualPage.named("spring-features.md");
        List<String> commands = features.blocks("sh").get(0).lines().toList();
        String sources = "vets/mod/src/%s/java/com/example/vetsmod/";
        shell(commands.get(0)).finish().succeeded();
        Files.writeString(
                work.resolve("vets/mod/src/main/mod/manifest.json"),
                features.blocks("json").get(0));
        Files.writeString(
                work.resolve(sources.formatted("test") + "VetsTest.java"),
                features.blocks("java").get(0));
        assertThat(shell(commands.get(1)).finish().succeeded().out())
                .contains("Tests run: 2, Failures: 0, Errors: 0", "vets-0.1.0.zip");

        shell("exec " + features.blocks("sh").get(1).strip() + " -Dlamella.args=--server.port=0 > run.log")
                .start();
        Pattern port = Pattern.compile("(?s).*started on port (\\d+).*");
        Path log = work.resolve("run.log");
        Running.eventually(() -> assertThat(log).content().matches(port));
        URL page = URI.create("http://127.0.0.1:"
                        + port.matcher(Files.readString(log)).replaceAll("$1") + "/vets/Ada")
                .toURL();
        assertThat(page.openStream()).hasContent("Hello, Ada");
        String greetings = sources.formatted("main") + "greetings/Greetings.java";
        edit(greetings, "\"Hello, \"", "\"Howdy, \"");
        shell("mvn -f vets compile").finish().succeeded();
        Running.eventually(() -> assertThat(page.openStream()).hasContent("Howdy, Ada"));

        edit(greetings, "\"Howdy, \"", "new com.example.vetsmod.Application().toString()");
        assertThat(shell("mvn -f vets package -DskipTests").finish().out())
                .contains("The mod would not load", "com.example.vetsmod.Application", "lamella.share");
    }

    @Test
    void neverWritesOverWhatIsThere() {
        Path mine = TestFiles.write(work.resolve("hello/pom.xml"), "mine");

        Running.Ended ended = shell("lamella new hello").finish();

        assertThat(ended.status()).isEqualTo(2);
        assertThat(mine).hasContent("mine");
    }

    /** Runs the commands, the last of which opens a console. */
    private Running startWith(String commands) {
        List<String> lines = commands.lines().toList();
        lines.subList(0, lines.size() - 1).forEach(line -> shell(line).finish().succeeded());
        return shell(lines.get(lines.size() - 1) + " --json").ready();
    }

    private static void converse(Running running, String dialogue) {
        Arrays.stream(dialogue.split(PROMPT, -1)).skip(1).forEach(exchange -> {
            String[] commandAndAnswer = exchange.split("\n", 2);
            assertThat(running.ok(commandAndAnswer[0])).contains(commandAndAnswer[1].strip());
        });
    }
}
