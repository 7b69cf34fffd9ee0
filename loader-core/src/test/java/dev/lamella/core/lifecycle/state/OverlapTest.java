package dev.lamella.core.lifecycle.state;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Extender;
import dev.lamella.api.ModEvent;
import dev.lamella.api.Mods;
import dev.lamella.api.Outcome;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Registration;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestMod;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A new version starts while the old one serves. */
class OverlapTest extends InAHome {
    private static final Duration PATIENCE = Duration.ofSeconds(60);

    private static TestMod overlapping(String name, String tag) {
        return mod(name).tag(tag).with("overlap", true);
    }

    /** Its services, its listener and its command all give its tag. */
    private static TestMod shop(String tag) {
        return overlapping("shop", tag).onEnable("""
                        mod.services().provide(java.util.function.Supplier.class, () -> "%1$s");
                        mod.services().provide("card", Callable.class, () -> "%1$s");
                        mod.events().on(StringBuilder.class, text -> text.append("%1$s"));
                        """.formatted(tag)).command("ping", '"' + tag + '"');
    }

    private void assertThatEveryWayInReaches(String tag, Supplier<?> kept) throws Exception {
        assertThat(kept.get()).isEqualTo(tag);
        assertThat(lamella.services().all(Supplier.class)).containsExactly(kept);
        assertThat(lamella.services()
                        .find("card", java.util.concurrent.Callable.class)
                        .orElseThrow()
                        .call())
                .isEqualTo(tag);
        assertThat(lamella.events().publish(new StringBuilder())).hasToString(tag);
        assertThat(lamella.commands().execute("ping").output()).isEqualTo(tag);
        try (Registration call = lamella.mods().enter("shop")) {
            assertThat(Thread.currentThread().getContextClassLoader())
                    .isSameAs(lamella.mods().find("shop").orElseThrow().classLoader());
        }
        try (Registration call = lamella.mods().enter(Mods.EVERY_MOD)) {
            assertThat(kept.get()).isEqualTo(tag);
        }
    }

    private Supplier<?> handle() {
        return lamella.services().find(Supplier.class).orElseThrow();
    }

