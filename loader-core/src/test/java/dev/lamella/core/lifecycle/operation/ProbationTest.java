package dev.lamella.core.lifecycle.operation;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.ProbationEvent;
import dev.lamella.api.ProbationEvent.Step;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestMod;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An update that starts and then fails is rolled back, and no other is. */
class ProbationTest extends InAHome {
    private static final String FAIL = "if (true) " + BOOM;
    private static final String SICK =
            "public void checkHealth(ModContext mod) { throw new ModRefusal(\"no database\"); }";

    private static TestMod shop(int version, String body) {
        return mod("shop")
                .version(version + ".0.0")
                .onEnable("mod.services().provide(Callable.class, () -> { " + body + " return null; });");
    }

    private void probation(double seconds) {
        home.write("lamella.json", "{\"probationSeconds\": " + seconds + "}");
    }

    private void install(TestMod... mods) {
        run("install " + Stream.of(mods).map(mod -> home.build(mod).toString()).collect(Collectors.joining(" ")));
    }

    private void installWhileStopped(TestMod mod) {
        assertThat(builder()
                        .offline(List.of("install", home.build(mod).toString()))
                        .problems())
                .isEmpty();
    }

    /** Returns how many of the calls have thrown. */
    private int call(int times) {
        Callable<?> service = lamella.services().find(Callable.class).orElseThrow();
        int failed = 0;
        for (int i = 0; i < times; i++) {
            try {
                service.call();
            } catch (Exception | LinkageError e) {
                failed++;
            }
        }
        return failed;
    }

    private ProbationEvent verdict() {
        return lamella.mods().probation("shop").orElseThrow().join();
    }

    private int version() {
        return (int) lamella.mods()
                .find("shop")
                .orElseThrow()
                .manifest()
                .version()
                .orElseThrow()
                .major();
    }

