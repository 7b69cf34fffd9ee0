package dev.lamella.stress.fuzz;

import static dev.lamella.testkit.TestMod.mod;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.ModState;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import dev.lamella.core.facility.command.Words;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.stress.TemporaryFolder;
import dev.lamella.testkit.TestHome;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Whole lines, on a running home whose mods never fail. */
final class ConsoleTarget implements Target {
    /** These would read files outside the home, empty it, end the run, or only spend the time in collections. */
    private static final Set<String> LEFT_OUT = Set.of("install", "remove", "stop", "leaks");

    private final TemporaryFolder folder = TemporaryFolder.create();
    private final Lamella lamella;

    ConsoleTarget() {
        var home = new TestHome(folder.path());
        home.add(
                mod("bank").command("echo", "args"),
                mod("shop").needs("bank").members("""
                                public record Limits(@Live int most, @Live double rate) {}
                                public record Settings(@Live String title, @Live Duration delay, @Live List<String> items,
                                        @Live Map<String, Long> prices, @Live Optional<Path> file, @Live Platform side,
                                        @Live java.math.BigDecimal fee, @Live java.net.URI site, Limits limits, boolean fixed) {}""").onEnable("""
                                mod.config(new Settings("a", Duration.ZERO, List.of(), Map.of(), Optional.empty(), Platform.SERVER,
                                        java.math.BigDecimal.ONE, java.net.URI.create("a"), new Limits(1, 1), true));"""));
        lamella = Lamella.at(home.dir()).start();
    }

    @Override
    public boolean read(byte[] input) {
        String line = new String(input, UTF_8);
        List<String> words = wordsOf(line);
        if (!words.isEmpty() && LEFT_OUT.stream().anyMatch(words.get(0)::equalsIgnoreCase)) {
            return false;
        }
        lamella.complete(words, "");
        Reply reply = lamella.console(line);
        for (Problem problem : reply.problems()) {
            assertThat(problem.code())
                    .as(problem.message())
                    .isNotIn(Code.CALLBACK_FAILED, Code.ROLLBACK_FAILED, Code.TIMEOUT);
            Target.refused(problem.message());
        }
        if (lamella.mods()
                .find("shop")
                .filter(shop -> shop.state() == ModState.ENABLED)
                .isEmpty()) {
            Stream.of("enable bank", "load shop", "enable shop").forEach(lamella::console);
        }
        return reply.ok();
    }

    private static List<String> wordsOf(String line) {
        try {
            return Words.of(line);
        } catch (BadInput e) {
            return List.of();
        }
    }

    @Override
    public List<byte[]> corpus() {
        return Target.texts(
                "list",
                "show shop",
                "graph --format dot",
                "help reload",
                "LOAD \"sh op\"",
                "disable bank --cascade --keep",
                "unload bank",
                "reload bank shop",
                "reactivate shop",
                "echo a 'b c'",
                "world w1",
                "world --remote a.invalid:1",
                "world --none",
                "config shop",
                "config shop title two words",
                "config shop delay PT5S",
                "config shop items [\"a b\"]",
                "config shop prices {\"a\": 1}",
                "config shop file a/b",
                "config shop side client",
                "config shop fee 1.5e3",
                "config shop site a:b",
                "config shop limits.most 7",
                "config shop limits.rate 0.5",
                "config shop fixed false",
                "lod \033[2J");
    }

    @Override
    public void close() {
        lamella.close();
        folder.close();
    }
}
