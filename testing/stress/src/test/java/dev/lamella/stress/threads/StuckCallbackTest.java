package dev.lamella.stress.threads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Manifest;
import dev.lamella.api.Mod;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModState;
import dev.lamella.api.Outcome;
import dev.lamella.core.Lamella;
import dev.lamella.stress.Puppets;
import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class StuckCallbackTest {
    private final StuckMod slow = new StuckMod();

    @TempDir
    Path home;

    private Lamella lamella;

    private void start(int timeoutSeconds) {
        TestFiles.write(home.resolve("lamella.json"), "{\"callbackTimeoutSeconds\": " + timeoutSeconds + "}");
        Puppets.write(home, "slow");
        Puppets.write(home, "other");
        ModEntry other = new ModEntry() {
            @Override
            public void onEnable(ModContext mod) {
                mod.commands().register("hello", "Answers", args -> "hi");
                mod.services().provide(String.class, "served");
                mod.events().on(StringBuilder.class, event -> event.append("heard"));
            }
        };
        lamella = Puppets.start(home, mod -> mod.name().equals("slow") ? slow : other);
    }

    @AfterEach
    void stop() {
        slow.waking.complete(mod -> {});
        lamella.close();
    }

    @ParameterizedTest
    @EnumSource
    void queriesDoNotWaitForACallback(StuckMod.Place place) throws Exception {
        start(3600);
        slow.stickOnceIn(place);
        CompletableFuture<Outcome> reload = lamella.mods().reload("slow");
        slow.stuck.get();

        Mod other = lamella.mods().find("other").orElseThrow();
        assertThat(lamella.mods().all()).contains(other);
        assertThat(lamella.mods().statuses()).hasSize(2);
        assertThat(lamella.mods().owner(other.classLoader().loadClass(Puppets.exportedBy("other"))))
                .contains(other);
        assertThat(other.types().implementing(ModEntry.class)).hasSize(1);
        assertThat(lamella.services().all(String.class)).containsExactly("served");
        List<String> watched = new ArrayList<>();
        lamella.services().watch(String.class, watched::add, watched::add).close();
        assertThat(watched).containsExactly("served", "served");
        assertThat(lamella.events().publish(new StringBuilder()).toString()).isEqualTo("heard");
        assertThat(lamella.runtime().modTypes()).contains(Manifest.NATIVE);
        assertThat(lamella.complete(List.of("show"), "")).contains("other");
        for (String line : List.of("hello", "list", "show slow", "show other", "graph", "help", "world", "leaks")) {
            assertThat(lamella.console(line).problems()).as(line).isEmpty();
        }

        assertThat(reload).isNotDone();
        slow.waking.complete(mod -> {});
        assertThat(reload.get().problems()).isEmpty();
    }

    /** By the time that the callback wakes, its mod is enabled again, so only the callback itself is out of date. */
    @ParameterizedTest
    @EnumSource(names = {"LOAD", "ENABLE", "READY", "DISABLE"})
    void anAbandonedCallbackThatWakesCanRegisterNothing(StuckMod.Place place) throws Exception {
        start(2);
        slow.stickOnceIn(place);
        lamella.console(place == StuckMod.Place.LOAD ? "reload slow" : "reactivate slow");
        assertThat(slow.stuck).isDone();
        assertThat(lamella.mods().find("slow").orElseThrow().state()).isEqualTo(ModState.ENABLED);

        var closed = new AtomicInteger();
        var accepted = new CompletableFuture<List<String>>();
        slow.waking.complete(mod -> accepted.complete(registerEverything(mod, closed::incrementAndGet)));

        assertThat(accepted.get()).isEmpty();
        assertThat(closed).as("closes of what it wanted to own").hasValue(1);
        assertThat(lamella.services().find(Integer.class)).isEmpty();
        assertThat(lamella.console("late").ok()).isFalse();
    }

    /** Returns the attempts that were not turned down. */
    private static List<String> registerEverything(ModContext mod, AutoCloseable resource) {
        Map<String, Runnable> attempts = Map.of(
                "own", () -> mod.own(resource),
                "command", () -> mod.commands().register("late", "Comes too late", args -> ""),
                "listener", () -> mod.events().on(Object.class, event -> {}),
                "service", () -> mod.services().provide(Integer.class, 1),
                "watch", () -> mod.services().watch(String.class, added -> {}, removed -> {}),
                "after", () -> mod.scheduler().after(Duration.ZERO, () -> {}),
                "every", () -> mod.scheduler().every(Duration.ofHours(1), () -> {}),
                "executor", () -> mod.scheduler().executor().execute(() -> {}),
                "extender", () -> mod.extend(other -> {}),
                "label", () -> mod.runtime().label("late"));
        List<String> accepted = new ArrayList<>();
        attempts.forEach((name, attempt) -> {
            Throwable thrown = org.assertj.core.api.Assertions.catchThrowable(attempt::run);
            if (!(thrown instanceof IllegalStateException || thrown instanceof RejectedExecutionException)) {
                accepted.add(name + ": " + thrown);
            }
        });
        return accepted;
    }
}
