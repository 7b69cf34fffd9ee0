package dev.lamella.core.story;

import static dev.lamella.api.Problem.Code.REFUSED;
import static dev.lamella.core.fixture.OutcomeAssert.assertOutcome;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModType;
import dev.lamella.api.Outcome;
import dev.lamella.api.Platform;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.HomeException;
import dev.lamella.core.Lamella;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import dev.lamella.testkit.TestJar;
import dev.lamella.testkit.TestMod;
import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class EmbeddingTest extends InAHome {
    @ModType("echo")
    private static final class Echoes implements ModManager {
        @Override
        public ModEntry load(ModContext mod) {
            mod.commands()
                    .register(
                            mod.name(),
                            "Echoes",
                            args -> mod.runtime().options() + " "
                                    + mod.runtime().platform());
            return new ModEntry() {};
        }
    }

    private static Set<Thread> lamellaThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("lamella-"))
                .collect(Collectors.toSet());
    }

    @Test
    void aHostOnTheClassPathSharesPackagesAsAModule() throws Exception {
        Path api = home.jar(
                "host.jar",
                new TestJar()
                        .source("module-info", "module host { exports host.api; }")
                        .source("host.api.Greeter", "public interface Greeter { boolean seesSecret(); }")
                        .source("host.Secret", "public class Secret {}"));
        home.add(
                mod("a").against(api)
                        .needs("game@^3.0.0")
                        .module("requires host; provides host.api.Greeter with m.a.Hello;")
                        .type(
                                "Hello",
                                "public class Hello implements host.api.Greeter { public boolean seesSecret() { return Entry.sees(\"host.Secret\"); } }"));
        try (var loader = new URLClassLoader(new URL[] {api.toUri().toURL()})) {
            lamella = builder()
                    .host("game", "3.1")
                    .sharePackages("host", loader, "host.api")
                    .start();
            Class<?> greeter = loader.loadClass("host.api.Greeter");
            Object service = lamella.services().find(greeter).orElseThrow();
            assertThat(greeter.getMethod("seesSecret").invoke(service)).isEqualTo(false);
            checked("a").isRefused(Code.MISSING_DEPENDENCY);
        }
    }

    @Test
    void aHostInALayerOfItsOwnSharesItsModule() throws Exception {
        Path api = home.jar(
                "host.jar",
                new TestJar()
                        .source("module-info", "module host { exports host.api; }")
                        .source("host.api.Greeter", "public interface Greeter {}"));
        home.add(mod("a").against(api)
                .module("requires host; provides host.api.Greeter with m.a.Hello;")
                .type("Hello", "public class Hello implements host.api.Greeter {}"));
        Configuration resolved =
                ModuleLayer.boot().configuration().resolve(ModuleFinder.of(api), ModuleFinder.of(), Set.of("host"));
        Module host = ModuleLayer.boot()
                .defineModulesWithOneLoader(resolved, null)
                .findModule("host")
                .orElseThrow();
        lamella = builder().share(host).start();
        assertThat(lamella.services().all(Class.forName(host, "host.api.Greeter")))
                .hasSize(1);
        assertThatThrownBy(() -> builder().share(getClass().getModule())).hasMessageContaining("sharePackages");
    }

    @Test
    void aHostAddsAManagerOptionsAndAPlatform() {
        home.declare("a", "\"type\": \"echo\"");
        lamella = builder()
                .manager(new Echoes())
                .option("app", "gate")
                .platform(Platform.CLIENT)
                .start();
        assertThat(run("a")).isEqualTo("{app=gate} CLIENT");
    }

    @Test
    void twoRuntimesDoNotMeetAndCannotShareAHome() {
        TestMod counter = mod("a").members("static int count;")
                .command("count", "++count")
                .onEnable("mod.services().provide(String.class, \"a\");");
        home.add(counter);
        var other = new TestHome(work.resolve("other"));
        TestFiles.copy(home.file("mods"), other.file("mods"));
        start();
        try (Lamella second = Lamella.at(other.dir()).start()) {
            assertThat(List.of(
                            run("count"), run("count"), second.console("count").output()))
                    .containsExactly("1", "2", "1");
            run("unload a");
            assertThat(second.services().all(String.class)).containsExactly("a");
        }
        assertThatThrownBy(() -> builder().start())
                .isInstanceOf(HomeException.class)
                .hasMessageContaining("" + ProcessHandle.current().pid());
        assertThat(builder().check().ok()).isTrue();
    }

    @Test
    void closeLeavesNoThreadAndNothingInMemory() {
        Set<Thread> before = lamellaThreads();
        home.add(mod("a").onEnable(
                        "mod.scheduler().every(Duration.ofMillis(1), () -> mod.events().publish(\"\")); mod.events().on(String.class, text -> {});")
                .command("work", "1"));
        lamella = builder().watch().closeOnExit().start();
        lamella.events().on(String.class, text -> {});
        run("work");
        run("reload a");
        lamella.close();
        assertThat(before).containsAll(lamellaThreads());
        assertOutcome(lamella.mods().load("a").join().problems())
                .isRefused(Code.REFUSED)
                .mentioning("shutting down");
        var mods = new WeakReference<>(lamella.mods());
        lamella = null;
        awaitCollected(mods);
    }

    @Test
    void aModStopsTheRuntimeButNotTheJvm() {
        home.add(
                mod("a").onLoad("mod.runtime().label(\"gate 1\");")
                        .onEnable("trace(mod.runtime().label().get()); mod.runtime().stop();"),
                mod("b"));
        start();
        lamella.awaitClosed();
        assertThat(home.trace())
                .containsExactly("a:load", "b:load", "a:enable", "gate 1", "a:disable", "b:unload", "a:unload");
        assertThat(lamella.runtime().label()).isEmpty();
    }

    @Test
    void aPreparationThatThrowsFreesTheHome() {
        assertThatThrownBy(() -> builder()
                        .beforeStart(host -> host.commands().register("two  spaces", "", args -> ""))
                        .start())
                .isInstanceOf(IllegalArgumentException.class);
        start();
        assertThat(states()).isEmpty();
    }

    @Test
    void aHomeWhoseModsCanWriteNeverRunsOrInstallsWithoutItsLock() {
        home.write(".lamella", "a file where the folder should be");
        Path pack = home.build(mod("a"));
        assertThatThrownBy(this::start)
                .isInstanceOf(HomeException.class)
                .hasMessageContainingAll("cannot be locked", ".lamella is in the way");
        assertThatThrownBy(() -> builder().offline(List.of("install", pack.toString())))
                .isInstanceOf(HomeException.class);
        assertThat(home.file("mods/a")).doesNotExist();
    }

    @Test
    void theDefaultsApplyWhereTheSettingsCannotBeWritten() {
        home.add(mod("a").members("record Settings(int x) {}").command("x", "mod.config(new Settings(7)).get().x()"));
        home.write("mods/a/config", "the same");
        start();
        assertThat(run("x")).isEqualTo("7");
        awaitLogged("config.json cannot be written");
    }

    @Test
    void followsLinksToTheModsTheirJarsAndTheirData() throws IOException {
        Path built = home.build(mod("a").onLoad("Files.writeString(mod.dataDir().resolve(\"save\"), \"kept\");"));
        Files.createSymbolicLink(home.file("mods/a"), built);
        Files.createSymbolicLink(built.resolve("data"), Files.createDirectory(work.resolve("disk")));
        Files.createSymbolicLink(home.file("mods/b.jar"), work.resolve("nothing"));
        start();
        assertThat(states()).isEqualTo("a=enabled b.jar=failed");
        assertThat(work.resolve("disk/save")).hasContent("kept");
    }

    @Test
    void theVersionIsTheBuilds() {
        assertThat(Lamella.version()).hasToString(System.getProperty("lamella.version"));
    }

    @Test
    void anOperationThatIsAskedForBeforeTheStartRunsAfterIt() {
        home.add(mod("a"), mod("extra").with("passive", true));
        List<CompletableFuture<Outcome>> asked = new ArrayList<>();
        lamella = builder()
                .beforeStart(early -> {
                    asked.addAll(List.of(early.mods().load("a"), early.mods().load("extra")));
                    assertThatThrownBy(asked.get(0)::join).hasMessageContaining("beforeStart, cannot wait");
                    assertOutcome(early.console("reload a")).isRefused(REFUSED);
                })
                .start();
        assertThat(asked).hasSize(2).allMatch(outcome -> outcome.join().ok());
        assertThat(home.trace())
                .containsExactly("a:load", "a:enable", "a:ready", "extra:load", "extra:enable", "extra:ready");
    }
}
