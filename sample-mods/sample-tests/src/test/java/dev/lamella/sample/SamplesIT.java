package dev.lamella.sample;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Mod;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.ManualPage;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import dev.lamella.testkit.TestJar;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SamplesIT {
    private static final Path SAMPLES = Path.of(System.getProperty("sample.home"), "mods");

    private TestHome home;
    private Lamella lamella;

    @BeforeEach
    void makeHome(@TempDir Path work) {
        home = new TestHome(work);
    }

    @AfterEach
    void stop() {
        lamella.close();
    }

    @Test
    void theConsoleSessionOfTheReadmeGivesTheRepliesShown() {
        home.write("mods/shop/config/config.json", "{\"restockEvery\": \"PT1H\"}");
        with("storage", "economy", "shop", "welcome", "js-engine", "tips").andStart();
        String update = economyWithoutWithdraw().toString();
        String session = ManualPage.named("../README.md").blocks("console").get(0);
        assertThat(session).startsWith("lamella> ");
        Stream.of(session.split("lamella> ", -1)).skip(1).forEach(exchange -> {
            String[] parts = exchange.split("\n", 2);
            Reply reply = lamella.console(parts[0].replace("economy-1.1.0.zip", '"' + update + '"'));
            assertThat(shown(reply)).isEqualTo(parts[1].strip());
        });
        assertThat(ask("buy ada apple")).isEqualTo("ada bought apple for 3 coins.");
    }

    private Path economyWithoutWithdraw() {
        String module = "dev.lamella.sample.economy";
        Path jar = home.jar(
                "economy.jar",
                new TestJar()
                        .source("module-info", "module " + module + " { exports " + module + ".api; }")
                        .source(module + ".api.Bank", "public interface Bank { void deposit(String p, long c); }"));
        return home.jar(
                "economy-1.1.0.zip",
                new TestJar()
                        .resource("economy.jar", TestFiles.read(jar))
                        .resource(
                                "manifest.json",
                                "{\"name\": \"economy\", \"version\": \"1.1.0\", \"entry\": \"economy.jar\"}"));
    }

    private static String shown(Reply reply) {
        return reply.ok()
                ? reply.output()
                : reply.problems().stream()
                        .map(problem -> "error[" + problem.code() + "]: " + problem.message())
                        .collect(Collectors.joining("\n"));
    }

    @Test
    void theRecorderHearsTheFirstModLoadAndIsPinned() {
        with("recorder", "storage", "economy").andStart();
        assertThat(ask("recent")).containsSubsequence("storage loaded", "economy enabled", "start-up complete");
        assertThat(lamella.console("unload recorder").problems())
                .extracting(Problem::code)
                .containsExactly(Code.PINNED);
    }

    @Test
    void theLibraryLoadsOnlyForAModThatNeedsIt() {
        with("storage").andStart();
        assertThat(lamella.mods().all()).isEmpty();
        with("economy");
        ask("load economy");
        assertThat(lamella.mods().all()).extracting(Mod::name).containsExactly("storage", "economy");
    }

    @Test
    void theShopProtectsTheEconomyAndCoinsOutlastAReloadAndARestart() {
        with("storage", "economy", "shop").andStart();
        assertThat(ask("buy \"Zoë = 1\" sword")).isEqualTo("Zoë = 1 bought sword for 80 coins.");
        assertThat(refusal("unload economy")).contains("economy is in use by shop.");
        ask("reload economy");
        assertThat(refusal("buy \"Zoë = 1\" sword")).contains("can't afford sword");
        assertThat(ask("shop")).isEqualTo("apple: 3 coins, 5 left\nsword: 80 coins, 4 left");
        lamella.close();
        andStart();
        assertThat(ask("balance \"Zoë = 1\"")).isEqualTo("Zoë = 1 has 20 coins.");
    }

    @Test
    void theWelcomeUsesAnEconomyOnlyOnceItIsBoundToOne() {
        with("storage", "welcome").andStart();
        assertThat(ask("visit ada")).isEqualTo("Welcome, ada!");
        with("economy");
        ask("load economy");
        assertThat(ask("visit bob")).isEqualTo("Welcome, bob!");
        ask("reload welcome");
        assertThat(ask("visit cy")).isEqualTo("Welcome, cy! Here are 25 coins.");
        assertThat(ask("balance cy")).isEqualTo("cy has 125 coins.");
    }

    @Test
    void aPageIsAModLikeAnyOther() {
        with("page-type", "rules").andStart();
        assertThat(ask("rules")).startsWith("1. Be kind.");
        assertThat(refusal("unload page-type")).contains("page-type is in use by rules.");
        home.write("mods/rules/rules.txt", "\uFEFFone\r\ntwo\r\n");
        ask("reload rules");
        TestFiles.write(home.file("mods/rules/rules.txt"), "three".getBytes(StandardCharsets.UTF_16));
        assertThat(refusal("reload rules")).contains("rules.txt is not UTF-8");
        assertThat(ask("rules")).isEqualTo("one\ntwo");
    }

    @Test
    void theScriptUsesTheEconomy() {
        with("storage", "economy", "js-engine", "tips").andStart();
        assertThat(ask("tip ada bob 30")).isEqualTo("ada tipped bob 30 coins.");
        ask("tip ada ada 70");
        assertThat(refusal("tip ada bob 71")).contains("ada has only 70 coins.");
        assertThat(refusal("tip ada")).contains("Usage");
        assertThat(ask("balance bob")).isEqualTo("bob has 130 coins.");
    }

    /** Copies samples without the settings and data that a run of the demo has left in them. */
    private SamplesIT with(String... samples) {
        for (String sample : samples) {
            Path folder = SAMPLES.resolve(sample);
            TestFiles.under(folder).stream()
                    .filter(file ->
                            !file.startsWith(folder.resolve("config")) && !file.startsWith(folder.resolve("data")))
                    .forEach(file -> TestFiles.copy(file, home.file("mods").resolve(SAMPLES.relativize(file))));
        }
        return this;
    }

    private void andStart() {
        lamella = Lamella.at(home.dir()).locale("en_US").start();
    }

    private String ask(String line) {
        Reply reply = lamella.console(line);
        assertThat(reply.problems()).isEmpty();
        return reply.output();
    }

    private String refusal(String line) {
        Reply reply = lamella.console(line);
        assertThat(reply.problems()).isNotEmpty();
        return reply.problems().get(0).message();
    }
}
