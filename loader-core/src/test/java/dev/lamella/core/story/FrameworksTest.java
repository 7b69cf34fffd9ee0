package dev.lamella.core.story;

import static dev.lamella.api.Problem.Code.*;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestMod;
import java.lang.ref.WeakReference;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FrameworksTest extends InAHome {
    @BeforeEach
    void addEngine() {
        home.add(mod("engine")
                .api(
                        "public @interface Command {} public interface Rule {} public abstract static class Base implements Rule {}")
                .onEnable("""
                mod.extend(game -> {
                    for (Class<?> type : game.types().annotatedWith(m.engine.api.Api.Command.class)) {
                        var lookup = java.lang.invoke.MethodHandles.privateLookupIn(type, java.lang.invoke.MethodHandles.lookup());
                        var constructor = lookup.unreflectConstructor(type.getDeclaredConstructor());
                        command(game, game.name(), args -> constructor.invoke());
                    }
                    game.own(() -> trace(game.name() + ":released"));
                });"""));
    }

    private static TestMod game(String name) {
        return mod(name)
                .type(
                        "Score",
                        "@m.engine.api.Api.Command class Score { private Score() {} public String toString() { return \"3:1\"; } }");
    }

    @Test
    void whatAnExtenderRegistersBelongsToTheExtendedMod() {
        home.add(game("game").needs("engine"), mod("stranger"));
        start();
        assertThat(run("game")).isEqualTo("3:1");
        WeakReference<ClassLoader> game = loaderOf("game");
        run("unload stranger");
        run("unload game");
        refused("game", BAD_COMMAND).mentioning("There is no command");
        assertThat(home.trace("released")).containsExactly("game:released");
        awaitCollected(game);
    }

    @Test
    void anExtenderThatThrowsFailsTheEnableAndOnDisableIsCalled() {
        home.add(mod("wrong")
                .needs("engine")
                .type("Broken", "@m.engine.api.Api.Command class Broken { Broken(int x) {} }"));
        start();
        assertThat(states()).isEqualTo("engine=enabled wrong=disabled");
        problemOf("wrong").isRefused(CALLBACK_FAILED).mentioning("the extender of engine", "Broken");
        assertThat(home.trace("disable")).containsExactly("wrong:disable");
    }

    @Test
    void aFrameworkThatIsEnabledLateCatchesUp() {
        home.add(game("game").wants("engine"));
        start();
        List.of("disable engine --cascade", "enable game", "enable engine").forEach(this::run);
        assertThat(run("game")).isEqualTo("3:1");
    }

    @Test
    void typesFindsClassesThroughOtherJarsWithoutInitialisingThem() {
        home.add(mod("absent").api("public static class Base {}"));
        home.add(mod("game")
                .needs("engine")
                .wants("absent")
                .type(
                        "Indirect",
                        "class Indirect extends m.engine.api.Api.Base { static { Entry.trace(\"Indirect:initialised\"); } }")
                .type("Direct", "class Direct implements m.engine.api.Api.Rule {}")
                .type("Bridge", "class Bridge extends m.absent.api.Api.Base implements m.engine.api.Api.Rule {}")
                .command("rules", "mod.types().implementing(m.engine.api.Api.Rule.class)"));
        TestFiles.delete(home.file("mods/absent"));
        start();
        assertThat(run("rules")).isEqualTo("[class m.game.Direct, class m.game.Indirect]");
        assertThat(home.trace("initialised")).isEmpty();
    }
}
