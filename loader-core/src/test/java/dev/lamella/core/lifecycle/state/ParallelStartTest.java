package dev.lamella.core.lifecycle.state;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Problem.Code;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestMod;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ParallelStartTest extends InAHome {
    private static TestMod overlapping(String name) {
        return mod(name).with("overlap", true);
    }

    private static String registers(String name) {
        return """
                mod.services().provide(String.class, "%1$s");
                mod.events().on(StringBuilder.class, text -> text.append("%1$s"));
                command(mod, "who", args -> "%1$s");""".formatted(name);
    }

    @Test
    void aSlowModHoldsUpOnlyThoseThatMustComeAfterItAndAllKeepTheLoadOrder() {
        home.add(overlapping("a").with("loadBefore", List.of("f")).onEnable(hang("go") + registers("a")));
        home.add(overlapping("aa").onEnable(BOOM));
        home.add(overlapping("b").onEnable("Thread.sleep(100);" + registers("b")));
        home.add(overlapping("c").needs("b"), overlapping("d").needs("a"), mod("e"), overlapping("f"));
        home.add(overlapping("g").with("loadingPhase", "postDefault"));
        var started = CompletableFuture.runAsync(this::start);
        awaitTraced("c:enable");
        assertThat(home.trace("enable")).containsExactlyInAnyOrder("a:enable", "aa:enable", "b:enable", "c:enable");
        release("go");
        started.join();
        assertThat(lamella.services().all(String.class)).containsExactly("a", "b");
        assertThat(lamella.events().publish(new StringBuilder())).hasToString("ab");
        assertThat(run("who")).isEqualTo("a");
        assertThat(states()).containsOnlyOnce("disabled");
    }

    @Test
    void aFailureOrATimeOutStaysWithItsModAndThoseThatNeedIt() {
        home.add(overlapping("a").onLoad(BOOM), overlapping("b").onEnable(hang("never")), overlapping("c"));
        home.add(
                overlapping("d").needs("a"),
                overlapping("e").needs("b"),
                overlapping("f").wants("a"));
        timeout(2);
        start();
        assertThat(states()).isEqualTo("a=failed b=disabled c=enabled d=failed e=disabled f=enabled");
        problemOf("b").isRefused(Code.TIMEOUT);
    }
}
