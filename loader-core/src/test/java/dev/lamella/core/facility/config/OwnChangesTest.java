package dev.lamella.core.facility.config;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Problem.Code;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestMod;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Settings that are changed while a mod runs: by the mod itself, and by an operator. */
class OwnChangesTest extends InAHome {
    private static TestMod shop(String change) {
        return mod("shop")
                .needs("base")
                .members("""
                        record S(@dev.lamella.api.Live int max, @dev.lamella.api.Live Map<String, Duration> waits, int port) {
                            S { if (max > 100) throw new IllegalArgumentException("max is at most 100"); } }
                        static dev.lamella.api.Config<S> c; static int heard;""".replace("Duration", "java.time.Duration"))
                .onEnable("c = mod.config(new S(1, Map.of(), 80)); c.onChange(now -> heard++);")
                .command("values", "c.get() + \" \" + heard")
                .command(
                        "change",
                        "{ try { " + change
                                + " return \"done\"; } catch (IllegalArgumentException e) { return e.getMessage(); } }");
    }

    @BeforeEach
    void addBase() {
        home.add(mod("base"));
    }

    @Test
    void setChangesALiveKeyUntilTheModIsReloaded() {
        home.add(shop("c.set(\"max\", 5); c.set(\"waits.ada\", java.time.Duration.ofSeconds(2));"));
        start();
        assertThat(run("change")).isEqualTo("done");
        assertThat(run("values")).isEqualTo("S[max=5, waits={ada=PT2S}, port=80] 2");
        run("reload shop");
        assertThat(run("values")).isEqualTo("S[max=1, waits={}, port=80] 0");
    }

    @Test
    void saveOutlastsARestartAndLeavesAKeyThatIsNotLiveForIt() {
        home.add(shop("c.save(\"max\", 5); c.save(\"port\", 81);"));
        start();
        assertThat(run("change")).isEqualTo("done");
        assertThat(run("values")).startsWith("S[max=5, waits={}, port=80]");
        restart();
        assertThat(run("values")).isEqualTo("S[max=5, waits={}, port=81] 0");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "c.set(\"port\", 81);   | port",
                "c.set(\"mox\", 5);     | mox",
                "c.set(\"max\", 1.5);   | max",
                "c.save(\"max\", 101);  | at most 100"
            })
    void whatTheConsoleRefusesIsRefusedInCodeToo(String change, String cause) {
        home.add(shop(change));
        start();
        assertThat(run("change")).contains(cause);
        assertThat(run("values")).isEqualTo("S[max=1, waits={}, port=80] 0");
        restart();
        assertThat(run("values")).isEqualTo("S[max=1, waits={}, port=80] 0");
    }

    @Test
    void aChangeAtTheConsoleSurvivesARestartThatNobodyAskedFor() {
        home.add(shop(""));
        start();
        run("config shop max 7");
        run("reload base");
        assertThat(run("values")).startsWith("S[max=7,");
        home.add(shop("").onEnable(BOOM));
        refused("reload shop", Code.CALLBACK_FAILED);
        assertThat(run("values")).startsWith("S[max=7,");
        home.add(shop(""));
        run("reload shop");
        assertThat(run("values")).startsWith("S[max=1,");
    }
}
