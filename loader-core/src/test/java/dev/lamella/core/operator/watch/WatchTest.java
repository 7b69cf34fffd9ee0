package dev.lamella.core.operator.watch;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModType;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class WatchTest extends InAHome {
    private int markers;

    private void watch() {
        lamella = builder().watch().start();
        home.trace();
    }

    private void awaitStates(String states) {
        eventually(() -> assertThat(states()).isEqualTo(states));
    }

    /** Returns once the watcher has dealt with every change made so far, since it has loaded a mod that came later. */
    private void awaitQuiet() {
        String marker = "marker" + markers++;
        home.declare(marker, "");
        eventually(() -> assertThat(states()).contains(marker + "=enabled"));
    }

    @Test
    void loadsReloadsAndUnloadsAsFilesComeChangeAndGo() {
        home.add(mod("a").tag("v1").asJar("a-1.jar"), mod("base"), mod("app").needs("base"));
        watch();
        home.add(mod("a").tag("v2").asJar("a-2.jar"));
        TestFiles.delete(home.file("mods/a-1.jar"));
        TestFiles.delete(home.file("mods/base"));
        awaitTraced("v2:ready");
        awaitLogged("unload base (base 1.0.0), asked by the watcher, failed", "in use by app");

        home.declare("user", "\"dependencies\": [\"zlib\"]");
        TestFiles.delete(home.file("mods/a-2.jar"));
        awaitStates("app=enabled base=enabled user=failed");
        home.declare("zlib", "\"passive\": true");
        awaitStates("app=enabled base=enabled user=enabled zlib=enabled");
    }

    @Test
    void aNewJarBesideTheOldOneTakesOverWhenThatGoes() {
        home.add(mod("a").tag("v1").asJar("a-1.jar"), mod("app").needs("a"));
        watch();
        home.add(mod("a").tag("v2").asJar("a-2.jar"));
        awaitLogged("Keep one");
        TestFiles.delete(home.file("mods/a-1.jar"));
        awaitTraced("v2:ready");
        awaitStates("a=enabled app=enabled");
    }

    @Test
    void aBadCopyLeavesTheOldVersionRunningAndAWholeOneIsTakenOnce() {
        home.add(mod("a").tag("v1"));
        watch();
        byte[] jar = TestFiles.read(home.build(mod("a").tag("v2")).resolve("mod.jar"));
        TestFiles.write(home.file("mods/a/mod.jar"), Arrays.copyOf(jar, jar.length / 2));
        awaitLogged("reload a (a 1.0.0), asked by the watcher", "failed", "cut short");
        TestFiles.write(home.file("mods/a/mod.jar"), jar);
        awaitQuiet();
        assertThat(home.trace("load", "unload")).containsExactly("v1:unload", "v2:load");
    }

    @Test
    void ignoresWhatAModWritesAndWhatAnOperationHasTakenIn() {
        home.add(
                mod("a").onEnable(
                                "for (Path folder : List.of(mod.dataDir(), mod.configDir(), mod.modDir())) Files.writeString(folder.resolve(\"log\"), \"x\");"),
                mod("b"),
                mod("c"));
        watch();
        Path update = home.build(mod("b").tag("installed"));
        run("install \"" + update + "\"");
        run("unload c");
        home.add(mod("c").tag("unwanted"));
        awaitQuiet();
        assertThat(home.trace("load")).containsExactly("installed:load");
    }

    @Test
    void takesVersionsThatNeedEachOtherTogetherEvenIfTheyComeApart() {
        home.add(mod("base"), mod("app").needs("base@^1.0.0"));
        watch();
        home.add(mod("base").version("2.0.0").tag("base2"));
        awaitLogged("reload base (base 1.0.0, base 2.0.0), asked by the watcher", "failed", "app needs base");
        home.add(mod("app").needs("base@^2.0.0").tag("app2"));
        awaitTraced("app2:ready");
        assertThat(home.trace("load")).containsExactly("base2:load", "app2:load");
    }

    @Test
    void aModThatFailedStartsOnceItsCodeIsMendedAndSoDoItsDependents() {
        home.add(mod("a").onEnable(BOOM), mod("b").needs("a"), mod("c").needs("a"), mod("d").onLoad(BOOM));
        watch();
        run("disable c");
        home.add(mod("a"), mod("d"));
        awaitStates("a=enabled b=enabled c=disabled d=enabled");
    }

    @Test
    void aModThatFailedStartsOnceItsSettingsAreMended() {
        String reads = "record Settings(int size) {} mod.config(new Settings(1));";
        home.add(
                mod("a").onEnable(reads),
                mod("b").onLoad(reads),
                mod("c").onLoad(reads).asJar("c-1.jar"));
        List.of("a", "b", "c").forEach(mod -> home.write("mods/" + mod + "/config/config.json", "{,}"));
        watch();
        assertThat(states()).isEqualTo("a=disabled b=failed c=failed");
        List.of("a", "b", "c").forEach(mod -> home.write("mods/" + mod + "/config/config.json", "{}"));
        awaitStates("a=enabled b=enabled c=enabled");
    }

    @Test
    void showNeverSaysOfAModThatFailedThatItWasDisabledOnRequest() {
        home.add(mod("a").onEnable(BOOM), mod("b").needs("a"));
        start();
        run("reload a");
        assertThat(run("show a")).contains("a failed to enable before its last reload");
        assertThat(run("show b")).contains("b failed to enable before its last reload");
        run("disable a");
        assertThat(run("show a")).contains("a was disabled on request");
    }

    @Test
    void anOptionalDependencyThatArrivesWithItsUserIsBound() {
        home.add(mod("changed"));
        watch();
        home.add(
                mod("zlib"),
                mod("ylib"),
                mod("arrived").wants("zlib").command("one", "sees(\"m.zlib.api.Api\")"),
                mod("changed").wants("ylib").command("two", "sees(\"m.ylib.api.Api\")"));
        eventually(() -> assertThat(run("one") + " " + run("two")).isEqualTo("true true"));
    }

    /** Runs mods that write a file into their own folder, at once or a little after each enable. */
    @ModType("writer")
    public static final class Writers implements ModManager {
        final Map<String, Integer> loads = new ConcurrentHashMap<>();

        @Override
        public ModEntry load(ModContext context) {
            loads.merge(context.name(), 1, Integer::sum);
            return new ModEntry() {
                @Override
                public void onEnable(ModContext mod) {
                    Runnable write = () -> TestFiles.write(
                            mod.modDir()
                                    .resolve(mod.name().equals("dated") ? System.nanoTime() + ".log" : "state.json"),
                            "" + System.nanoTime());
                    if (!mod.name().equals("now")) {
                        mod.scheduler().after(Duration.ofMillis(300), write);
                    } else {
                        write.run();
                    }
                }
            };
        }
    }

    @Test
    void aScriptThatWritesIntoItsOwnFolderDoesNotReloadForEver() {
        for (String name : List.of("now", "later", "dated")) {
            home.declareVerbatim(name, "{\"name\": \"" + name + "\", \"type\": \"writer\", \"entry\": \"main.txt\"}");
            home.write("mods/" + name + "/main.txt", "1");
        }
        var writers = new Writers();
        lamella = builder().manager(writers).watch().start();
        home.write("mods/now/words.csv", "edited");
        awaitLogged("later/state.json changes after each reload");
        awaitLogged("dated/", ".log changes after each reload");
        awaitQuiet();
        assertThat(writers.loads).containsEntry("now", 2);
        int before = writers.loads.get("later");
        home.write("mods/later/main.txt", "2");
        eventually(() -> assertThat(writers.loads).containsEntry("later", before + 1));
        awaitQuiet();
        awaitQuiet();
        assertThat(writers.loads).containsEntry("later", before + 1);
    }

    @Test
    void aScriptThatHasJustBeenEmptiedDoesNotReplaceTheOneThatRuns() {
        home.declareVerbatim("a", "{\"name\": \"a\", \"type\": \"writer\", \"entry\": \"main.txt\"}");
        home.write("mods/a/main.txt", "1");
        home.write("mods/a/part.txt", "1");
        var writers = new Writers();
        lamella = builder().manager(writers).watch().start();
        home.write("mods/a/part.txt", "");
        awaitLogged("part.txt of a is empty now");
        log.clear();
        home.write("mods/a/main.txt", "2");
        awaitLogged("part.txt of a is empty now");
        assertThat(writers.loads).containsEntry("a", 1);
        home.write("mods/a/part.txt", "2");
        eventually(() -> assertThat(writers.loads).containsEntry("a", 2));
    }

    @Test
    void takesAnUpdateThatBrokeALinkOnceItsUserIsUpdatedToo() {
        home.add(
                mod("base").api("public static int price() { return 1; }"),
                mod("app").needs("base").command("buy", "m.base.api.Api.price()"));
        watch();
        home.add(mod("base").api("public static long price() { return 2; }"));
        awaitLogged("asked by the watcher", "failed", "app calls int Api.price()");
        home.add(mod("app").needs("base").command("buy", "m.base.api.Api.price()"));
        eventually(() -> assertThat(run("buy")).isEqualTo("2"));
    }

    @Test
    void aFolderThatHasLostOnlyItsManifestLeavesItsModRunning() {
        home.add(mod("a"));
        watch();
        TestFiles.delete(home.file("mods/a/manifest.json"));
        awaitQuiet();
        assertThat(states()).startsWith("a=enabled");
        TestFiles.delete(home.file("mods/a"));
        awaitTraced("a:unload");
    }

    @Test
    void anUpdateThatFailedOnTheSettingsIsTriedAgainOnceTheyAreMended() {
        home.add(mod("a")).write("mods/a/config/config.json", "{\"size\": \"six\"}");
        watch();
        home.add(mod("a").tag("v2").onEnable("record Settings(int size) {} mod.config(new Settings(1));"));
        awaitLogged("asked by the watcher", "failed", "size");
        home.write("mods/a/config/config.json", "{\"size\": 6}");
        awaitTraced("v2:ready");
    }
}
