package dev.lamella.core.facility.schedule;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.InAHome;
import java.lang.ref.WeakReference;
import java.util.List;
import org.junit.jupiter.api.Test;

class SchedulerTest extends InAHome {
    private long count(String line) {
        return home.wholeTrace().stream().filter(line::equals).count();
    }

    @Test
    void aRepeatingTaskGoesOnAfterAThrowAndASlowOneDelaysNoOtherMod() {
        home.add(mod("slow")
                .onEnable("for (int i = 0; i < 40; i++) mod.scheduler().executor().execute(() -> { trace(\"slow\"); "
                        + hang("go") + " });"));
        home.add(mod("steady")
                .onEnable("mod.scheduler().every(Duration.ofMillis(5), () -> { trace(\"tick\"); " + BOOM + " });"));
        start();
        eventually(() ->
                assertThat(List.of(count("slow"), Math.min(count("tick"), 3))).containsExactly(16L, 3L));
        awaitLogged("mod.steady", "A task failed", "boom");
        release("go");
        eventually(() -> assertThat(count("slow")).isEqualTo(40));
    }

    @Test
    void aDisableWaitsForARunningTaskAndStartsNoMore() {
        home.add(mod("a").onEnable("""
                mod.scheduler().after(Duration.ofSeconds(Long.MAX_VALUE), () -> trace("never"));
                mod.scheduler().every(Duration.ofMillis(1), () -> {
                    trace("begin"); %s
                    mod.scheduler().after(Duration.ZERO, () -> trace("never"));
                    try { mod.scheduler().executor().execute(() -> trace("never")); } catch (RejectedExecutionException e) { trace("rejected"); }
                });""".formatted(hang("go"))));
        start();
        awaitTraced("begin");
        WeakReference<ClassLoader> loader = loaderOf("a");
        var unloading = lamella.mods().unload("a");
        eventually(() -> assertThat(states()).isEqualTo("a=disabled"));
        release("go");
        assertThat(unloading.join().ok()).isTrue();
        awaitCollected(loader);
        assertThat(home.trace()).doesNotContain("never").endsWith("rejected", "a:disable", "a:unload");
    }

    @Test
    void aTaskFromOnLoadRunsAtEachEnableAndOnEnableMayWaitForItsExecutor() {
        home.add(mod("a").onLoad(
                        "mod.scheduler().after(Duration.ZERO, () -> trace(\"each\")); mod.scheduler().executor().execute(() -> trace(\"once\"));")
                .onEnable(
                        "trace(CompletableFuture.supplyAsync(() -> \"awaited\", mod.scheduler().executor()).join());"));
        start();
        eventually(() -> assertThat(List.of(count("each"), count("once"))).containsExactly(1L, 1L));
        run("reactivate a");
        eventually(() -> assertThat(List.of(count("each"), count("once"), count("awaited")))
                .containsExactly(2L, 1L, 2L));
    }

    @Test
    void aTaskMayUnloadItsOwnModAndWaitForThat() {
        home.add(
                mod("a").onReady(
                                "mod.scheduler().after(Duration.ZERO, () -> trace(mod.mods().unload(\"a\").join().ok() + \":done\"));"));
        start();
        awaitTraced("true:done");
        assertThat(states()).isEqualTo("a=unloaded");
        assertThat(log).noneMatch(line -> line.contains("did not finish"));
    }
}
