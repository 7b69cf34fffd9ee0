package dev.lamella.runtime;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.lamella.core.Lamella;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandLineIT extends WithProcesses {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run --frobnicate        | --frobnicate
            chek                    | Did you mean check?
            run --platform phone    | server, client, universal
            run --set novalue       | KEY=VALUE
            run --world ../outside  | ../outside
            check --home absent     | absent
            install                 | SOURCE
            send list               | No runtime is listening
            send                    | COMMAND
            send --hom h list       | Did you mean --home?
            send list --home        | --home
            new 9lives              | Start with a letter
            """)
    void aMistakeGetsOneMessageAndStatus2(String arguments, String message) {
        Running.Ended ended =
                bare((Object[]) arguments.split(" ")).in(home.dir()).finish();

        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.out()).isEmpty();
        assertThat(ended.err()).contains(message).doesNotContain("\tat ");
    }

    @Test
    void aBadSettingsFileGetsStatus2() {
        home.write("lamella.json", "{\"platform\": 7}");

        Running.Ended ended = run().finish();

        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err())
                .contains("lamella.json: \"platform\" must be one of")
                .doesNotContain("\tat ");
    }

    @Test
    void tellsItsVersion() {
        assertThat(bare("--version").finish().succeeded().out()).isEqualTo("Lamella " + Lamella.version() + "\n");
    }

    @Test
    void checkReportsEveryProblemAndWritesNothing() throws IOException {
        home.declare("fine", "\"autor\": \"x\"").declare("needy", "\"dependencies\": [\"absent\"]");
        List<Path> before = everythingInTheHome();

        Running.Ended plain = lamella("check").finish();
        Running.Ended json = lamella("check", "--json").finish();

        assertThat(List.of(plain.status(), json.status())).containsOnly(1);
        assertThat(plain.out())
                .contains(
                        "Load order: fine", "warning: ", "error[missing-dependency]: ", "1 mod would load; 1 problem.");
        JsonObject report = JsonParser.parseString(json.out()).getAsJsonObject();
        assertThat(report.get("order").toString()).isEqualTo("[\"fine\"]");
        assertThat(report.get("problems").toString()).startsWith("[{\"mod\":\"needy\",\"code\":\"missing-dependency\"");
        assertThat(everythingInTheHome()).isEqualTo(before);
    }

    @Test
    void checkShowsAnEscapeAsText() {
        home.declare("sly", "\"dependencies\": [\"a\\u001b[2J\"]").declare("odd", "\"b\\u009b\": 1");

        assertThat(lamella("check").finish().out())
                .contains("sly", "a\\u001b[2J", "b\\u009b")
                .doesNotContain("\u001b", "\u009b");
    }

    @Test
    void installsGraphsAndRemovesWithNoModRunning() {
        home.add(mod("economy"));
        Path shop = home.build(mod("shop").needs("economy"));

        lamella("install", work.relativize(shop)).finish().succeeded();
        Path save = home.write("mods/economy/data/save", "kept");
        assertThat(lamella("graph", "--format", "dot").finish().succeeded().out())
                .contains("digraph", "\"shop\" -> \"economy\"");
        Running.Ended refused = lamella("remove", "economy").finish();
        lamella("remove", "economy", "--cascade").finish().succeeded();

        assertThat(refused.status()).isEqualTo(1);
        assertThat(refused.err()).contains("economy is needed by shop.");
        assertThat(home.file("mods/economy/manifest.json")).doesNotExist();
        assertThat(save).hasContent("kept");
        assertThat(home.wholeTrace()).isEmpty();
    }

    @Test
    void passesItsOptionsToTheMods() {
        home.add(mod("a").command(
                        "facts",
                        "List.of(mod.runtime().platform(), mod.runtime().world().get(),"
                                + " new TreeMap<>(mod.runtime().options()))"));

        Running running = run().with("--platform", "CLIENT", "--world", "w", "--set", "a=1=2", "--set", "b=")
                .ready();

        assertThat(running.ok("facts")).isEqualTo("[CLIENT, Local[name=w], {a=1=2, b=}]");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aModAndAWorldInChineseWorkAndAnAsciiLocaleIsNamedAsTheCause() {
        String manifest = "{\"name\": \"商店\", \"entry\": \"mod.jar\"}";
        home.add(mod("a").command("where", "mod.worldDataDir().get()")).declareVerbatim("shop", manifest);
        // The shell names the folder, so that this test's own locale does not matter.
        program("sh", "-c", "mv shop \"$(printf '\\345\\225\\206\\345\\272\\227')\"")
                .in(home.file("mods"))
                .finish();

        Running running = run().ready();
        running.ok("world 主世界");
        assertThat(running.ok("where")).endsWith("worlds/主世界/ll_data/a");
        assertThat(running.ok("show 商店")).startsWith("商店\n").containsPattern("state +enabled");
        running.stop();

        assertThat(lamella("check").env("LC_ALL", "C").finish().toString())
                .contains("bad-manifest", "locale", "LC_ALL=C.UTF-8");
    }

    @Test
    void worksInATurkishLocale() {
        home.add(mod("INDIGO").with("PLATFORM", "CLIENT").command("ping", "\"pong\""));
        home.declare("needy", "\"dependencies\": [\"absent\"]");

        Running running = run().with("--platform=client")
                .jvm("-Duser.language=tr")
                .jvm("-Duser.country=TR")
                .ready();

        assertThat(running.ok("PING")).isEqualTo("pong");
        assertThat(running.ok("log INDIGO INFO")).isEqualTo("INDIGO logs at info");
        assertThat(running.ask("LIST").toString()).contains("\"failed\"", "\"missing-dependency\"");
    }

    @Test
    void namesTheLocaleWhenItCannotSpellTheHome() {
        Running.Ended ended = bare("check", "--home")
                .through("exec \"$@\" \"$(printf '\\346\\234\\215')\"")
                .env("LC_ALL", "C")
                .finish();

        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.err()).contains("LC_ALL").doesNotContain("\tat ");
    }

    private List<Path> everythingInTheHome() throws IOException {
        try (Stream<Path> paths = Files.walk(home.dir())) {
            return paths.sorted().toList();
        }
    }
}
