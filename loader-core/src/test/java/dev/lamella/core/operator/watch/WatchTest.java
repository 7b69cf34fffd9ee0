package dev.lamella.core.operator.watch;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import java.util.Arrays;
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
}
