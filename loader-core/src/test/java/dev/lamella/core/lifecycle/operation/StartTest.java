package dev.lamella.core.lifecycle.operation;

import static dev.lamella.api.Problem.Code.*;
import static dev.lamella.api.Problem.Code.TIMEOUT;
import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestJar;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A start takes its mods through each step in one go, and must still treat each callback by itself. */
class StartTest extends InAHome {

    @Test
    void goesOnPastAHangInAnyStepAndTheThreadThatWakesTakesNoFurtherOne() throws InterruptedException {
        timeout(2);
        String hang = "System.getProperties().put(\"stuck.\" + mod.name(), Thread.currentThread()); " + hang("end");
        home.add(mod("a"), mod("b").onLoad(hang), mod("c").onEnable(hang), mod("d").onReady(hang), mod("e"));
        start();
        assertThat(states()).isEqualTo("a=enabled b=failed c=disabled d=enabled e=enabled");
        problemOf("c").isRefused(TIMEOUT).mentioning("c did not finish onEnable");
        var before = home.wholeTrace();
        assertThat(before).containsOnlyOnce("e:load", "e:enable", "e:ready");

        release("end");
        for (String name : new String[] {"b", "c", "d"}) {
            ((Thread) System.getProperties().remove("stuck." + name)).join();
        }
        assertThat(home.wholeTrace()).isEqualTo(before);
        assertThat(states()).isEqualTo("a=enabled b=failed c=disabled d=enabled e=enabled");
    }

    @Test
    void aThreadThatHangsForGoodHoldsNoneOfTheModsThatWereToFollow() {
        timeout(2);
        home.add(mod("a").onLoad(hang("end")), mod("b").needs("a"), mod("c"));
        start();
        assertThat(states()).isEqualTo("a=failed b=failed c=enabled");
        var loader = loaderOf("c");
        run("unload c");
        awaitCollected(loader);
    }

    @Test
    void eachCallbackHasAWholeTimeOut() {
        timeout(2);
        for (String name : "abcdef".split("", 0)) {
            home.add(mod(name).onEnable("Thread.sleep(450);"));
        }
        start();
        assertThat(states()).isEqualTo("a=enabled b=enabled c=enabled d=enabled e=enabled f=enabled");
    }

    @Test
    void aListenerThatHangsBetweenTwoModsCostsNeither() {
        timeout(2);
        home.add(
                mod("a").onEnable("mod.events().on(ModEvent.class, event -> { if (event.mod().name().equals(\"b\")"
                        + " && event.step() == ModEvent.Step.ENABLED) { " + hang("end") + " } });"),
                mod("b"),
                mod("c"));
        start();
        assertThat(states()).isEqualTo("a=enabled b=enabled c=enabled");
        awaitLogged("mod.a", "did not finish a listener of ModEvent");
        assertThat(home.trace("ready")).containsExactly("a:ready", "b:ready", "c:ready");
    }

    @Test
    void aShutdownStopsItBeforeTheNextMod() {
        home.add(mod("a"), mod("b").onEnable("mod.runtime().stop();"), mod("c"));
        start();
        lamella.awaitClosed();
        assertThat(home.trace("enable", "ready", "disable"))
                .containsExactly("a:enable", "b:enable", "b:disable", "a:disable");
    }

    @Test
    void namesItsProcessInTheHomeAndNeverAnEarlierOne() {
        home.write(".lamella/pid", "1\n");
        start();
        assertThat(home.file(".lamella/pid"))
                .hasContent(String.valueOf(ProcessHandle.current().pid()));
    }

    @Test
    void freesTheHomeIfTheSharedModulesCannotBeDefined() throws Exception {
        home.add(mod("a"));
        Path jar = home.jar("host.jar", new TestJar().resource("java/host/Reserved.class", ""));
        try (var loader = new URLClassLoader(new URL[] {jar.toUri().toURL()})) {
            assertThatThrownBy(builder().sharePackages("host", loader, "java.host")::start)
                    .hasMessageContaining("java.host");
        }
        start();
        assertThat(states()).isEqualTo("a=enabled");
    }
}
