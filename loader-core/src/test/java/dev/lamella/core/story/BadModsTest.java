package dev.lamella.core.story;

import static dev.lamella.api.Problem.Code.*;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.InAHome;
import org.junit.jupiter.api.Test;

class BadModsTest extends InAHome {

    @Test
    void aCallbackOrAnInitialiserThatHangsIsAbandoned() {
        timeout(2);
        home.add(mod("a").onLoad(hang("end")), mod("b").members("static { " + hang("end") + " }"), mod("c"));
        start();
        problemOf("a").isRefused(TIMEOUT).mentioning("onLoad in 2 s", "m.a.Entry.onLoad", "callbackTimeoutSeconds");
        problemOf("b").isRefused(TIMEOUT).mentioning("<clinit>");
        assertThat(states()).isEqualTo("a=failed b=failed c=enabled");
    }

    @Test
    void anAbandonedCallbackThatWakesCanRegisterNothing() {
        timeout(2);
        home.add(mod("a").members("static int enables;").onEnable("if (enables++ == 0) { " + hang("wake") + """
                try { command(mod, "late", args -> 1); } catch (IllegalStateException e) { trace("refused"); }
                mod.own(() -> trace("closed at once")); }"""));
        start();
        run("enable a");
        release("wake");
        awaitTraced("closed at once");
        assertThat(home.trace()).contains("refused");
        refused("late", BAD_COMMAND);
    }

    @Test
    void aShutdownEndsAndNamesTheModThatStuck() {
        timeout(2);
        home.add(mod("good"), mod("stuck").onDisable(hang("end")));
        start();
        lamella.close();
        awaitLogged("mod.stuck", "did not finish onDisable");
        assertThat(home.trace("unload")).containsExactly("stuck:unload", "good:unload");
    }

    @Test
    void aCommandThatHangsFreesTheConsoleAndCannotHoldUpADisable() {
        timeout(2);
        home.add(mod("a").command("hang", "{ " + hang("end") + " return 1; }"));
        start();
        refused("hang", TIMEOUT).mentioning("the command hang", "background");
        run("disable a");
        awaitLogged("mod.a", "is disabled without it");
    }

    @Test
    void aModThatOverflowsInterruptsOrThrowsTheUnprintableHarmsNoOther() {
        home.add(
                mod("a").members("int down(int n) { return down(n + 1) + 1; }").onLoad("down(0);"),
                mod("b").onLoad(
                                "throw new RuntimeException() { @Override public String getMessage() { throw new AssertionError(); } };"),
                mod("c").onLoad("Thread.currentThread().interrupt();"),
                mod("d").onLoad(
                                "Thread.sleep(1); trace(Files.readString(mod.modDir().resolve(\"manifest.json\")).isEmpty());"));
        start();
        assertThat(states()).isEqualTo("a=failed b=failed c=enabled d=enabled");
        problemOf("a").mentioning("StackOverflowError");
        problemOf("b").isRefused(CALLBACK_FAILED).mentioning("cannot describe itself");
    }

    @Test
    void aCommandMayRefuseOrFail() {
        home.add(mod("a").onEnable("""
                mod.commands().register("no", "", args -> { throw new ModRefusal("not today"); });
                mod.commands().register("crash", "", args -> { throw new AssertionError("boom"); });
                mod.commands().register("quiet", "", args -> null);"""));
        start();
        refused("no", REFUSED).mentioning("not today");
        refused("crash", CALLBACK_FAILED).mentioning("the command crash", "boom");
        assertThat(run("quiet")).isEmpty();
    }
}
