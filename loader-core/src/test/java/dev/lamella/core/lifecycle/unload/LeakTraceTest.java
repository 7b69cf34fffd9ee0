package dev.lamella.core.lifecycle.unload;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lamella.api.Leak;
import dev.lamella.api.LeakTrace;
import dev.lamella.api.LeakTrace.Strength;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.ManualPage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LeakTraceTest extends InAHome {
    private final List<Object> keptByHost = new ArrayList<>();

    @Test
    void namesTheFieldAsThePageShows() {
        home.add(mod("base").api("public static final List<Object> SOUVENIRS = new ArrayList<>();"));
        home.add(mod("guest").needs("base").onEnable("m.base.api.Api.SOUVENIRS.add(this);"));
        start();
        run("unload guest");
        List<Path> before = copies();

        String output = run("leaks --trace");

        assertThat("lamella> leaks --trace\n" + output)
                .isEqualTo(ManualPage.named("unloading.md")
                        .blocks("console")
                        .get(0)
                        .strip());
        assertThat(copies()).isEqualTo(before);
        awaitLogged("lamella The JVM will pause");
    }

    @Test
    void tellsAStrongHolderFromASoftOneAndGroupsCopies() throws Exception {
        String publish = "mod.events().publish(new AtomicReference<>(%s));";
        home.add(
                mod("both")
                        .onEnable(publish.formatted(
                                "List.of(new java.lang.ref.SoftReference<>(this), List.of(List.of(this)))")),
                mod("cached").onEnable(publish.formatted("new java.lang.ref.SoftReference<>(this)")),
                mod("running").onEnable("new Thread(() -> { " + hang("end") + " }, \"p\u00f6ller \u2603\").start();"),
                mod("weak").onEnable(publish.formatted("new java.lang.ref.WeakReference<>(this)")));
        lamella = builder()
                .beforeStart(host -> host.events().on(AtomicReference.class, keptByHost::add))
                .start();
        run("reload both");
        Stream.of("both", "cached", "running", "weak").forEach(name -> run("unload " + name));

        List<LeakTrace> traces = lamella.mods().traceLeaks();

        assertThat(traces)
                .extracting(LeakTrace::mod, LeakTrace::copies, LeakTrace::strength)
                .containsExactly(
                        tuple("both", 2, Strength.STRONG),
                        tuple("cached", 1, Strength.SOFT),
                        tuple("running", 1, Strength.STRONG));
        assertThat(traces.get(1).chain()).contains("a soft reference");
        assertThat(traces.get(2).chain()).startsWith("the thread \"p\u00f6ller \u2603\"");
        assertThat(lamella.mods().leaks()).extracting(Leak::mod).containsExactly("both", "cached", "running");
        assertThat(lamella.mods().leaks().get(0).message()).startsWith("2 copies of both 1.0.0 are");
    }

    @Test
    void dumpsNothingWithoutALeak() {
        home.add(mod("a"));
        start();
        run("unload a");

        eventually(() -> assertThat(lamella.mods().leaks()).isEmpty());
        assertThat(run("leaks --trace")).isEqualTo("No unloaded code is left in memory.");
        assertThat(log).noneMatch(line -> line.contains("pause"));
    }
}