    private long errors() {
        return lamella.mods().usage(Duration.ofMillis(1)).get(0).errors();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                FAIL,
                "if (true) throw new NoSuchMethodError(\"boom\");",
                "if (true) return CompletableFuture.failedFuture(new IllegalStateException(\"boom\"));",
                "if (true) return CompletableFuture.runAsync(() -> { " + BOOM + " }, mod.scheduler().executor());"
            })
    void anUpdateWhoseServiceFailsIsRolledBackAndEverybodyIsTold(String body) {
        home.add(shop(1, ""));
        start();
        List<Step> heard = new CopyOnWriteArrayList<>();
        lamella.events().on(ProbationEvent.class, event -> heard.add(event.step()));
        install(shop(2, body));
        assertThat(run("list")).contains("on probation");
        assertThat(run("show shop")).containsPattern("probation +\\d+ s left");
        var bad = loaderOf("shop");
        call(20);
        assertThat(verdict().message())
                .contains("shop 2.0.0 has been rolled back", "of 20 calls", "boom", "shop 1.0.0 is back");
        assertThat(heard).containsExactly(Step.STARTED, Step.ROLLED_BACK);
        assertThat(version()).isEqualTo(1);
        assertThat(home.file("mods/shop/manifest.json")).content().contains("1.0.0");
        assertThat(run("list")).contains("its update was rolled back");
        assertThat(run("show shop")).contains("boom");
        assertThat(log)
                .filteredOn(line -> line.startsWith("mod.shop") && line.contains("boom"))
                .hasSize(1);
        awaitCollected(bad);
    }

    @Test
    void aBusyTimerDoesNotHideAServiceThatAlwaysFails() {
        home.add(shop(1, ""));
        start();
        install(shop(2, FAIL).onEnable("mod.events().on(String.class, text -> {});"));
        Stream.generate(() -> "fine").limit(1000).forEach(lamella.events()::publish);
        call(20);
        assertThat(verdict().step()).isEqualTo(Step.ROLLED_BACK);
    }

    @Test
    void theWholeUpdateGoesBackWhenADependentsListenerFails() {
        home.add(shop(1, ""));
        home.add(mod("user")
                .needs("shop")
                .onEnable("mod.events().on(String.class, text -> { if (m.shop.api.Api.id().equals(\"bad\")) " + BOOM
                        + " });"));
        start();
        TestMod next = shop(2, "").tag("bad");
        install(next, mod("extra").needs("shop@^2"));
        Stream.generate(() -> "event").limit(20).forEach(lamella.events()::publish);
        assertThat(verdict().message())
                .contains("user has failed in 20 of 20 calls of its listeners", "removed: extra");
        assertThat(states()).isEqualTo("shop=enabled user=enabled");
        assertThat(version()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"throw new ModRefusal(\"sold out\");", "throw new java.io.IOException(\"sold out\");"})
    void aServiceThatRefusesByDesignPasses(String refusal) {
        probation(1);
        home.add(shop(1, ""));
        start();
        install(shop(2, "if (true) " + refusal));
        assertThat(call(100)).isEqualTo(100);
        assertThat(verdict().step()).isEqualTo(Step.PASSED);
        assertThat(errors()).isZero();
    }

    @Test
    void anOutageThatTheOldVersionHadJustBeforeIsNotBlamedOnTheUpdate() {
        probation(4);
        String needsDatabase = "if (Files.exists(mod.dataDir().resolve(\"down\"))) " + BOOM;
        String check = "public void checkHealth(ModContext mod) { " + needsDatabase + " }";
        home.add(shop(1, needsDatabase).members(check));
        start();
        call(10_000);
        home.write("mods/shop/data/down", "");
        call(6);
        install(shop(2, needsDatabase).members(check));
        assertThat(call(100)).isEqualTo(100);
        assertThat(verdict().message()).contains("has passed", "unhealthy, as its old version was");
        assertThat(errors()).isEqualTo(100);
    }

    @Test
    void aModThatNobodyCallsPassesAndSoDoesOneWithAFewErrors() {
        probation(1);
        home.add(shop(1, ""));
        start();
        assertThat(run("install " + home.build(shop(2, FAIL)) + " --wait"))
                .contains("Updated shop", "has passed its probation");
        install(shop(3, FAIL));
        call(19);
        assertThat(verdict().step()).isEqualTo(Step.PASSED);
        assertThat(home.file("mods/.installed/.probation")).doesNotExist();
    }

    @Test
    void anUnhealthyUpdateFailsTheInstallThatWaits() {
        home.add(shop(1, ""));
        start();
        refused("install " + home.build(shop(2, "").members(SICK)) + " --wait", Code.UNHEALTHY)
                .mentioning("3 health checks in a row: no database");
        assertThat(version()).isEqualTo(1);
    }

    @Test
    void aFirstInstallThatFailsIsReportedAndStays() {
        start();
        install(shop(1, FAIL));
        call(20);
        assertThat(verdict().message()).contains("has failed its probation", "no earlier version");
        assertThat(run("list")).contains("enabled", "failed its probation");
    }

    @Test
    void aSlowUpdateIsReportedAndStays() {
        probation(2);
        home.add(shop(1, ""));
        start();
        call(100);
        install(shop(2, "Thread.sleep(20);"));
        call(6);
        assertThat(verdict().message()).contains("has passed", "much slower");
    }

    @Test
    void aGoodSecondInstallIsNotRolledBackForTheFirst() {
        probation(2);
        home.add(shop(1, ""));
        start();
        install(shop(2, FAIL));
        call(19);
        install(shop(3, ""));
        call(100);
        assertThat(verdict().step()).isEqualTo(Step.PASSED);
        assertThat(version()).isEqualTo(3);
    }

    @Test
    void aSecondInstallIsMeasuredByTheLastProvenVersionAndTheFirstIsThenWatchedAgain() {
        home.add(shop(1, ""));
        start();
        install(shop(2, FAIL));
        call(19);
        install(shop(3, FAIL));
        var third = lamella.mods().probation("shop").orElseThrow();
        call(20);
        assertThat(third.join().step()).isEqualTo(Step.ROLLED_BACK);
        assertThat(version()).isEqualTo(2);
        call(20);
        assertThat(verdict().step()).isEqualTo(Step.ROLLED_BACK);
        assertThat(version()).isEqualTo(1);
    }

    @Test
    void installingTheSamePackageAgainDoesNotSaveABadUpdate() {
        home.add(shop(1, ""));
        start();
        String install = "install " + home.build(shop(2, FAIL));
        run(install);
        run(install);
        call(20);
        assertThat(verdict().step()).isEqualTo(Step.ROLLED_BACK);
        assertThat(version()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"reload shop", "rollback shop", "remove shop"})
    void anOperatorsOwnChangeEndsTheProbation(String line) {
        home.add(shop(1, ""));
        start();
        install(shop(2, ""));
        run(line);
        assertThat(verdict().step()).isEqualTo(Step.CANCELLED);
        assertThat(home.file("mods/.installed/.probation")).doesNotExist();
    }

    @ParameterizedTest
    @CsvSource({"disable, enable", "unload, load"})
    void aProbationWaitsWhileItsModIsNotEnabled(String stop, String start) {
        home.add(shop(1, ""));
        start();
        install(shop(2, FAIL));
        run(stop + " shop");
        assertThat(verdict().message()).contains("without a verdict");
        run(start + " shop");
        call(20);
        assertThat(verdict().step()).isEqualTo(Step.ROLLED_BACK);
    }

    @Test
    void anInstallOverADisabledModIsWatchedOnceItIsEnabledAndThroughAReloadOfItsDependency() {
        home.add(mod("bank"), shop(1, "").needs("bank"));
        start();
        run("disable shop");
        refused("install " + home.build(shop(2, FAIL).needs("bank")) + " --wait", Code.UNHEALTHY)
                .mentioning("not enabled");
        run("enable shop");
        run("reload bank");
        call(20);
        assertThat(verdict().step()).isEqualTo(Step.ROLLED_BACK);
    }

    @Test
    void aReloadDoesNotHideAnOutageAndOneThatHasEndedExcusesNothing() {
        probation(1);
        String needsDatabase = "if (Files.exists(mod.dataDir().resolve(\"down\"))) " + BOOM;
        home.add(shop(1, needsDatabase));
        start();
        home.write("mods/shop/data/down", "");
        call(300);
        run("reload shop");
        install(shop(2, needsDatabase));
        call(20);
        assertThat(verdict().message()).contains("has passed", "so did its old version");

        assertThat(home.file("mods/shop/data/down").toFile().delete()).isTrue();
        call(300);
        home.write("mods/shop/data/down", "");
        call(12);
        assertThat(home.file("mods/shop/data/down").toFile().delete()).isTrue();
        call(8);
        install(shop(3, FAIL));
        call(20);
        assertThat(verdict().step()).isEqualTo(Step.ROLLED_BACK);
    }

    @Test
    void theLastGoodVersionOutlastsAnyNumberOfBadInstalls() {
        home.add(shop(1, ""));
        start();
        List.of(2, 3, 4, 5, 6).forEach(version -> install(shop(version, FAIL)));
        for (int version = 5; version > 0; version--) {
            var verdict = lamella.mods().probation("shop").orElseThrow();
            call(20);
            assertThat(verdict.join().step()).isEqualTo(Step.ROLLED_BACK);
            assertThat(version()).isEqualTo(version);
        }
    }

    @Test
    void zeroSecondsTurnItOff() {
        probation(0);
        home.add(shop(1, ""));
        installWhileStopped(shop(2, "").onEnable(FAIL));
        start();
        assertThat(states()).isEqualTo("shop=disabled");
        run("install " + home.build(shop(3, "")) + " --wait");
        assertThat(lamella.mods().probation("shop")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"load", "enable"})
    void aStartRollsBackWhatWasInstalledWhileStoppedAndFails(String step) {
        home.add(shop(1, ""), mod("user").needs("shop"));
        for (int version : List.of(2, 3)) {
            installWhileStopped(
                    step.equals("load")
                            ? shop(version, "").onLoad(FAIL)
                            : shop(version, "").onEnable(FAIL));
        }
        start();
        assertThat(states()).isEqualTo("shop=enabled user=enabled");
        assertThat(version()).isEqualTo(1);
        assertThat(verdict().message()).contains("rolled back", "boom");
    }

    @Test
    void aStartKeepsTheUpdateIfTheOldVersionFailsThereToo() {
        home.add(shop(1, "").onEnable(FAIL));
        installWhileStopped(shop(2, "").onEnable(FAIL));
        start();
        assertThat(version()).isEqualTo(2);
        assertThat(verdict().message()).contains("the roll-back has failed");
    }

    @Test
    void aProbationBeginsAgainAfterARestartAndOneThatHasPassedDoesNot() {
        String failsOnRequest = "if (Files.exists(mod.dataDir().resolve(\"down\"))) " + BOOM;
        home.add(shop(1, ""));
        start();
        install(shop(2, FAIL));
        var interrupted = lamella.mods().probation("shop").orElseThrow();
        probation(1);
        restart();
        assertThat(interrupted.join().step()).isEqualTo(Step.CANCELLED);
        call(20);
        assertThat(verdict().step()).isEqualTo(Step.ROLLED_BACK);
        run("install " + home.build(shop(3, "").onEnable(failsOnRequest)) + " --wait");
        home.write("mods/shop/data/down", "");
        restart();
        assertThat(states()).isEqualTo("shop=disabled");
        assertThat(version()).isEqualTo(3);
    }

    @Test
    void healthFailsOnlyForARequiredMod() {
        home.write("lamella.json", "{\"required\": [\"shop\", \"absent\"]}");
        home.add(shop(1, ""), mod("sick").members(SICK));
        start();
        assertThat(lamella.console("health").output())
                .containsPattern("shop +healthy +yes")
                .containsPattern("sick +unhealthy +sick is unhealthy: no database");
        assertThat(lamella.mods().readiness())
                .extracting(problem -> problem.mod())
                .containsExactly("absent");
        run("disable shop");
        refused("health", Code.UNHEALTHY).mentioning("shop is disabled");
    }

    @Test
    void aCheckThatHangsFailsAndHoldsUpNoUpdate() {
        timeout(3600);
        home.add(mod("shop").members("public void checkHealth(ModContext mod) { " + hang("never") + " }"));
        start();
        assertThat(run("health")).contains("has not answered");
        home.add(mod("shop"));
        run("reload shop");
        assertThat(run("health")).doesNotContain("unhealthy");
        release("never");
    }
}
