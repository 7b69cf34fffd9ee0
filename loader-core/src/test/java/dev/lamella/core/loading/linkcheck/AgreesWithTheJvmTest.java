package dev.lamella.core.loading.linkcheck;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.fixture.InAHome;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Changes a dependency under a compiled mod. The check must refuse exactly when that mod then throws a linkage error. */
class AgreesWithTheJvmTest extends InAHome {
    private static final String SHOP = """
            import m.economy.api.Api; import m.economy.api.Api.*; import java.lang.invoke.*; import java.util.function.*;
            class Shop {
                static void buy() throws Throwable { %s }
            }""";
    private static final String JUDGE = """
            { try { Shop.buy(); return "links"; } catch (LinkageError e) { return "fails: " + e; }
              catch (InternalError e) { if (e.getCause() instanceof LinkageError) return "fails: " + e; throw e; } }""";

    /** In a row, {@code +} stands for {@code public}. */
    private static String api(String row) {
        return row.replace("+", "public ");
    }

    @ParameterizedTest(name = "{0}")
    @CsvFileSource(resources = "/linkage/changes.txt", delimiter = '|', quoteCharacter = '`')
    void on(String change, String before, String after, String use, String complaint) {
        home.add(
                mod("economy").api(api(before)),
                mod("shop")
                        .needs("economy")
                        .type("Shop", SHOP.formatted(api(use)))
                        .command("buy", JUDGE));
        start();
        assertThat(run("buy")).isEqualTo("links");
        assertThat(builder().check().problems()).isEmpty();

        home.add(mod("economy").version("2.0.0").api(after == null ? "" : api(after)));
        List<Problem> problems = lamella.console("reload economy").problems();
        run("reload economy --force");

        assertThat(run("buy")).as("the JVM, beside %s", problems).startsWith(problems.isEmpty() ? "links" : "fails");
        assertThat(problems).allMatch(problem -> problem.code() == Code.BROKEN_LINK);
        if (complaint == null) {
            assertThat(problems).isEmpty();
            assertThat(builder().check().problems()).isEmpty();
        } else {
            assertThat(problems)
                    .anySatisfy(problem -> assertThat(problem.message()).contains(complaint));
        }
    }
}
