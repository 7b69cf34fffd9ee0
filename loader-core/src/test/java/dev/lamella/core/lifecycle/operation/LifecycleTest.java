package dev.lamella.core.lifecycle.operation;

import static dev.lamella.api.Problem.Code.*;
import static dev.lamella.api.Problem.Code.BAD_COMMAND;
import static dev.lamella.api.Problem.Code.CALLBACK_FAILED;
import static dev.lamella.api.Problem.Code.DEPENDENCY_DISABLED;
import static dev.lamella.api.Problem.Code.DEPENDENCY_FAILED;
import static dev.lamella.api.Problem.Code.IN_USE;
import static dev.lamella.api.Problem.Code.NOT_FOUND;
import static dev.lamella.api.Problem.Code.PINNED;
import static dev.lamella.api.Problem.Code.REFUSED;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Mod;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LifecycleTest extends InAHome {
    private static final String VETO =
            "@Override public void check%s(ModContext mod) { throw new ModRefusal(\"players online\"); }";

    private void startChain() {
        home.add(mod("c"), mod("b").needs("c"), mod("a").needs("b"));
        start();
    }

    @Test
    void startsInOrderAndStopsInReverse() {
        startChain();
        assertThat(String.join(" ", home.trace()))
                .isEqualTo("c:load b:load a:load c:enable b:enable a:enable c:ready b:ready a:ready");
        lamella.close();
        assertThat(String.join(" ", home.trace()))
                .isEqualTo("a:disable b:disable c:disable a:unload b:unload c:unload");
    }

    @Test
    void refusesToStopAModInUse() {
        startChain();
        home.trace();
        refused("disable c", IN_USE).mentioning("in use by b", "through it by a", "disable c --cascade");
        refused("unload c", IN_USE).mentioning("unload c --cascade");
        refused("reactivate c", IN_USE);
        assertThat(home.trace()).isEmpty();
        run("disable a");
        refused("unload b", IN_USE).mentioning("b is in use by a.", "unload b --cascade");
        run("disable b");
        refused("enable a", DEPENDENCY_DISABLED).mentioning("needs b", "enable a --cascade");
        assertThat(states()).isEqualTo("a=disabled b=disabled c=enabled");
        assertThat(run("show a")).contains("b was disabled on request");
    }

    @Test
    void cascadesAndLoadsBack() {
        startChain();
        home.trace();
        assertThat(run("disable b --cascade")).isEqualTo("Disabled b and a.");
        run("enable a --cascade");
        assertThat(home.trace("disable", "enable")).containsExactly("a:disable", "b:disable", "b:enable", "a:enable");
        run("unload c --cascade");
        assertThat(states()).isEqualTo("a=unloaded b=unloaded c=unloaded");
        assertThat(run("load a")).isEqualTo("Loaded c, b and a.");
        home.trace();
        run("reactivate b --cascade");
        assertThat(String.join(" ", home.trace())).isEqualTo("a:disable b:disable b:enable a:enable b:ready a:ready");
    }

    @Test
    void askingForThePresentStateCallsNothing() {
        home.add(mod("a"), mod("idle").with("passive", true));
        start();
        home.trace();
        List.of("load a", "enable a", "unload idle").forEach(this::run);
        assertThat(home.trace()).isEmpty();
        refused("enable idle", NOT_FOUND).mentioning("load idle");
        refused("reload idle", NOT_FOUND);
        refused("unload idel", NOT_FOUND).mentioning("Did you mean \"idle\"");
    }

    @Test
    void aVetoComesBeforeAnythingStopsButAShutdownDoesNotAsk() {
        home.add(
                mod("base").members(VETO.formatted("Unload")),
                mod("app").needs("base"),
                mod("busy").members(VETO.formatted("Disable")));
        start();
        home.trace();
        refused("unload base --cascade", REFUSED).mentioning("base refused in checkUnload: players online");
        refused("reload base", REFUSED).mentioning("base refused in checkUnload");
        refused("unload busy", REFUSED).mentioning("busy refused in checkDisable");
        assertThat(home.trace()).isEmpty();
        lamella.close();
        assertThat(home.trace("unload")).containsExactly("busy:unload", "app:unload", "base:unload");
    }

    @Test
    void anOptionalDependencyProtectsOnlyOnceBound() {
        home.add(mod("extra"), mod("old"), mod("broken").onLoad(BOOM));
        home.add(mod("app")
                .wants("extra", "old@^2.0.0", "broken", "late")
                .command("sees", "sees(\"m.\" + args.get(0) + \".api.Api\")"));
        start();
        assertThat(Stream.of("extra", "old", "broken").map(name -> run("sees " + name)))
                .containsExactly("true", "false", "false");
        refused("unload extra", IN_USE).mentioning("extra is in use by app.");
        home.add(mod("late"));
        List.of("unload old", "load late", "unload late").forEach(this::run);
    }

    @Test
    void preloadModsRunBeforeAndAfterAllOthersAndArePinned() {
        home.add(mod("z").with("type", "preload-native"), mod("a").needs("z"));
        start();
        assertThat(home.trace("load", "enable")).containsExactly("z:load", "z:enable", "a:load", "a:enable");
        List.of("unload z --cascade", "disable z --cascade", "reload z").forEach(line -> refused(line, PINNED));
        home.declare("late", "\"type\": \"preload-native\"");
        refused("load late", PINNED);
        lamella.close();
        assertThat(home.trace()).containsExactly("a:disable", "a:unload", "z:disable", "z:unload");
    }

    @Test
    void aFailureAtTheStartStaysWithItsMod() {
        home.add(
                mod("noload").onLoad(BOOM),
                mod("victim").needs("noload"),
                mod("noenable").onEnable("command(mod, \"ghost\", args -> 1); throw new StackOverflowError();"),
                mod("waiting").needs("noenable"),
                mod("nostatic").members("static { if (true) " + BOOM + " }"),
                mod("messy").onReady(BOOM).onDisable(BOOM).onUnload(BOOM));
        start();
        assertThat(states())
                .isEqualTo(
                        "messy=enabled noenable=disabled noload=failed nostatic=failed victim=failed waiting=disabled");
        problemOf("nostatic").isRefused(CALLBACK_FAILED).mentioning("boom");
        problemOf("victim").isRefused(DEPENDENCY_FAILED).mentioning("noload", "boom");
        problemOf("waiting").isRefused(DEPENDENCY_DISABLED).mentioning("StackOverflowError");
        assertThat(home.trace("disable", "unload")).isEmpty();
        refused("ghost", BAD_COMMAND).mentioning("There is no command");
        run("unload messy");
        home.add(mod("noload"));
        assertThat(run("load victim")).isEqualTo("Loaded noload and victim.");
    }

    @Test
    void aFailedLoadLeavesEveryModAsItWas() {
        home.add(mod("base").with("passive", true));
        start();
        home.add(mod("app").needs("base").onEnable(BOOM));
        refused("load app", CALLBACK_FAILED).mentioning("app failed in onEnable", "boom");
        assertThat(home.trace("unload", "ready")).containsExactly("app:unload", "base:unload");
        assertThat(states()).isEqualTo("app=failed base=unloaded");
        assertThat(copies()).isEmpty();
    }

    @Test
    void loadGoesWithoutAnOptionalPassiveModThatFails() {
        start();
        home.add(mod("extra").with("passive", true).onLoad(BOOM), mod("app").wants("extra"));
        assertThat(run("load app")).isEqualTo("Loaded app.");
        assertThat(states()).isEqualTo("app=enabled extra=failed");
    }

    @Test
    void loadChecksConflictsBothWaysAndDisabledDependencies() {
        home.declare("jealous", "\"conflicts\": [\"newcomer\"]").declare("asleep", "");
        start();
        run("disable asleep");
        home.declare("newcomer", "")
                .declare("rival", "\"conflicts\": [\"jealous\"]")
                .declare("user", "\"dependencies\": [\"asleep\"]");
        refused("load newcomer", CONFLICT).mentioning("jealous conflicts with newcomer");
        refused("load rival", CONFLICT).mentioning("rival conflicts with jealous");
        refused("load user", DEPENDENCY_DISABLED).mentioning("enable asleep");
        home.declare("early", "\"loadBefore\": [\"jealous\"]");
        run("load early");
        awaitLogged("early asks to load before jealous");
    }

    @Test
    void closesWhatAModOwnsNewestFirst() {
        String own = "mod.own(() -> trace(\"%s\"));";
        home.add(
                mod("a").onLoad(own.formatted("database"))
                        .onEnable(
                                own.formatted("first") + "mod.own(() -> { " + BOOM + " });" + own.formatted("second")),
                mod("b").onLoad(own.formatted("file")).onEnable(own.formatted("socket") + BOOM));
        start();
        assertThat(home.trace()).containsSubsequence("b:enable", "socket").doesNotContain("file");
        run("unload a");
        assertThat(home.trace()).containsExactly("a:disable", "second", "first", "a:unload", "database");
    }

    @Test
    void modsOperateOnModsFromAnywhereButACallbackCannotWait() {
        home.add(
                mod("a"),
                mod("impatient").onEnable("mod.mods().reactivate(\"a\").join();"),
                mod("admin")
                        .onReady(
                                "mod.mods().disable(\"impatient\"); trace(mod.commands().execute(\"unload a\").problems().get(0).code());")
                        .command("renew", "mod.mods().reload(\"admin\").join().ok()")
                        .command("quit", "mod.commands().execute(\"unload admin\").output()"));
        start();
        problemOf("impatient").isRefused(CALLBACK_FAILED).mentioning("cannot wait");
        assertThat(home.trace()).contains("refused");
        assertThat(run("renew")).isEqualTo("true");
        assertThat(run("quit")).isEqualTo("Unloaded admin.");
    }

    @Test
    void aCommandWorksOnlyWhileItsModIsEnabled() {
        home.add(
                mod("a").onLoad("command(mod, \"early\", args -> args);"),
                mod("b").command("Early", "1"),
                mod("c").command("list", "1"));
        start();
        assertThat(states()).isEqualTo("a=enabled b=enabled c=enabled");
        for (int i = 0; i < 2; i++) {
            assertThat(run("EARLY one \"two words\" don't")).isEqualTo("[one, two words, don't]");
            run("disable a");
            refused("early", BAD_COMMAND).mentioning("a, which is not enabled");
            run("enable a");
        }
    }

    @Test
    void givesAJarModItsFolders() {
        home.add(mod("solo")
                .asJar("solo-1.0.jar")
                .onLoad("Files.writeString(mod.dataDir().resolve(\"manifest.json\"), \"kept\");"));
        start();
        restart();
        Mod solo = lamella.mods().find("solo").orElseThrow();
        assertThat(states()).isEqualTo("solo=enabled");
        assertThat(solo.configDir()).isEqualTo(home.file("mods/solo/config")).isDirectory();
        assertThat(List.of(solo.langDir(), solo.resourcePacksDir(), solo.behaviorPacksDir()))
                .map(path -> solo.modDir().relativize(path).toString())
                .containsExactly("lang", "resource_packs", "behavior_packs");
        assertThat(solo.worldDataDir()).isEmpty();
        assertThat(solo.dataDir().resolve("manifest.json")).hasContent("kept");
    }

    @Test
    void aModStaysOffAcrossRestartsUntilItIsEnabled() {
        home.add(mod("base"), mod("app").needs("base"));
        start();
        refused("disable --keep base", IN_USE);
        run("disable --keep base --cascade");
        lamella.close();
        TestFiles.delete(home.file(".lamella"));
        home.trace();
        start();
        assertThat(home.trace()).isEmpty();
        assertThat(states()).isEqualTo("app=failed base=unloaded");
        problemOf("app")
                .isRefused(DEPENDENCY_DISABLED)
                .mentioning("app needs base, which is switched off", "enable base");
        refused("load base", REFUSED).mentioning("enable base");
        assertThat(run("enable base")).isEqualTo("Loaded base and app.");
        restart();
        assertThat(states()).isEqualTo("app=enabled base=enabled");
    }

    @Test
    void callsTheCallbacksThatAnEntryInheritsAndDoesWithoutThoseThatItLacks() {
        home.add(mod("a").members("""
                interface Polite extends ModEntry {
                    @Override default void checkDisable(ModContext mod) { trace("a:asked"); }
                }
                abstract static class Base implements Polite {
                    @Override public void onUnload(ModContext mod) { trace("a:inherited"); }
                }
                static final class Heir extends Base {
                    @Override public void onEnable(ModContext mod) { mod.own(() -> trace("a:closed")); }
                }
                public static ModEntry provider() { return new Heir(); }"""));
        start();
        run("unload a");
        assertThat(home.wholeTrace()).containsExactly("a:asked", "a:closed", "a:inherited");
    }

    @Test
    void aCallbackThatWaitsForOperationsThroughAllOfFailsWithoutWaitingOutTheTimeOut() {
        timeout(86_400);
        home.add(
                mod("a"),
                mod("b").onEnable(
                                "CompletableFuture.allOf(mod.mods().disable(\"a\"), new CompletableFuture<>().completeAsync(() -> 1)).join();"));
        start();
        problemOf("b").isRefused(CALLBACK_FAILED).mentioning("cannot wait for an operation");
    }

    @Test
    void aCallbackMayChainToAnOperationAndWaitForSomethingElse() {
        home.add(mod("a"), mod("b").onEnable("""
                mod.mods().disable("a").thenAccept(outcome -> trace(outcome.ok() + ":outcome"));
                new CompletableFuture<>().completeOnTimeout(1, 500, TimeUnit.MILLISECONDS).join();"""));
        start();
        awaitTraced("true:outcome");
    }
}
