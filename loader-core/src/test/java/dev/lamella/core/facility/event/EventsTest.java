package dev.lamella.core.facility.event;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Cancellable;
import dev.lamella.api.Events;
import dev.lamella.api.ModEvent;
import dev.lamella.api.Priority;
import dev.lamella.api.Registration;
import dev.lamella.core.fixture.InAHome;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class EventsTest extends InAHome {
    private static final class Chat extends Cancellable {}

    @Test
    void reachesEnabledListenersOfSupertypesWithTheirOwnContextLoader() {
        home.add(mod("a").onEnable("mod.events().on(String.class, text -> { throw new AssertionError(\"boom\"); });"));
        home.add(
                mod("b").onLoad(
                                "mod.events().on(CharSequence.class, text -> trace(text + \":\" + (Thread.currentThread().getContextClassLoader() == mod.classLoader())));"));
        start();
        ClassLoader mine = Thread.currentThread().getContextClassLoader();
        lamella.events().publish("one");
        run("disable b");
        lamella.events().publish("two");
        run("enable b");
        lamella.events().publish(new StringBuilder("three"));
        assertThat(home.trace("true", "false")).containsExactly("one:true", "three:true");
        assertThat(Thread.currentThread().getContextClassLoader()).isSameAs(mine);
        awaitLogged("mod.a", "listener of java.lang.String", "boom");
    }

    @Test
    void goesByPriorityUntilItIsCancelled() {
        start();
        Events events = lamella.events();
        List<String> heard = new ArrayList<>();
        events.on(Chat.class, Priority.LAST, chat -> heard.add("last"));
        events.on(Object.class, chat -> heard.add("one"));
        events.on(Chat.class, chat -> heard.add("two"));
        events.on(Cancellable.class, Priority.FIRST, chat -> heard.add("first"));
        Registration censor = events.on(Chat.class, Priority.LATE, Chat::cancel);
        assertThat(events.publish(new Chat()).isCancelled()).isTrue();
        censor.close();
        assertThat(events.publish(new Chat()).isCancelled()).isFalse();
        assertThat(heard).containsExactly("first", "one", "two", "first", "one", "two", "last");
    }

    @Test
    void tellsOfEachStepAndOfTheStartAndTheShutdown() {
        home.declare("a", "");
        List<String> heard = new CopyOnWriteArrayList<>();
        lamella = builder()
                .beforeStart(host -> host.events()
                        .on(
                                Record.class,
                                event -> heard.add(
                                        event instanceof ModEvent step
                                                ? step.mod().name() + " " + step.step()
                                                : event.toString())))
                .start();
        lamella.close();
        assertThat(heard)
                .containsExactly(
                        "a LOADED",
                        "a ENABLED",
                        "a READY",
                        "StartupComplete[]",
                        "ShutdownStarted[]",
                        "a DISABLED",
                        "a UNLOADED");
    }

    @Test
    void aDisableWaitsForARunningListener() {
        home.add(mod("a").onEnable("mod.events().on(String.class, text -> { trace(\"in\"); " + hang("go")
                + " trace(\"out\"); });"));
        start();
        var publishing = CompletableFuture.supplyAsync(() -> lamella.events().publish("text"));
        awaitTraced("in");
        var disabling = lamella.mods().disable("a");
        eventually(() -> assertThat(states()).isEqualTo("a=disabled"));
        lamella.events().publish("turned away");
        release("go");
        CompletableFuture.allOf(publishing, disabling).join();
        assertThat(home.trace()).endsWith("in", "out", "a:disable");
    }
}
