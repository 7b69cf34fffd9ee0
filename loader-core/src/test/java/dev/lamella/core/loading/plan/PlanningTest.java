package dev.lamella.core.loading.plan;

import static dev.lamella.api.Problem.Code.*;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Platform;
import dev.lamella.core.CheckReport;
import dev.lamella.core.HomeException;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlanningTest extends InAHome {
    private void declare(String name, String keys) {
        home.declare(name, keys.replace('\'', '"'));
    }

    private List<String> order() {
        return builder().check().order();
    }

    @Test
    void ordersByRelationThenPhaseThenName() {
        declare("ash", "'loadingPhase': 'postDefault'");
        declare("birch", "");
        declare("cedar", "'loadBefore': ['birch', 'absent']");
        declare("elm", "'dependencies': ['fir']");
        declare("fir", "");
        declare("willow", "'loadingPhase': 'postDefault'");
        declare("yew", "'loadingPhase': 'PREDEFAULT', 'dependencies': ['willow']");
        declare("zelkova", "'type': 'preload-native', 'loadingPhase': 'postDefault'");
        assertThat(order()).containsExactly("zelkova", "willow", "yew", "cedar", "birch", "fir", "elm", "ash");
    }

    @Test
    void givesAdviceOnVersions() {
        declare("economy", "'version': '1.4.2'");
        declare("beta", "'version': '2.1-SNAPSHOT'");
        declare("bare", "");
        declare("shop", "'dependencies': [{'name': 'economy', 'version': '^2.0.0'}]");
        declare("relic", "'dependencies': [{'name': 'economy', 'version': '^0.3.0'}]");
        declare(
                "eager",
                "'dependencies': [{'name': 'beta', 'version': '^2.0.0'}, {'name': 'bare', 'version': '*'}, 'Economy']");
        checked("shop")
                .isRefused(WRONG_VERSION)
                .mentioning(
                        "shop needs economy ^2.0.0, but mods/economy has 1.4.2. Update economy, or use an older shop.");
        checked("relic").mentioning("Update relic, or use an older economy.");
        checked("eager")
                .isRefused(MISSING_DEPENDENCY)
                .mentioning("pre-release", "mods/bare has no version", "case-sensitive");
    }

    @Test
    void oneCheckReportsEveryProblemAndWritesNothing() {
        declare("good", "'version': '1.0.0', 'dependencies': [{'name': 'java', 'version': '>=17'}, 'lamella']");
        declare("lonely", "'dependencies': ['friend']");
        declare("victim", "'dependencies': ['lonely']");
        declare("rival", "'conflicts': ['good', 'rival']");
        declare("tolerant", "'conflicts': [{'name': 'good', 'version': '<1.0.0'}, 'lonely', 'tolerant']");
        declare("hud", "'platform': 'Client'");
        declare("alien", "'type': 'natve'");
        declare("future", "'dependencies': [{'name': 'java', 'version': '>=999'}]");
        declare("early", "'type': 'preload-native', 'dependencies': ['good']");
        declare("Java", "");
        home.add(mod("twin").asJar("twin-1.jar"), mod("TWIN").asJar("twin-2.jar"));
        List<Path> before = TestFiles.under(home.dir());

        CheckReport report = builder().check();

        assertThat(report.order()).containsExactly("good", "tolerant");
        assertThat(report.problems())
                .map(problem -> problem.mod() + " " + problem.code())
                .containsExactly(
                        "Java bad-manifest",
                        "TWIN duplicate-name",
                        "alien unknown-type",
                        "early preload-dependency",
                        "future wrong-version",
                        "hud wrong-platform",
                        "lonely missing-dependency",
                        "rival conflict",
                        "twin duplicate-name",
                        "victim dependency-failed");
        checked("twin").mentioning("mods/twin-1.jar", "mods/twin-2.jar");
        checked("alien").mentioning("Unrecognized mod type \"natve\"", "Did you mean \"native\"");
        assertThat(TestFiles.under(home.dir())).isEqualTo(before);
        assertThat(home.file(".lamella")).doesNotExist();
        assertThat(builder().platform(Platform.CLIENT).check().order()).contains("hud");
    }

    @Test
    void onlyACycleOfRequiredDependenciesRejects() {
        declare("egg", "'dependencies': ['hen']");
        declare("hen", "'dependencies': ['egg']");
        declare("snake", "'dependencies': ['snake']");
        declare("a", "'dependencies': ['b']");
        declare("b", "'optionalDependencies': ['a', 'b']");
        declare("c", "'loadBefore': ['d']");
        declare("d", "'loadBefore': ['c']");
        checked("hen").isRefused(CYCLE).mentioning("hen -> egg -> hen");
        checked("snake").isRefused(CYCLE).mentioning("snake -> snake");
        assertThat(order()).containsExactly("b", "a", "c", "d");
        assertThat(builder().check().warnings())
                .containsExactly(
                        "b goes without its optional dependency a, which would close a cycle.",
                        "b goes without its optional dependency b, which would close a cycle.",
                        "d cannot load before c as it asks, because that would close a cycle.");
    }

    @Test
    void aPassiveModLoadsOnlyForAModThatLoads() {
        declare("deep", "'passive': true");
        declare("shallow", "'passive': true, 'dependencies': ['deep']");
        declare("idle", "'passive': true, 'conflicts': ['app']");
        declare("unused", "'passive': true, 'dependencies': ['absent']");
        assertThat(builder().check())
                .matches(CheckReport::ok)
                .extracting(CheckReport::order)
                .isEqualTo(List.of());
        declare("app", "'optionalDependencies': ['shallow']");
        declare("doomed", "'dependencies': ['idle', 'absent']");
        assertThat(order()).containsExactly("deep", "shallow", "app");
    }

    @Test
    void aModWhoseFilesAreBadIsNoConflict() {
        declare("broken", "");
        home.write("mods/broken/mod.jar", "no jar");
        declare("picky", "'conflicts': ['broken']");
        assertThat(order()).containsExactly("picky");
    }

    @Test
    void aMistypedNameInTheListOfModsThatStayOffIsPointedOut() {
        declare("shop", "");
        home.write("disabled.json", "{\"disabled\": [\"Shop\"]}");
        assertThat(builder().check().warnings())
                .singleElement()
                .asString()
                .contains("disabled.json", "Did you mean \"shop\"?");
    }

    @Test
    void theRootIsTheSettingElsePluginsElseMods() {
        declare("a", "");
        home.declareVerbatim("../plugins/b", "{\"name\": \"b\", \"entry\": \"mod.jar\"}");
        assertThat(order()).containsExactly("b");
        home.write("lamella.json", "{\"ModsPath\": \"mods\"}");
        assertThat(order()).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"modsPath": "nowhere"}          | modsPath
            {"platform": "phone"}            | server, client, universal
            {"callbackTimeoutSeconds": 0}    | callbackTimeoutSeconds
            {"callbackTimeoutSeconds": "30"} | without quotes
            {"locale": "../x"}               | locale
            {"world": "../x"}                | world
            {"logLevels": {"a": "loud"}}     | logLevels.a
            {"locale" "de"}                  | line 1, column
            """)
    void badSettingsNameTheirCause(String json, String cause) {
        home.write("lamella.json", json);
        assertThatThrownBy(this::start)
                .isInstanceOf(HomeException.class)
                .hasMessageContainingAll("lamella.json", cause);
    }
}
