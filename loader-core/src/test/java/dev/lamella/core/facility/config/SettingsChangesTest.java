package dev.lamella.core.facility.config;

import static dev.lamella.testkit.TestMod.mod;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Problem.Code;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SettingsChangesTest extends InAHome {
    private static final String FILE = "mods/a/config/config.json";

    @BeforeEach
    void addAMod() {
        home.add(
                mod("a").members("""
                        record Limits(@Live int min, int max) { Limits { if (min > max) throw new IllegalArgumentException("min is over max"); } }
                        record Settings(@Live String motd, String region, Limits limits, @Live Map<String, String> roles,
                                @Live @Union Map<String, Limits> arenas, @Live Map<String, String> tokens, List<String> hosts) {}
                        """)
                        .onEnable("""
                        var config = mod.config(new Settings("Hi ${player}, ${env:X}", "south", new Limits(1, 9), Map.of("alice", "admin"),
                                Map.of("main", new Limits(2, 4)), Map.of(), List.of()));
                        config.onChange(settings -> trace("changed:" + settings.motd()));""")
                        .command(
                                "get",
                                "{ var part = Settings.class.getDeclaredMethod(args.get(0)); return part.invoke(config.get()); }"));
    }

    private void startWith(String json) {
        home.write(FILE, json);
        start();
    }

    private String file() {
        return new String(TestFiles.read(home.file(FILE)), UTF_8);
    }

    @Test
    void aMapInTheFileReplacesItsDefaultUnlessItIsAUnion() {
        startWith("{\"roles\": {\"bob\": \"admin\"}, \"arenas\": {\"side\": {\"min\": 0, \"max\": 1}}}");

        assertThat(run("get roles")).isEqualTo("{bob=admin}");
        assertThat(run("get arenas")).isEqualTo("{side=Limits[min=0, max=1], main=Limits[min=2, max=4]}");
    }

    @Test
    void theWrittenDefaultsReadBackAsTheyWere() {
        start();
        restart();

        assertThat(run("get motd")).isEqualTo("Hi ${player}, ${env:X}");
    }

    @Test
    void configReachesIntoMaps() {
        startWith("{}");

        run("config a roles.bob.smith mod");
        run("config a arenas.main.max 7");
        assertThat(run("get roles")).isEqualTo("{alice=admin, bob.smith=mod}");
        assertThat(run("get arenas")).isEqualTo("{main=Limits[min=2, max=7]}");
        refused("config a roles.alcie --unset", Code.REFUSED).mentioning("there is no entry");
        refused("config a arenas.new.max 7", Code.REFUSED).mentioning("is missing");
        assertThat(run("config a roles.alice --unset")).startsWith("roles.alice is not set");
        assertThat(run("get roles")).isEqualTo("{bob.smith=mod}");
        assertThat(lamella.complete(List.of("config", "a"), "ro")).containsExactly("roles.bob.smith");
    }

    @Test
    void aValueIsTakenAsItIsTyped() {
        startWith("{}");

        run("config a roles {\"a b\": \"5\",  \"c\": \"\\\"d\\\"\"} --save");
        run("config a motd Type \"/help\" for  rock 'n' roll");

        assertThat(run("get roles")).isEqualTo("{a b=5, c=\"d\"}");
        assertThat(run("get motd")).isEqualTo("Type \"/help\" for  rock 'n' roll");
        refused("config a arenas.main --unset", Code.REFUSED).mentioning("@Union");
    }

    @Test
    void configSaysWhereEachValueComesFrom() {
        startWith("{\"Region\": \"north\", \"limits\": {\"min\": 2}}");
        run("config a roles.bob mod");

        assertThat(run("config a").replaceAll(" +", " ").lines())
                .contains(
                        "region file \"north\"",
                        "limits.min file 2",
                        "limits.max default 9",
                        "roles.alice default \"admin\"",
                        "roles.bob console \"mod\"",
                        "tokens default \"***\"");
    }

    @Test
    void reactivateTakesInAnEditOfAKeyThatWasChangedLive() {
        startWith("{\"motd\": \"one\"}");
        run("config a motd live");
        run("config a limits.min 3");

        home.write(FILE, "{\"motd\": \"edited\"}");
        run("reactivate a");

        assertThat(run("get motd")).isEqualTo("edited");
        assertThat(run("get limits")).isEqualTo("Limits[min=3, max=9]");
    }

    static Stream<List<String>> saves() {
        return Stream.of(
                List.of(
                        "\ufeff// mine\r\n{\r\n\t\"MOTD\" : \"x\" /* \"motd\": 1 */\r\n}",
                        "motd a \\ b",
                        "\ufeff// mine\r\n{\r\n\t\"MOTD\" : \"a \\\\ b\" /* \"motd\": 1 */\r\n}"),
                List.of(
                        "{\r\n\t\"motd\": \"x\" // note\r\n}\r\n",
                        "limits.min 3",
                        "{\r\n\t\"motd\": \"x\", // note\r\n\t\"limits\": {\"min\": 3}\r\n}\r\n"),
                List.of(
                        "{\"limits\": {\"max\": 5 /* c */}}",
                        "limits {\"min\":2,\"max\":6}",
                        "{\"limits\": {\"max\": 6, \"min\": 2 /* c */}}"),
                List.of("{\"limits\": null}", "limits.max 3", "{\"limits\": {\"max\": 3}}"),
                List.of("{}", "roles.bob mod", "{\"roles\": {\"alice\": \"admin\", \"bob\": \"mod\"}}"),
                List.of("{\n}", "roles.alice --unset", "{\n  \"roles\": {}\n}"),
                List.of(
                        "{\"roles\": {\n  \"a\": \"1\", // first\n  \"b\": \"2\"\n}}",
                        "roles.b --unset",
                        "{\"roles\": {\n  \"a\": \"1\" // first\n}}"),
                List.of(
                        "{\"roles\": {\n  \"a\": \"1\",\n  \"b\": \"2\"\n}}",
                        "roles.a --unset",
                        "{\"roles\": {\n  \"b\": \"2\"\n}}"));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("saves")
    void saveChangesOneValueAndLeavesEveryOtherByte(List<String> example) {
        startWith(example.get(0));

        run("config a " + example.get(1) + " --save");

        assertThat(file()).isEqualTo(example.get(2));
    }

    @Test
    void saveKeepsAnEditThatIsNotYetLoadedAndWritesNothingThatALoadWouldRefuse() {
        startWith("{}");
        home.write(FILE, "{\"limits\": {\"max\": 2}}");

        refused("config a limits.min 5 --save", Code.REFUSED).mentioning("after this change");
        assertThat(run("get limits")).isEqualTo("Limits[min=1, max=9]");
        assertThat(run("config a region north --save")).endsWith("It takes effect with: reload a");
        assertThat(run("get region")).isEqualTo("south");
        assertThat(file()).isEqualTo("{\"limits\": {\"max\": 2}, \"region\": \"north\"}");

        home.write(FILE, "{\"limits\": ");
        refused("config a motd x --save", Code.REFUSED).mentioning("ends too early");
        assertThat(file()).isEqualTo("{\"limits\": ");
    }

    @Test
    void aPlaceholderIsFilledInAndNeverShown() {
        Path token = home.write("mods/a/config/token.txt", "\ufeffhunter2\r\n");
        home.write("mods/a/config/max", "42\n");
        startWith("""
                {"region": "${file:token.txt}", "limits": {"max": "${FILE:max}"}, "hosts": ["x${env:PATH}"],
                 "tokens": {"a": "${file:token.txt}"}, "motd": "$${env:PATH}"}""");

        assertThat(List.of(run("get region"), run("get limits"), run("get hosts"), run("get motd")))
                .containsExactly("hunter2", "Limits[min=1, max=42]", "[x" + System.getenv("PATH") + "]", "${env:PATH}");
        assertThat(run("config a") + run("config a limits") + run("config a hosts") + run("config a tokens.a"))
                .contains("${file:token.txt}", "${FILE:max}", "x${env:PATH}")
                .doesNotContain("hunter2", "42", System.getenv("PATH"));
        assertThat(lamella.withoutSecrets("a", "is hunter2")).isEqualTo("is ***");

        TestFiles.write(token, "changed");
        run("config a motd hi");
        assertThat(run("get region")).isEqualTo("hunter2");
        refused("config a motd ${env:PATH}", Code.REFUSED).mentioning("a placeholder can stand only");
        refused("config a roles {\"x\":\"${file:token.txt}\"} --save", Code.REFUSED)
                .mentioning("a placeholder can stand only");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"region": "${env:LAMELLA_UNSET}"}    | "region" needs the environment variable "LAMELLA_UNSET", which is not set.
            {"region": "${file:none}"}            | none, which does not exist.
            {"region": "${env:PATH"}              | no closing }
            {"limits": {"min": "${env:PATH}"}}    | which the value of "${env:PATH}" is not.
            """)
    void aPlaceholderWithoutAFittingValueIsAnError(String json, String message) {
        startWith(json);

        assertThat(lamella.mods().statuses().get(0).problem().orElseThrow().message())
                .contains(message)
                .doesNotContain(System.getenv("PATH"));
    }

    @Test
    void theKeyOfASecretMapIsNotRepeated() {
        startWith("{}");

        assertThat(run("config a tokens.hunter2 ada"))
                .isEqualTo("tokens.*** is \"***\" until a itself is loaded anew.");
        assertThat(lamella.withoutSecrets("lamella:config a tokens.hunter2 ada"))
                .isEqualTo("lamella:config a tokens.*** ***");
    }

    @Test
    void aWatcherTakesInLiveKeysAndSaysWhatWaitsForAReload() {
        home.write(FILE, "{\"motd\": \"one\"}");
        lamella = builder().watch().start();
        run("config a motd live");
        home.trace();

        home.write(FILE, "{\"motd\": \"two\", \"limits\": {\"min\": 3, \"max\": 20}}");
        awaitTraced("changed:two");
        awaitLogged("The edit of limits.max takes effect with: reload a");
        assertThat(run("get limits")).isEqualTo("Limits[min=3, max=9]");

        home.write(FILE, "{\"motd\": 3}");
        awaitLogged("\"motd\" must be text", "stay as they were");
        home.write(FILE, "{\"mtod\": \"three\"}");
        awaitLogged("Did you mean \"motd\"?", "stay as they were");
        assertThat(run("get motd")).isEqualTo("two");
        assertThat(home.trace()).containsExactly("changed:two");
    }
}
