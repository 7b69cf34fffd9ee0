package dev.lamella.core.facility.jvm;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.Lamella;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestJar;
import java.io.File;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShutdownHooksTest extends InAHome {
    private static String hook(String body) {
        return "Runtime.getRuntime().addShutdownHook(new Thread(() -> { " + body + " }, \"saver\"));";
    }

    @Test
    void aHookRunsOnceAfterOnUnloadAndBeforeTheNextVersion() {
        home.add(mod("a").onEnable("mod.own(() -> trace(\"a:close\"));" + hook("trace(\"a:hook\");")));
        start();
        home.trace();

        run("reload a");

        assertThat(home.trace("unload", "close", "hook", "load"))
                .containsExactly("a:close", "a:unload", "a:hook", "a:load");
        run("disable a");
        assertThat(home.trace("hook")).isEmpty();
        lamella.close();
        assertThat(home.trace("hook")).containsExactly("a:hook");
    }

    @Test
    void aHookThatWasRemovedDoesNotRun() {
        home.add(mod("a").onLoad("""
                Thread hook = new Thread(() -> trace("a:hook"));
                Runtime.getRuntime().addShutdownHook(hook);
                try { Runtime.getRuntime().addShutdownHook(hook); } catch (IllegalArgumentException e) { trace("twice"); }
                trace(Runtime.getRuntime().removeShutdownHook(hook) + " " + Runtime.getRuntime().removeShutdownHook(hook));"""));
        start();
        run("unload a");

        assertThat(home.wholeTrace()).contains("twice", "true false").doesNotContain("a:hook");
    }

    @Test
    void aHookCannotEndTheProcessInAnUnload() {
        home.add(mod("a").onLoad(hook("System.exit(3); Runtime.getRuntime().halt(4); trace(\"went on\");")));
        start();
        run("unload a");

        assertThat(home.wholeTrace()).contains("went on");
        awaitLogged("mod.a", "halt(4)", "ignored");
    }

    @Test
    void aHookThatHangsIsNamedAndTheUnloadGoesOn() {
        timeout(2);
        home.add(mod("a").onLoad(hook(hang("end"))));
        start();
        WeakReference<ClassLoader> loader = loaderOf("a");

        run("unload a");

        awaitLogged("mod.a", "its shutdown hook \"saver\"", "m.a.Entry");
        release("end");
        awaitCollected(loader);
    }

    @Test
    void aModThatFailsToLoadHasItsHookRunToo() {
        home.add(mod("a").onLoad(hook("trace(\"a:hook\");") + BOOM));
        start();

        assertThat(home.trace("hook")).containsExactly("a:hook");
    }

    @Test
    void aHostThatExitsWithoutClosingRunsTheHooks() throws Exception {
        home.add(mod("a").onLoad(hook("trace(\"a:hook\");")));
        Path host = home.jar(
                "host.jar",
                new TestJar()
                        .against(List.of(TestJar.locationOf(Lamella.class)))
                        .source("h.Main", """
                public class Main { public static void main(String[] args) { dev.lamella.core.Lamella.at(java.nio.file.Path.of(args[0])).start(); System.exit(7); } }"""));

        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        host + File.pathSeparator + System.getProperty("java.class.path"),
                        "h.Main",
                        home.dir().toString())
                .redirectErrorStream(true)
                .redirectOutput(work.resolve("output").toFile())
                .start();

        assertThat(process.waitFor()).isEqualTo(7);
        assertThat(home.trace("hook", "unload")).containsExactly("a:hook");
    }
}
