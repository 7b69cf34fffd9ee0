package dev.lamella.core.facility.command;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Commands;
import dev.lamella.api.NamedArgument;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.api.Sender;
import dev.lamella.core.fixture.InAHome;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TypedCommandsTest extends InAHome {
    private static final String RECORDS = """
            enum Coin { GOLD, SILVER }
            record Pay(String player, int amount, Optional<Coin> coin, boolean dryRun) {
                Pay { if (amount == 13) throw new IllegalArgumentException("13 is unlucky"); }
            }
            record Tell(@NamedArgument Optional<Duration> after, boolean loud, String to, List<String> words) {}
            record Say(@RestOfLine String text, boolean loud) {}
            record Login(String user, int password) { Login { if (password == 1234) throw new IllegalArgumentException(password + " is weak"); } }
            """;

    @BeforeEach
    void startABank() {
        home.add(mod("bank").members(RECORDS).onEnable("""
                mod.commands().register("bank pay", "Pays", Pay.class, (sender, pay) -> sender.name() + " " + pay)
                        .suggest("player", sender -> List.of("Ada L", "Bob", sender.name()));
                mod.commands().register("bank tell", "Tells", Tell.class, (sender, tell) -> "" + tell)
                        .suggest("to", sender -> { throw new IllegalStateException("boom"); });
                mod.commands().register("bank login", "Logs in", Login.class, (sender, login) -> { throw new IllegalStateException("not " + login.password()); });
                mod.commands().register("say", "Says", Say.class, (sender, say) -> say.text());
                """));
        start();
    }

    private record Player(String name, Set<String> permissions) implements Sender {
        Player(String... permissions) {
            this("Eve", Set.of(permissions));
        }

        @Override
        public boolean may(String permission) {
            return permissions.contains(permission);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bank pay "Ada L" 5 gold --dry-run  | console Pay[player=Ada L, amount=5, coin=Optional[GOLD], dryRun=true]
            BANK Pay --DRY-RUN Ada -5          | console Pay[player=Ada, amount=-5, coin=Optional.empty, dryRun=true]
            bank:bank pay -- --dry-run 1       | console Pay[player=--dry-run, amount=1, coin=Optional.empty, dryRun=false]
            say --loud  Rock 'n'  "roll" --loud x | Rock 'n'  "roll" --loud x
            say use --quiet -- or --loud       | use --quiet -- or --loud
            say "a  b"                         | a  b
            bank tell Ada --after="PT3S"       | Tell[after=Optional[PT3S], loud=false, to=Ada, words=[]]
            bank tell Ada                      | Tell[after=Optional.empty, loud=false, to=Ada, words=[]]
            bank tell Ada a -- b --after PT1S  | Tell[after=Optional[PT1S], loud=false, to=Ada, words=[a, --, b]]
            bank tell --after=PT2S Ada -- --loud | Tell[after=Optional[PT2S], loud=false, to=Ada, words=[--loud]]
            """)
    void theWordsBecomeTheRecord(String line, String output) {
        assertThat(run(line)).isEqualTo(output);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bank pay Ada five         | needs a whole number from -2147483648 to 2147483647 for AMOUNT, but got "five".
            bank pay Ada 2.5          | but got "2.5".
            bank pay Ada 5 glod       | needs one of gold, silver for COIN, but got "glod". Did you mean "gold"?
            bank pay Ada              | needs AMOUNT, a whole number
            bank pay Ada 5 gold more  | got too many words, from "more" on.
            bank pay Ada 5 --dryrun   | has no option "--dryrun". Did you mean "--dry-run"?
            bank pay Ada 5 --dry-run=no | takes no value for --dry-run.
            bank pay Ada 13           | does not accept that: 13 is unlucky.
            bank                      | bank needs one of login, pay, tell.
            bank pya                  | but got "pya". Did you mean "pay"?
            """)
    void aWrongArgumentGetsTheWordWhatWasExpectedAndTheUsage(String line, String message) {
        assertThat(message(lamella.console(line), Code.BAD_COMMAND))
                .contains(message, "bank pay PLAYER AMOUNT [COIN] [--dry-run]");
    }

    private static String message(Reply reply, Code code) {
        assertThat(reply.problems()).extracting(Problem::code).containsExactly(code);
        return reply.problems().get(0).message();
    }

    @Test
    void helpFollowsFromTheRecord() {
        assertThat(run("help bank").lines()).hasSize(3);
        assertThat(run("help bank tell"))
                .contains("bank tell [--after AFTER] [--loud] TO [WORDS...]  Tells (bank)", "a duration such as");
    }

    @Test
    void aSecretArgumentIsNeverRepeated() {
        for (String line : List.of(
                "bank login ada hunter2",
                "bank login ada 1234",
                "bank login ada 1 hunter2",
                "bank:bank login ada hunter2")) {
            assertThat(message(lamella.console(line), Code.BAD_COMMAND) + lamella.withoutSecrets(line))
                    .doesNotContain("hunter2", "1234");
        }
        assertThat(lamella.withoutSecrets("bank logn ada hunter2")).isEqualTo("bank ***");
        assertThat(message(lamella.console("bank login ada 987654"), Code.CALLBACK_FAILED) + log)
                .contains("not ***")
                .doesNotContain("987654");
        assertThat(lamella.withoutSecrets("bank", "987654")).isEqualTo("987654");
        assertThat(lamella.withoutSecrets("bank pay Ada 5")).isEqualTo("bank pay Ada 5");
        run("disable bank");
        assertThat(Stream.of("bank", "/bank", "bnak", "bank:bank")
                        .map(word -> lamella.withoutSecrets(word + " login ada 987654")))
                .allMatch(echo -> echo.endsWith(" ***") && !echo.contains("987654"));
    }

    @Test
    void aSenderWithoutThePermissionLearnsOnlyThat() {
        Commands commands = lamella.commands();
        var eve = new Player("bank.bank.tell", "lamella.help");

        for (String line : List.of("bank pay", "bank pay Ada 5", "bank:bank pay Ada five")) {
            assertThat(message(commands.execute(eve, line), Code.FORBIDDEN))
                    .isEqualTo("Eve does not have the permission bank.bank.pay.");
        }
        assertThat(message(commands.execute(eve, "lamella:unload bank"), Code.FORBIDDEN))
                .contains("lamella.unload");
        for (String line : List.of("bank", "bank pa", "bank tell", "help bank pa", "unlod")) {
            assertThat(message(commands.execute(eve, line), Code.BAD_COMMAND)).doesNotContain("pay", "login", "unload");
        }
        assertThat(commands.execute(eve, "help").output().lines()).hasSize(2);
        assertThat(commands.complete(eve, "")).containsExactly("bank", "help");
        assertThat(commands.complete(eve, "bank ")).containsExactly("tell");
        assertThat(commands.complete(eve, "bank pay ")).isEmpty();
        assertThat(commands.execute(eve, "bank tell Ada").ok()).isTrue();
    }

    @Test
    void theLogNamesTheSenderOfAnOperation() {
        assertThat(lamella.commands()
                        .execute(new Player("lamella.reload"), "reload bank")
                        .ok())
                .isTrue();

        awaitLogged("reload bank", "\"Eve\" through the host");
    }

    @Test
    void aSenderThatThrowsRunsNothing() {
        assertThat(lamella.commands()
                        .execute(new Player("Eve", null), "unload bank")
                        .ok())
                .isFalse();
        assertThat(states()).isEqualTo("bank=enabled");
    }

    @Test
    void completesNamesValuesAndOptions() {
        var eve = new Player("bank.bank.pay", "bank.bank.tell", "lamella.install");
        Commands commands = lamella.commands();

        assertThat(commands.complete(eve, "bank p")).containsExactly("pay");
        assertThat(commands.complete(eve, "bank:")).containsExactly("bank:bank");
        assertThat(commands.complete(eve, "bank pay ")).containsExactly("\"Ada L\"", "Bob", "Eve");
        assertThat(commands.complete(eve, "bank pay \"ada ")).containsExactly("\"Ada L\"");
        assertThat(commands.complete(eve, "bank pay Bob 5 ")).containsExactly("--dry-run", "gold", "silver");
        assertThat(commands.complete(eve, "bank tell --loud Ada -")).containsExactly("--after");
        assertThat(commands.complete(eve, "bank tell ")).isEmpty();
        awaitLogged("A suggestion for the command bank tell failed: boom");
        assertThat(commands.complete(eve, "install " + work + "/")).isEmpty();
        assertThat(lamella.complete(List.of("install"), work + "/my")).containsExactly(work + "/my home/");
    }

    private record Late(Optional<String> first, String second) {}

    private record Nested(Map<String, String> map) {}

    private record Misnamed(@NamedArgument int count) {}

    @Test
    void aRecordThatNoLineCouldFillIsRefusedAtOnce() {
        Map.of(Late.class, "Late.second", Nested.class, "Nested.map", Misnamed.class, "must be an Optional")
                .forEach((type, message) -> assertThatThrownBy(
                                () -> lamella.commands().register("x", "", type, (sender, args) -> ""))
                        .isInstanceOf(IllegalArgumentException.class)
                        .hasMessageContaining(message));
    }

    @Test
    void aModWithTypedCommandsIsCollected() {
        run("bank pay Ada 5 gold");
        lamella.complete(List.of("bank", "pay"), "");
        var loader = loaderOf("bank");

        run("unload bank");

        awaitCollected(loader);
    }

    @Test
    void aSenderReadsInItsOwnLanguageOrElseTheRuntimes() {
        lamella.close();
        home.add(
                mod("greeter")
                        .members("record None() {}")
                        .resource("lang/pt.json", "{\"hi\": \"Olá\"}")
                        .onEnable(
                                "mod.commands().register(\"hi\", \"\", None.class, (sender, none) -> mod.lang(sender.locale()).text(\"hi\"));"));
        home.write("mods/greeter/lang/de.json", "{\"hi\": \"Hallo\"}");
        home.write("mods/greeter/lang/fr.json", "{\"hi\": \"Salut\"}");
        home.write("mods/greeter/lang/it.json", "{\"hi\" \"Ciao\"}");
        lamella = builder().locale("de_AT").start();
        record Reader(String name, Locale locale) implements Sender {
            @Override
            public boolean may(String permission) {
                return true;
            }
        }

        assertThat(Stream.of("fr-CA", "pt-BR", "it", "ja")
                        .map(tag -> lamella.commands()
                                .execute(new Reader("x", Locale.forLanguageTag(tag)), "hi")
                                .output()))
                .containsExactly("Salut", "Olá", "Hallo", "Hallo");
        assertThat(lamella.commands().execute(new Player("greeter.hi"), "hi").output())
                .isEqualTo(run("hi"))
                .isEqualTo("Hallo");
        awaitLogged("lang/it.json");
    }
}
