package dev.lamella.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.Lamella;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;

class GrammarTest {
    @Property(seed = "1", tries = 300)
    void theShortCutReadsWhatPicocliReads(@ForAll("runArguments") List<String> arguments) {
        String[] args = Stream.concat(Stream.of("run"), arguments.stream()).toArray(String[]::new);

        Optional<Invocation> quick = Invocation.ofPlainRun(args);

        quick.ifPresent(
                read -> assertThat(Grammar.parse(System.out, false, args)).contains(read));
        Statistics.collect(quick.isPresent());
        Statistics.coverage(coverage -> coverage.check(true).count(count -> count > 50));
    }

    @Provide
    Arbitrary<List<String>> runArguments() {
        Arbitrary<String> values =
                Arbitraries.of("a", "k=v", "", "a b", "@file", "${x}", "\"q\"", "a,b", "run", "true", "--");
        return Arbitraries.of(Option.class)
                .flatMap(option ->
                        values.map(value -> option.takesValue() ? List.of(option.flag, value) : List.of(option.flag)))
                .list()
                .ofMaxSize(3)
                .map(options -> options.stream().flatMap(List::stream).toList());
    }

    @Test
    void everySubcommandHasHelpAndAVersion() {
        for (Subcommand subcommand : Subcommand.values()) {
            assertThat(printedBy(subcommand.word(), "--help"))
                    .startsWith("Usage: lamella " + subcommand.word())
                    .contains(subcommand.options.stream()
                            .map(option -> option.flag)
                            .toList());
            assertThat(printedBy(subcommand.word(), "--version"))
                    .contains(Lamella.version().toString());
            assertThat(printedBy("--help")).contains("  " + subcommand.word() + " ");
        }
    }

    @Test
    void sendKeepsTheFlagsOfItsCommand() {
        assertThat(Grammar.parse(System.out, false, "send", "unload", "--cascade", "a", "--home", "h", "--", "--json"))
                .contains(new Invocation(
                        Subcommand.SEND,
                        Map.of(Option.HOME, List.of("h")),
                        List.of("unload", "--cascade", "a", "--json")));
    }

    @Property(seed = "1", tries = 300)
    void sendAltersNoWordOfItsCommand(
            @ForAll("commandWords") List<String> before, @ForAll("commandWords") List<String> after) {
        String[] args = Stream.of(List.of("send", "echo"), before, List.of("--home=h", "--", "--", "--home"), after)
                .flatMap(List::stream)
                .toArray(String[]::new);
        List<String> command = Stream.of(List.of("echo"), before, List.of("--", "--home"), after)
                .flatMap(List::stream)
                .toList();

        assertThat(Grammar.parse(System.out, false, args))
                .contains(new Invocation(Subcommand.SEND, Map.of(Option.HOME, List.of("h")), command));
    }

    @Provide
    Arbitrary<List<String>> commandWords() {
        String words =
                "-h|--help|-V|--version|-hV|-h=1|--help=x|--json=x|--ho|--homer|-|-1||a b|@pom.xml|@@x|${user.home}"
                        + "|\"q\"|'q'|a,b|a\\b|run|send|null";
        return Arbitraries.of(words.split("\\|", -1)).list().ofMaxSize(4);
    }

    @Test
    void beforeItsCommandSendHasHelpAndAVersion() {
        assertThat(printedBy("send", "--home", "h", "-h", "echo")).startsWith("Usage: lamella send");
        assertThat(printedBy("send", "--json", "-V", "echo")).startsWith("Lamella ");
    }

    private static String printedBy(String... args) {
        var printed = new ByteArrayOutputStream();
        assertThat(Grammar.parse(new PrintStream(printed, true, UTF_8), false, args))
                .isEmpty();
        return printed.toString(UTF_8);
    }
}
