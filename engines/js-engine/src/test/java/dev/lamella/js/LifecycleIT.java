package dev.lamella.js;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Mod;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.CheckReport;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestFiles;
import org.junit.jupiter.api.Test;

class LifecycleIT extends ScriptRuntimeFixture {
    @Test
    void theTopLevelRunsAtLoadAndEachCallbackInItsTurn() {
        script("a", """
                console.log("top " + mod.name());
                for (const step of ["onLoad", "onReady", "checkDisable", "checkUnload", "onDisable", "onUnload"]) {
                    globalThis[step] = () => console.log(step);
                }
                const onEnable = context => console.log("onEnable", context === mod);
                """);
        start();
        ask("unload a");
        assertThat(printed("a"))
                .containsSubsequence(
                        "top a", "onLoad", "onEnable true", "onReady", "checkDisable", "onDisable", "onUnload")
                .contains("checkUnload");
    }

    @Test
    void aScriptRefusesAsAJavaModDoes() {
        script("a", "function checkUnload() { throw new (Java.type('dev.lamella.api.ModRefusal'))('still busy'); }");
        start();
        assertThat(refusal("unload a"))
                .returns(Code.REFUSED, Problem::code)
                .extracting(Problem::message)
                .asString()
                .contains("still busy");
    }

    @Test
    void eachScriptHasItsOwnLayerAndGlobalsAlsoWhenAnotherCallsIt() {
        script(
                "a",
                "var secret = 1; Array.prototype.extra = 2;" + command("a", "mod.commands().execute('b').output()"));
        script(
                "b",
                command(
                        "b",
                        "[typeof secret, typeof [].extra, (function () { return typeof this.secret; }).call(null)].join()"));
        start();
        assertThat(ask("a")).isEqualTo("undefined,undefined,undefined");
        assertThat(lamella.mods().all()).extracting(Mod::layer).hasSize(3).doesNotHaveDuplicates();
    }

    @Test
    void aJavaModMayDependOnAScriptAndTheEngineStaysUnderBoth() {
        script("z", "");
        home.add(mod("a").needs("z"));
        start();
        assertThat(lamella.mods().all()).extracting(Mod::name).containsExactly("js-engine", "z", "a");
        assertThat(refusal("unload z").code()).isEqualTo(Code.IN_USE);
        assertThat(refusal("unload js-engine").code()).isEqualTo(Code.IN_USE);
    }

    @Test
    void checkPassesWithTheEngineAndKnowsNoScriptWithoutIt() {
        script("a", "throw 'never run';");
        CheckReport report = Lamella.at(home.dir()).check();
        assertThat(report.problems()).isEmpty();
        assertThat(report.warnings())
                .singleElement()
                .asString()
                .startsWith("Scripts were not compiled")
                .endsWith(": a.");
        TestFiles.delete(home.file("mods/js-engine"));
        assertThat(Lamella.at(home.dir()).check().problems())
                .extracting(Problem::code)
                .containsExactly(Code.UNKNOWN_TYPE);
    }

    @Test
    void aSyntaxErrorRefusesAReloadBeforeAnythingStops() {
        script("a", "function onDisable() { console.log('stopped'); }");
        start();
        script("a", "\n\nlet = = 1;");
        assertThat(refusal("reload a").message()).contains("main.js:3");
        assertThat(printed("a")).isEmpty();
    }

    @Test
    void aFailedReloadBringsBackTheOldScriptWithItsOldFiles() {
        script("a", command("a", "require('./words').word"));
        home.write("mods/a/words.js", "exports.word = 'one';");
        start();
        script("a", "function onEnable() { missing(); }");
        home.write("mods/a/words.js", "exports.word = 'two';");
        assertThat(refusal("reload a").message()).contains("main.js:1", "missing");
        assertThat(ask("a")).isEqualTo("one");
    }

    @Test
    void aWatchedScriptIsReloadedWhenAFileThatItRequiresChanges() {
        script("a", "console.log(require('./parts/words'));");
        home.write("mods/a/parts/words.js", "module.exports = 'one';");
        lamella = Lamella.at(home.dir()).watch().start();
        home.write("mods/a/parts/words.js", "module.exports = 'two';");
        await().until(() -> printed("a").contains("two"));
    }

    @Test
    void aScriptIsCollectedAndThenTheEngine() {
        script("a", """
                setInterval(() => {}, 5);
                mod.events().on(Java.type("java.lang.String"), text => Promise.reject(new Error(/a+/.exec(text))));
                mod.services().provide(Java.type("java.lang.Runnable"), () => mod.mods().all().map(String));
                """ + command("a", "missing()"));
        start();
        lamella.events().publish("banana");
        lamella.services().find(Runnable.class).orElseThrow().run();
        refusal("a");
        ask("reload a");
        awaitNoLeaks();
        refusal("a");
        ask("unload js-engine --cascade");
        awaitNoLeaks();
    }

    @Test
    void aJavaModIsCollectedThoughAScriptMadeOneOfItsTypes() {
        home.add(mod("bank")
                .api("public enum Rate { LOW } public interface Tax { Rate rate(); }")
                .command("rate", "mod.services().find(m.bank.api.Api.Tax.class).get().rate()"));
        script(
                "a",
                "const Api = Java.type('m.bank.api.Api'); mod.services().provide(Api.Tax, new Api.Tax(() => Api.Rate.LOW));",
                "bank");
        start();
        assertThat(ask("rate")).isEqualTo("LOW");
        ask("reload bank");
        assertThat(ask("rate")).isEqualTo("LOW");
        awaitNoLeaks();
    }

    @Test
    void aStrangerIsCollectedThoughARunningScriptUsedItsService() {
        home.add(mod("stranger")
                .onEnable(
                        "mod.services().provide(java.util.function.Supplier.class, () -> new m.stranger.api.Api());"));
        script(
                "a",
                command(
                        "a",
                        "mod.services().find(Java.type('java.util.function.Supplier')).get().get().getClass().getName()"));
        start();
        assertThat(ask("a")).isEqualTo("m.stranger.api.Api");
        ask("unload stranger");
        awaitNoLeaks();
    }
}
