package dev.lamella.stress.soak;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.Gson;
import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import dev.lamella.testkit.TestJar;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 2, unit = TimeUnit.HOURS)
class SoakIT {
    private static final int RELOADS = Integer.getInteger("stress.reloads", 100);
    private static final Path SAMPLES = Path.of("../../sample-mods/target/home/mods");
    /** Each mod's command. A reload of an engine or of {@code store} takes the mods bound to it along. */
    private static final List<String> COMMANDS = List.of("store", "front", "script", "arena");

    private static final String SCRIPT = """
            const IntSupplier = Java.type("java.util.function.IntSupplier");
            const StringBuilder = Java.type("java.lang.StringBuilder");
            let ticks = 0;
            function onEnable() {
                mod.commands().register("script", "Counts", args => JSON.stringify({ticks}));
                mod.services().provide(IntSupplier, new IntSupplier(() => ticks));
                mod.events().on(StringBuilder, event => event.append("script;"));
                setInterval(() => ticks++, 5);
            }
            """;

    @TempDir
    Path work;

    private TestHome home;
    private final List<WeakReference<ClassLoader>> replaced = new ArrayList<>();

    @BeforeEach
    void addJavaMods() {
        home = new TestHome(work);
        home.add(
                mod("store")
                        .libs(TestJar.locationOf(Gson.class))
                        .members("record Item(String name, int count) {} record Settings(@Live int most) {}")
                        .api("public record Sold(int count) {}")
                        .command("store", "new com.google.gson.Gson().toJson(new Item(\"nail\", 3))")
                        .onEnable("""
                                mod.config(new Settings(3));
                                mod.own(Files.newOutputStream(mod.dataDir().resolve("open.txt")));
                                mod.services().provide(java.util.function.IntSupplier.class, () -> 1);
                                mod.events().on(StringBuilder.class, event -> event.append("store;"));
                                mod.scheduler().every(Duration.ofMillis(5), () -> mod.events().publish(new m.store.api.Api.Sold(1)));""")
                        .module("requires com.google.gson;"),
                mod("front")
                        .needs("store")
                        .members("volatile Object last;")
                        .command("front", "m.store.api.Api.id() + last")
                        .onEnable("mod.events().on(m.store.api.Api.Sold.class, sold -> last = sold);"));
    }

    @Test
    void javaScriptAndGameModsLeaveNothingBehind() throws Exception {
        for (String sample : List.of("js-engine", "game-engine", "arena", "arena-rules")) {
            TestFiles.copy(SAMPLES.resolve(sample), home.file("mods/" + sample));
        }
        home.write("mods/script/manifest.json", "{\"name\": \"script\", \"type\": \"js\", \"entry\": \"main.js\"}");
        home.write("mods/script/main.js", SCRIPT);
        List<String> round = new ArrayList<>(List.of("js-engine", "game-engine"));
        for (int i = 0; i < 2; i++) {
            round.addAll(List.of(
                    "store", "script", "arena-rules", "front", "script", "arena", "store", "script", "arena-rules"));
        }
        soak("mixed", round, COMMANDS, RELOADS, "arena-match");
    }

    @Test
    void aJavaModWithALibraryAndADependentLeavesNothingBehind() throws Exception {
        soak("Java", List.of("store"), COMMANDS.subList(0, 2), Math.max(20, RELOADS / 10), "");
    }

    /** {@code afterEach} is a line that gives a reloaded mod work to do. */
    private void soak(String title, List<String> round, List<String> commands, int reloads, String afterEach)
            throws Exception {
        try (Lamella lamella = Lamella.at(home.dir()).start()) {
            IntConsumer reload = i -> {
                String name = round.get(i % round.size());
                replaced.add(new WeakReference<>(
                        lamella.mods().find(name).orElseThrow().classLoader()));
                assertThat(lamella.mods().reload(name).join().problems()).isEmpty();
                assertThat(lamella.console(afterEach).problems()).isEmpty();
                for (String command : commands) {
                    Reply reply = lamella.console(command);
                    assertThat(reply.problems()).isEmpty();
                    assertThat(reply.output()).isNotBlank().doesNotStartWith("threw");
                }
            };
            // The JDK drops the stale entries of its weak tables only when they are next used, after a collection.
            Runnable settle = () -> {
                awaitNoOldCode(lamella);
                IntStream.range(0, round.size()).forEach(reload);
                awaitNoOldCode(lamella);
            };
            // The first reloads load the runtime's and the JDK's own classes.
            underLoad(lamella, commands, Math.max(round.size(), reloads / 20), reload);
            settle.run();
            Footprint before = Footprint.now();
            int copies = TestFiles.under(home.file(".lamella/copies")).size();

            long calls = underLoad(lamella, commands, reloads, reload);

            settle.run();
            eventually(() -> Footprint.now().assertNoLargerThan(before));
            assertThat(TestFiles.under(home.file(".lamella/copies"))).hasSize(copies);
            System.out.printf(
                    "%d %s reloads beside %d rounds of calls left no old loader%n  before: %s%n  after:  %s%n",
                    reloads, title, calls, before, Footprint.now());
        }
    }

    /** Returns how many rounds of calls another thread made meanwhile. */
    private static long underLoad(Lamella lamella, List<String> commands, int count, IntConsumer reload)
            throws Exception {
        var reloading = new AtomicBoolean(true);
        var load = new FutureTask<>(() -> {
            long rounds = 0;
            for (; reloading.get(); rounds++) {
                lamella.events().publish(new StringBuilder());
                lamella.services().all(IntSupplier.class);
                commands.forEach(lamella::console);
                LockSupport.parkNanos(2_000_000);
            }
            return rounds;
        });
        new Thread(load, "load").start();
        try {
            IntStream.range(0, count).forEach(reload);
        } finally {
            reloading.set(false);
        }
        return load.get();
    }

    private void awaitNoOldCode(Lamella lamella) {
        eventually(() -> {
            assertThat(lamella.mods().leaks()).isEmpty();
            assertThat(replaced).allMatch(loader -> loader.refersTo(null));
        });
        replaced.clear();
    }

    private static void eventually(org.awaitility.core.ThrowingRunnable assertion) {
        await().pollInSameThread().atMost(Duration.ofSeconds(40)).untilAsserted(assertion);
    }
}
