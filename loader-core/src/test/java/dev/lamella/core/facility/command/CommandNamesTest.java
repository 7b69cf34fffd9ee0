package dev.lamella.core.facility.command;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Problem.Code;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestMod;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CommandNamesTest extends InAHome {
    private static TestMod with(String name, String... commands) {
        TestMod mod = mod(name);
        Stream.of(commands).forEach(command -> mod.command(command, "\"" + name + "\""));
        return mod;
    }

    private List<String> answers(String... lines) {
        return Stream.of(lines).map(this::run).toList();
    }

    @Test
    void twoModsWithOneCommandBothRunAndNoRestartMovesTheName() {
        home.add(with("a", "tip"), with("My B", "Tip").needs("a"));
        start();
        awaitLogged("mod.My B", "must be typed as \"My B:Tip\", since a has tip.");
        assertThat(run("help")).contains("\"My B:Tip\"");

        for (String operation :
                List.of("list", "reload a", "reload \"My B\"", "reactivate a --cascade", "reload \"My B\" a")) {
            run(operation);
            assertThat(answers("tip", "A:tip", "\"my b:tip\"")).as(operation).containsExactly("a", "a", "My B");
        }
        home.add(with("a", "other").onEnable(BOOM));
        refused("reload a", Code.CALLBACK_FAILED);
        assertThat(run("tip")).isEqualTo("a");
    }

    @Test
    void aNewVersionTakesNoNameThatAnotherModHas() {
        home.add(with("a"), with("b", "tip"));
        start();

        home.add(with("a", "tip"));
        run("reload a");

        assertThat(answers("tip", "a:tip")).containsExactly("b", "a");
    }

    @Test
    void theNameGoesToTheNextWhenItsOwnerLeaves() {
        home.add(with("a", "tip"), with("b", "tip"));
        start();

        run("disable a");
        assertThat(run("tip")).isEqualTo("b");
        run("reload a");
        run("reload a");
        run("enable a");
        assertThat(run("tip")).isEqualTo("a");
        run("unload a");
        run("load a");
        assertThat(run("tip")).isEqualTo("b");
    }

    @Test
    void modsShareAGroupButNoneTakesAnothersArguments() {
        home.add(with("a", "bank pay", "tip"), with("b", "bank loan", "tip top", "reload a", "list", "a:tip"));
        start();

        assertThat(answers("bank pay", "bank loan", "tip top", "b:tip top", "b:list", "a:tip", "b:a:tip"))
                .containsExactly("a", "b", "a", "b", "b", "a", "b");
        assertThat(run("reload a")).startsWith("Reloaded");
        assertThat(run("list")).startsWith("NAME");
    }

    @Test
    void aHostWithoutANameCannotTakeABuiltInsName() {
        start();

        assertThatThrownBy(() -> lamella.commands().register("reload all", "", args -> ""))
                .hasMessageContaining("taken by lamella");
    }
}
