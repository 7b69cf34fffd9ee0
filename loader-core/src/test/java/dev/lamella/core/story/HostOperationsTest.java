package dev.lamella.core.story;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lamella.api.ModChange;
import dev.lamella.api.ModChange.State;
import dev.lamella.api.ModChange.State.Kind;
import dev.lamella.api.ModOperations.Option;
import dev.lamella.api.Outcome;
import dev.lamella.api.Problem;
import dev.lamella.core.fixture.WithPackages;
import java.util.List;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;

/** A host can do through the API what an operator can do at the console. */
class HostOperationsTest extends WithPackages {
    @Test
    void reloadsSeveralModsAtOnceAndLearnsWhatHasChanged() {
        home.add(
                mod("a").version("1.0.0"),
                mod("b").version("1.0.0"),
                mod("c").version("1.0.0").needs("a"));
        start();
        home.add(mod("a").version("1.1.0"), mod("b").version("2.0.0"));
        assertThat(lamella.mods().reload(List.of("a", "b"), Set.of()).join().changes())
                .containsExactlyInAnyOrder(
                        new State(Kind.RELOADED, "a", "1.0.0", "1.1.0"),
                        new State(Kind.RELOADED, "b", "1.0.0", "2.0.0"),
                        new State(Kind.RESTARTED, "c", "1.0.0", "1.0.0"));
        assertThat(lamella.mods()
                        .install(List.of(pack(mod("b").version("3.0.0"))))
                        .join()
                        .changes())
                .filteredOn(ModChange.Files.class::isInstance)
                .singleElement()
                .extracting("mod", "previous", "version")
                .containsExactly("b", "2.0.0", "3.0.0");
    }

    @Test
    void forcesAReloadAndALoadThatBreakALink() {
        home.add(
                mod("a").api("public static void gone() {}"),
                mod("b").needs("a").members("void later() { m.a.api.Api.gone(); }"));
        start();
        home.add(mod("a"));
        Outcome refused = lamella.mods().reload("a").join();
        assertThat(refused.problems()).extracting(Problem::code).containsOnly(Problem.Code.BROKEN_LINK);
        assertThat(refused.changes()).isEmpty();
        assertThat(lamella.mods()
                        .reload(List.of("a"), Set.of(Option.FORCE))
                        .join()
                        .problems())
                .isEmpty();
        run("unload b");
        assertThat(lamella.mods().load("b").join().ok()).isFalse();
        assertThat(lamella.mods()
                        .load(List.of("b"), Set.of(Option.FORCE))
                        .join()
                        .problems())
                .isEmpty();
    }

    @Test
    void anOptionThatAnOperationDoesNotHaveIsRefusedInsteadOfIgnored() {
        home.add(mod("a"));
        start();
        home.trace();
        List<String> a = List.of("a");
        assertThat(List.<ThrowingCallable>of(
                        () -> lamella.mods().load(a, Set.of(Option.DRY_RUN)),
                        () -> lamella.mods().reload(a, Set.of(Option.DRY_RUN)),
                        () -> lamella.mods().disable(a, Set.of(Option.DRY_RUN)),
                        () -> lamella.mods().deployment().install(a, Option.PRUNE),
                        () -> lamella.mods().deployment().rollback(a, Option.WAIT),
                        () -> lamella.mods().deployment().remove(a, Option.KEEP),
                        () -> lamella.mods().deployment().apply(List.of(), Set.of(), Option.KEEP)))
                .allSatisfy(call -> assertThatIllegalArgumentException()
                        .isThrownBy(call)
                        .withMessageContaining("does not have the option"));
        assertThat(home.trace()).isEmpty();
    }

    @Test
    void disablesAModForLaterStartsToo() {
        home.add(mod("a"), mod("b").needs("a"));
        start();
        assertThat(lamella.mods()
                        .disable(List.of("a"), Set.of(Option.CASCADE, Option.KEEP))
                        .join()
                        .changes())
                .contains(new State(Kind.SWITCHED_OFF, "a", "", "1.0.0"));
        assertThat(states()).isEqualTo("a=disabled b=disabled");
        lamella.close();
        start();
        assertThat(states()).startsWith("a=unloaded");
    }
}
