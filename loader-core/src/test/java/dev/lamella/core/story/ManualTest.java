package dev.lamella.core.story;

import static dev.lamella.testkit.ManualPage.compiled;
import static dev.lamella.testkit.TestMod.mod;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.ModEntry;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.api.Version;
import dev.lamella.api.VersionRange;
import dev.lamella.core.CheckReport;
import dev.lamella.core.Lamella;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.ManualPage;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.io.File;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.slf4j.Logger;

/** Runs the examples of the pages on the core. */
class ManualTest extends InAHome {
    static Stream<String> apiExamples() {
        return Stream.of("api.md", "commands.md", "settings.md", "overlap.md", "safe-updates.md")
                .flatMap(page -> Stream.of(ManualPage.named(page).text().split("(?m)^## ", -1)))
                .filter(section -> section.contains("```java"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("apiExamples")
    void anExampleOfTheApiGivesTheOutputShown(String text) {
        var section = new ManualPage(text);
        var jar = new TestJar()
                .source("example.Example", """
                        import dev.lamella.api.*; import java.time.*; import java.util.*; import java.util.concurrent.*;
                        import com.sun.net.httpserver.*; import java.net.*; import java.nio.channels.FileChannel;
                        import static java.nio.file.StandardOpenOption.*;
                        public final class Example implements ModEntry { %s }""".formatted(section.blocks("java").get(0)))
                .resource("META-INF/services/dev.lamella.api.ModEntry", "example.Example");
        section.blocks("json").forEach(json -> jar.resource("lang/en_US.json", json));
        start(jar, "example");
        section.blocks("console").forEach(this::replay);
        if (text.startsWith("Frameworks")) {
            home.add(
                    mod("game")
                            .plain()
                            .needs("example")
                            .against(home.file("mods/example.jar"))
                            .type(
                                    "Score",
                                    "@example.Example.Command class Score implements CommandHandler { public String run(List<String> args) { return \"3:1\"; } }"));
            run("load game");
            assertThat(run("score")).isEqualTo("3:1");
        }
    }

    private void start(TestJar jar, String name) {
        jar.resource("manifest.json", "{\"name\": \"" + name + "\", \"overlap\": true}")
                .writeTo(home.file("mods/" + name + ".jar"));
        start();
        assertThat(states()).isEqualTo(name + "=enabled");
    }

    private void replay(String session) {
        assertThat(session).startsWith("lamella> ");
        Stream.of(session.split("lamella> ", -1)).skip(1).forEach(exchange -> {
            String[] parts = exchange.split("\n", 2);
            Reply reply = lamella.console(parts[0]);
            String problems = reply.problems().stream()
                    .map(problem -> "error[" + problem.code() + "]: " + problem.message())
                    .collect(Collectors.joining("\n"));
            assertThat(reply.output() + problems).isEqualTo(parts[1].strip());
        });
    }

    @Test
    void theModOfTheReadmeGreets() {
        ManualPage page = ManualPage.named("../README.md");
        List<String> java = page.blocks("java");
        compiled(java.subList(0, 1)).source("module-info", java.get(1)).writeTo(home.file("mods/greeter/greeter.jar"));
        home.write("mods/greeter/manifest.json", page.blocks("json").get(0));
        start();
        replay(page.blocks("console").get(1));
    }

    @Test
    void anUpdateAndItsRollbackGiveTheRepliesShown() {
        home.add(mod("shop")).write("mods/shop/motd.txt", "mine");
        Path folder = home.build(mod("shop").version("2.0.0"));
        var zip = new TestJar().resource("motd.txt", "theirs");
        TestFiles.under(folder)
                .forEach(file -> zip.resource(folder.relativize(file).toString(), TestFiles.read(file)));
        start();
        replay(ManualPage.named("installing.md")
                .blocks("console")
                .get(0)
                .replace("shop-2.0.0.zip", home.jar("shop.zip", zip).toString()));
    }

    @Test
    void theModWithAPoolAndAHookIsCollected() {
        start(
                compiled(ManualPage.named("unloading.md").blocks("java"))
                        .resource("META-INF/services/dev.lamella.api.ModEntry", "com.example.poller.Poller"),
                "poller");
        awaitLogged("mod.poller Polling");
        WeakReference<ClassLoader> loader = loaderOf("poller");
        run("unload poller");
        awaitLogged("mod.poller Saved");
        awaitCollected(loader);
    }

    @Test
    void theHostCallsAndReloadsItsMod() {
        List<String> java = ManualPage.named("embedding.md").blocks("java");
        start(
                compiled(List.of(java.get(0), java.get(2)))
                        .source("example.Example", """
                                import dev.lamella.api.*; import java.util.*; import com.example.host.api.Greeter;
                                public final class Example implements ModEntry {
                                    public void onEnable(ModContext lamella) {
                                        lamella.commands().register("serve", "", args -> { %s });
                                        lamella.commands().register("update", "", args -> { %s });
                                    }
                                }""".formatted(java.get(4), java.get(3)))
                        .resource("META-INF/services/dev.lamella.api.ModEntry", "example.Example")
                        .resource("META-INF/services/com.example.host.api.Greeter", "com.example.polite.Polite"),
                "polite");
        assertThat(run("serve")).isEqualTo("Good day, Ada");
        assertThat(run("update")).isEqualTo("polite has changed");
    }

    @Test
    void theHostPrintsItsModsGreeting() throws Exception {
        ManualPage page = ManualPage.named("embedding.md");
        List<String> java = page.blocks("java");
        Path host =
                home.jar("host.jar", compiled(java.subList(0, 2)).against(List.of(TestJar.locationOf(Lamella.class))));
        compiled(java.subList(2, 3))
                .against(List.of(host))
                .resource("META-INF/services/com.example.host.api.Greeter", "com.example.polite.Polite")
                .resource("manifest.json", page.blocks("json").get(0))
                .writeTo(home.file("mods/polite.jar"));
        String classPath = Stream.concat(
                        Stream.of(host),
                        Stream.of(
                                        Lamella.class,
                                        ModEntry.class,
                                        Logger.class,
                                        com.google.gson.Gson.class,
                                        org.objectweb.asm.Type.class,
                                        io.github.classgraph.ClassGraph.class)
                                .map(TestJar::locationOf))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        classPath,
                        "com.example.host.Main",
                        home.dir().toString())
                .redirectErrorStream(true)
                .start();
        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .isEqualToNormalizingNewlines(page.blocks("text").get(0));
        assertThat(page.blocks("xml").get(0)).contains("<version>" + Lamella.version() + "</version>");
    }

    @Test
    void eachGuaranteeNamesATestThatExists() {
        Map<String, String> tests = Stream.of(
                        "loader-core",
                        "loader-runtime",
                        "testing/stress",
                        "testing/soak",
                        "engines/js-engine",
                        "engines/game-engine",
                        "engines/fleet",
                        "integrations/spring-boot-starter",
                        "integrations/pf4j",
                        "integrations/junit",
                        "integrations/repositories",
                        "sample-mods/sample-tests",
                        "sample-mods/orders/update-test")
                .flatMap(module -> TestFiles.under(Path.of("..", module, "src/test/java")).stream())
                .collect(Collectors.toMap(
                        file -> file.getFileName().toString(),
                        file -> new String(TestFiles.read(file), UTF_8),
                        String::concat));
        assertThat(Pattern.compile("`(\\w+(?:Test|IT))(?:\\.(\\w+))?`")
                        .matcher(ManualPage.named("guarantees.md").text())
                        .results())
                .isNotEmpty()
                .allSatisfy(test -> assertThat(tests.get(test.group(1) + ".java"))
                        .as(test.group())
                        .contains(test.group(2) == null ? "@" : " " + test.group(2) + "("));
    }

    @Test
    void theManifestAndTheRangesMeanWhatThePageSays() {
        ManualPage page = ManualPage.named("manifest.md");
        home.declare("economy", "\"version\": \"2.1\"")
                .write("mods/shop/manifest.json", page.blocks("json").get(0));
        new TestJar().writeTo(home.file("mods/shop/shop.jar"));
        assertThat(builder().check()).isEqualTo(new CheckReport(List.of("economy", "shop"), List.of(), List.of()));
        assertThat(Pattern.compile("(?m)^\\| `([^`]+)` \\| (\\d\\.[^|]+) \\| ([^|]+) \\|$")
                        .matcher(page.text())
                        .results())
                .hasSize(8)
                .allSatisfy(row -> {
                    VersionRange range = VersionRange.parse(row.group(1));
                    assertThat(row.group(2).split(", ", -1))
                            .allMatch(version -> range.contains(Version.parse(version)));
                    assertThat(row.group(3).split(", ", -1))
                            .noneMatch(version -> range.contains(Version.parse(version)));
                });
        assertThat(Code.values()).allMatch(code -> page.text().contains("`" + code + "`"));
    }
}
