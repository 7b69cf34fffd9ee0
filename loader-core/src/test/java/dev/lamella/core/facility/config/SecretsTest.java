package dev.lamella.core.facility.config;

import static dev.lamella.api.Problem.Code.CALLBACK_FAILED;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.InAHome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SecretsTest extends InAHome {
    private static final String FILE = "mods/a/config/config.json";
    private static final String SECRET = "hunter2";

    @BeforeEach
    void addMod() {
        home.add(mod("a").members("""
                record Db(String url, String password) {
                    Db { if (password.endsWith("!")) throw new IllegalArgumentException(password + " is too loud"); }
                }
                record Settings(@Live String apiKey, @Live @Secret int pin, @Live Db db, @Live Map<String, String> headers,
                        Map<String, Integer> tokens, @Live String motd) {}""").onEnable("""
                var config = mod.config(new Settings("", 0, new Db("jdbc:x", ""), Map.of(), Map.of(), "hi"));
                command(mod, "key", args -> config.get().apiKey());
                if (config.get().motd().equals("fail")) throw new IllegalStateException("Cannot log in with " + config.get());"""));
    }

    private void assertHidden(String line) {
        assertThat(lamella.console(line) + " " + lamella.withoutSecrets(line) + " " + log)
                .as(line)
                .doesNotContain(SECRET, "8675309");
    }

    @Test
    void aGeneratedFileThatHasOneIsItsOwnersAlone() throws IOException {
        home.add(mod("plain").members("record Settings(String motd) {}").onEnable("mod.config(new Settings(\"\"));"));
        Path usual = home.write("usual.txt", "");
        start();
        assertThat(Files.getPosixFilePermissions(home.file(FILE)))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThat(Files.getPosixFilePermissions(home.file("mods/plain/config/config.json")))
                .isEqualTo(Files.getPosixFilePermissions(usual));
    }

    @Test
    void theModGetsItsSecretsAndTheConsoleShowsAllElse() {
        home.write(FILE, """
                {"apiKey": "hunter2", "pin": 8675309, "db": {"password": "hunter2"}, "tokens": {"hunter2": 1},
                 "headers": {"X-Api-Key": "hunter2", "Accept": "text"}}""");
        start();
        assertThat(run("key")).isEqualTo(SECRET);
        assertThat(run("config a")).containsPattern("pin +file +\"\\*{3}\"").contains("\"jdbc:x\"", "\"text\"");
        Stream.of("", "APIKEY", "pin", "db", "db.password", "headers", "tokens").forEach(key -> {
            assertThat(run("config a " + key)).contains("***");
            assertHidden("config a " + key);
        });
    }

    @Test
    void noWayOfTypingOneEchoesIt() {
        start();
        Stream.of(
                        "config a apiKey hunter2",
                        "config a pin hunter2",
                        "config a pin 8675309.5",
                        "config a db.password hunter2!",
                        "config a db {\"password\": \"hunter2\"}",
                        "config a db {password: hunter2}",
                        "config a headers {\"token\": \"hunter2\"}",
                        "config a pim 8675309",
                        "config a pin=8675309",
                        "config a \"pin 8675309\"",
                        "config b pin 8675309",
                        "config apiKey hunter2",
                        "confg a pin 8675309",
                        "config a apiKey \"hunter2")
                .forEach(this::assertHidden);
        assertThat(run("key")).isEqualTo(SECRET);
        assertThat(lamella.withoutSecrets("config a apiKey hunter2")).isEqualTo("config a apiKey ***");
        assertThat(lamella.withoutSecrets("config a motd Back soon")).isEqualTo("config a motd Back soon");
    }

    @Test
    void itStaysHiddenWhenAnExceptionPassesThroughAnotherMod() {
        home.add(
                mod("db")
                        .members("record Settings(String password, int pinToken) {}")
                        .onEnable("""
                var config = mod.config(new Settings("hunter2", 4711));
                mod.services().provide(Runnable.class, () -> { throw new IllegalStateException("No login with " + config.get()); });"""),
                mod("user")
                        .onEnable(
                                "mod.commands().register(\"go\", \"Goes\", args -> { mod.services().find(Runnable.class).get().run(); return \"\"; });"));
        start();
        refused("go", CALLBACK_FAILED).mentioning("password=***, pinToken=***");
        assertThat(log)
                .anyMatch(line -> line.contains("No login"))
                .noneMatch(line -> line.matches("(?s).*(hunter2|=4711).*"));
        assertThat(lamella.withoutSecrets("db", "hunter2 and 4711")).isEqualTo("*** and ***");
        run("unload db");
        assertThat(lamella.withoutSecrets("user", "hunter2 and 4711")).isEqualTo("*** and 4711");
    }

    @Test
    void noMistakeInTheFileOrFailureOfTheModTellsIt() {
        start();
        Stream.of(
                        "{'apiKey': 8675309}",
                        "{'pin': 'hunter2'}",
                        "{'db': {'password': 'hunter2!'}}",
                        "{'tokens': {'hunter2': 'one'}}",
                        "{'tokens': {'hunter2': 1, 'hunter2': 2}}",
                        "{'headers': {'secret': 8675309}}",
                        "{'apiKey': hunter2}",
                        "{'db': 'ada:hunter2@host'}",
                        "{'password: hunter2': 1, 'motd': 'fail'}",
                        "{'apiKey': 'hunter2', 'pin': 8675309, 'motd': 'fail'}")
                .forEach(json -> {
                    run("unload a");
                    home.write(FILE, json.replace('\'', '"'));
                    refused("load a", CALLBACK_FAILED);
                    assertHidden("show a");
                });
        awaitLogged("Cannot log in with Settings[apiKey=***");
    }
}