    private static void assertSucceeds(CompletableFuture<Outcome> update) {
        assertThat(update.join().problems()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void callersReachTheOldVersionAndThenTheNewOneWithoutWaitingForEither(boolean installs) throws Exception {
        home.add(shop("one").onDisable(hang("stop")));
        start();
        Supplier<?> kept = handle();
        var old = loaderOf("shop");
        TestMod next = shop("two").onEnable("trace(\"registered\");" + hang("start"));
        CompletableFuture<Outcome> update;
        if (installs) {
            update = lamella.mods().install(List.of(home.build(next)));
        } else {
            home.add(next);
            update = lamella.mods().reload("shop");
        }
        awaitTraced("registered");
        assertThatEveryWayInReaches("one", kept);
        release("start");
        awaitTraced("one:disable");
        assertThatEveryWayInReaches("two", kept);
        release("stop");
        assertSucceeds(update);
        assertThat(home.wholeTrace()).endsWith("one:disable", "one:unload", "two:ready");
        awaitCollected(old);
    }

    @Test
    void aNewVersionThatFailsStopsNothingAndIsNeverSeen() throws Exception {
        home.add(shop("one"));
        start();
        Supplier<?> kept = handle();
        List<Object> seen = new CopyOnWriteArrayList<>();
        lamella.events().on(ModEvent.class, seen::add);
        refused("install " + home.build(shop("two").version("2.0.0").onEnable(BOOM)), Code.CALLBACK_FAILED)
                .mentioning("boom", "has not stopped");
        assertThat(home.trace("disable", "unload")).containsExactly("two:unload");
        assertThat(seen).isEmpty();
        assertThatEveryWayInReaches("one", kept);
        assertThat(home.file("mods/shop/manifest.json")).content().contains("1.0.0");
        eventually(() -> assertThat(lamella.mods().leaks()).isEmpty());
    }

    @Test
    void aCallThatIsInsideEndsAmongTheOldVersionsWhileOthersReachTheNewOnes() {
        String stage = "m.base.api.Api.Stage";
        home.add(
                overlapping("base", "base").api("public interface Stage { String id(); }"),
                overlapping("stage", "stage")
                        .needs("base")
                        .onEnable("mod.services().provide(" + stage + ".class, () -> m.base.api.Api.id());"));
        home.add(shop("shop")
                .needs("base")
                .command(
                        "slow",
                        "{ trace(\"inside\"); " + hang("go") + " return mod.services().all(" + stage
                                + ".class).get(0).id(); }")
                .command("which", "mod.services().all(" + stage + ".class).get(0).id()"));
        start();
        var slow = CompletableFuture.supplyAsync(
                () -> lamella.commands().execute("slow").output());
        awaitTraced("inside");
        home.add(overlapping("base", "newer").api("public interface Stage { String id(); }"));
        var update = lamella.mods().reload("base");
        eventually(() -> assertThat(run("which")).isEqualTo("newer"));
        assertThat(home.wholeTrace()).doesNotContain("stage:disable");
        release("go");
        assertThat(slow).succeedsWithin(PATIENCE).isEqualTo("base");
        assertSucceeds(update);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aThreadOfTheNewVersionWaitsForTheServicesAndListenersOfItsOwnTypes(boolean overlap) {
        home.add(mod("base")
                .with("overlap", overlap)
                .api("public interface Stage {} public static class Hook { public int heard; }")
                .onEnable("""
                        if (Files.exists(mod.dataDir().resolve("again"))) new Thread(() -> {
                            trace("asking");
                            trace(mod.services().all(m.base.api.Api.Stage.class).size() + " " + mod.events().publish(new m.base.api.Api.Hook()).heard + ":found");
                        }).start();
                        Files.writeString(mod.dataDir().resolve("again"), "");"""));
        home.add(mod("stage").with("overlap", overlap).needs("base").onEnable(hang("go") + """
                mod.services().provide(m.base.api.Api.Stage.class, new m.base.api.Api.Stage() {});
                mod.events().on(m.base.api.Api.Hook.class, hook -> hook.heard++);"""));
        release("go");
        start();
        assertThat(work.resolve("go").toFile().delete()).isTrue();
        var update = lamella.mods().reload("base");
        awaitTraced("asking");
        release("go");
        assertSucceeds(update);
        awaitTraced("1 1:found");
    }

    @Test
    void newCodeSeesTheNewVersionsOfTheOthers() {
        home.add(shop("one"));
        home.add(overlapping("user", "user").needs("shop").onEnable("""
                trace(mod.services().all(java.util.function.Supplier.class).stream().map(java.util.function.Supplier::get).toList()
                        + " " + mod.events().publish(new StringBuilder()) + " " + mod.mods().find("shop").get().manifest().version().get() + ":saw");"""));
        start();
        home.add(shop("two").version("2.0.0"));
        run("reload shop");
        assertThat(home.trace("saw")).containsExactly("[one] one 1.0.0:saw", "[two] two 2.0.0:saw");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mod.takeOver();",
                "mod.keep(\"n\", new int[1]);",
                "CompletableFuture.runAsync(mod::takeOver).get();"
            })
    void takingOverStopsTheOldVersionInTheMiddleOfACallback(String how) throws Exception {
        home.add(shop("one"));
        start();
        Supplier<?> kept = handle();
        home.add(shop("two").onEnable("trace(\"two:before\"); " + how + " trace(\"two:after\");" + hang("go")));
        var update = lamella.mods().reload("shop");
        awaitTraced("two:after");
        var held = CompletableFuture.<Object>supplyAsync(kept::get);
        release("go");
        assertSucceeds(update);
        assertThat(held).succeedsWithin(PATIENCE).isEqualTo("two");
        assertThat(home.trace("before", "disable", "unload", "after"))
                .containsExactly("two:before", "one:disable", "one:unload", "two:after");
        assertThatEveryWayInReaches("two", kept);
    }

    @Test
    void aFailureAfterTakingOverStopsTheNewVersionBeforeTheOldOneStartsAgain() throws Exception {
        home.add(shop("one")
                .members("static int[] n;")
                .onEnable("n = mod.keep(\"n\", new int[1]);")
                .command("count", "++n[0]"));
        start();
        Supplier<?> kept = handle();
        run("count");
        home.trace();
        refused(
                "install " + home.build(shop("two").onEnable("mod.keep(\"n\", new int[1])[0] = 99;" + BOOM)),
                Code.CALLBACK_FAILED);
        assertThat(home.trace("load", "unload")).containsExactly("two:load", "one:unload", "two:unload", "one:load");
        assertThat(run("count")).isEqualTo("2");
        assertThatEveryWayInReaches("one", kept);
    }

    @Test
    void stateThatCannotBeKeptRefusesTheUpdateEvenIfTheModCatchesThat() {
        home.add(shop("one").onEnable("mod.keep(\"all\", new ArrayList<Object>()).add(new Thread());"));
        start();
        home.add(shop("two").onEnable("try { mod.takeOver(); } catch (RuntimeException e) {}"));
        refused("reload shop", Code.REFUSED).mentioning("java.lang.Thread");
        assertThat(home.trace("disable")).doesNotContain("one:disable");
        assertThat(run("ping")).isEqualTo("one");
    }

    @Test
    void stateIsCarriedToAVersionThatAsksForItOnlyLater() {
        home.add(shop("one").onEnable("mod.keep(\"n\", new int[1])[0] = 7;"));
        start();
        home.add(shop("two").command("n", "mod.keep(\"n\", new int[1])[0]"));
        run("reload shop");
        assertThat(run("n")).isEqualTo("7");
    }

    @Test
    void stateThatTheOldVersionFirstKeepsAfterTheSwitchIsCarriedToo() {
        home.add(shop("one").onDisable("mod.keep(\"n\", new int[1])[0] = 7;" + hang("go")));
        start();
        home.add(shop("two").command("n", "{ trace(\"asked\"); return mod.keep(\"n\", new int[1])[0]; }"));
        var update = lamella.mods().reload("shop");
        awaitTraced("one:disable");
        var answer = CompletableFuture.supplyAsync(() -> run("n"));
        awaitTraced("asked");
        release("go");
        assertSucceeds(update);
        assertThat(answer).succeedsWithin(PATIENCE).isEqualTo("7");
    }

    @Test
    void theFirstModWithoutOverlapTakesOverForAll() {
        home.add(
                shop("one"),
                mod("plain").needs("shop"),
                overlapping("last", "last").needs("plain"));
        home.add(overlapping("sibling", "sibling").needs("shop"));
        start();
        home.trace();
        run("reload shop");
        List<String> trace = home.trace("enable", "disable");
        assertThat(trace)
                .startsWith("one:enable", "sibling:enable")
                .endsWith("one:disable", "plain:enable", "last:enable");
    }

    @Test
    void callersWaitForAListenerThatIsRegisteredInOnReady() {
        String listen = "mod.events().on(java.io.StringWriter.class, text -> text.append(\"heard\"));";
        home.add(shop("one").onReady(listen));
        start();
        home.add(shop("two").onReady(hang("go") + listen));
        var update = lamella.mods().reload("shop");
        awaitTraced("two:ready");
        assertThat(lamella.mods().find("shop")).isPresent();
        var published = CompletableFuture.supplyAsync(
                () -> lamella.events().publish(new StringWriter()).toString());
        release("go");
        assertSucceeds(update);
        assertThat(published).succeedsWithin(PATIENCE).isEqualTo("heard");
    }

    @Test
    @SuppressWarnings("unchecked")
    void watchersAndListenersHearTheStepsInTheUsualOrder() {
        home.add(shop("one"));
        start();
        List<String> heard = new CopyOnWriteArrayList<>();
        lamella.services()
                .watch(
                        Supplier.class,
                        added -> heard.add("+" + added.get()),
                        removed -> heard.add("-" + removed.get()));
        lamella.events().on(ModEvent.class, event -> heard.add(event.step().name()));
        home.add(shop("two"));
        run("reload shop");
        assertThat(heard).containsExactly("+one", "-one", "+two", "DISABLED", "UNLOADED", "LOADED", "ENABLED", "READY");
    }

    @Test
    void theTasksOfTheNewVersionBeginAtTheSwitchAndThoseOfTheOldOneEnd() {
        String ticks = "mod.scheduler().every(Duration.ofMillis(5), () -> trace(m.shop.api.Api.id() + \":tick\"));";
        home.add(shop("one").onEnable(ticks).command("slow", "{ trace(\"inside\"); " + hang("end") + " return 1; }"));
        start();
        var slow = CompletableFuture.runAsync(() -> lamella.commands().execute("slow"));
        awaitTraced("inside");
        home.add(shop("two").onEnable(ticks + "trace(\"planned\");" + hang("go")));
        var update = lamella.mods().reload("shop");
        awaitTraced("planned");
        assertThat(nextTicks()).containsOnly("one:tick");
        release("go");
        awaitTraced("two:tick");
        nextTicks();
        assertThat(nextTicks()).containsOnly("two:tick");
        release("end");
        slow.join();
        assertSucceeds(update);
    }

    private List<String> nextTicks() {
        home.trace();
        List<String> ticks = new CopyOnWriteArrayList<>();
        eventually(() -> {
            ticks.addAll(home.trace("tick"));
            assertThat(ticks).hasSizeGreaterThan(5);
        });
        return ticks;
    }

    @Test
    void theSwitchWaitsForACallIntoEveryMod() {
        home.add(shop("one"));
        start();
        home.add(shop("two"));
        CompletableFuture<Outcome> update;
        try (Registration tick = lamella.mods().enter(Mods.EVERY_MOD)) {
            update = CompletableFuture.supplyAsync(
                    () -> lamella.mods().reload("shop").join());
            eventually(() -> assertThat(lamella.mods().aboutToRestart()).contains("shop"));
            assertThat(handle().get()).isEqualTo("one");
        }
        assertSucceeds(update);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anExtenderMeetsTwoVersionsOnlyIfItSaysThatItCan(boolean can) {
        home.add(shop("one"));
        lamella = builder()
                .extend(can ? (Extender.Overlapping) mod -> {} : mod -> {})
                .start();
        home.trace();
        home.add(shop("two"));
        run("reload shop");
        assertThat(home.trace("enable", "disable")).startsWith(can ? "two:enable" : "one:disable");
    }

    @Test
    void anMBeanOfTheSameNameTakesOver() {
        String register = "java.lang.management.ManagementFactory.getPlatformMBeanServer().registerMBean("
                + "new javax.management.timer.Timer(), new javax.management.ObjectName(\"overlap.test:type=Shop\"));";
        home.add(shop("one").plain().onEnable(register));
        start();
        run("reload shop");
        assertThat(java.lang.management.ManagementFactory.getPlatformMBeanServer()
                        .getDomains())
                .contains("overlap.test");
    }

    @Test
    void theReplyTellsOfALongWait() {
        home.add(shop("one"));
        start();
        Supplier<?> kept = handle();
        home.add(shop("two").with("overlap", false).onEnable("Thread.sleep(2000);"));
        var caller = CompletableFuture.runAsync(
                () -> eventually(() -> assertThat(kept.get()).isEqualTo("two")));
        assertThat(run("reload shop"))
                .containsPattern("Callers waited for \\d+\\.\\d s")
                .contains("\"overlap\": true");
        caller.join();
        assertThat(run("reload shop")).doesNotContain("waited");
    }

    @Test
    void theClassesThatTheOldVersionHasUsedAreLoadedButNotInitialised() {
        home.add(mod("shop")
                .type("Used", "class Used { static { Entry.trace(\"initialised\"); } }")
                .type("Unused", "class Unused {}")
                .command("use", "new Used() != null"));
        start();
        run("use");
        int before = lamella.mods().usage(Duration.ofMillis(1)).get(0).classes();
        home.trace();
        run("reload shop");
        assertThat(lamella.mods().usage(Duration.ofMillis(1)).get(0).classes()).isEqualTo(before);
        assertThat(home.trace()).doesNotContain("initialised");
    }
}
