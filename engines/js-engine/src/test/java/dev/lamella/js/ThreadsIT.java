package dev.lamella.js;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Problem.Code;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ThreadsIT extends ScriptRuntimeFixture {
    private static final String STUBBORN = "for (;;) { try { for (;;) {} } catch (e) {} finally { continue; } }";

    @Test
    void scriptsThatPublishToEachOtherNeitherOverlapNorDeadlock() {
        String listens = """
                let count = 0;
                mod.events().on(Java.type("java.lang.String"), to => {
                    if (!to.startsWith(mod.name())) return;
                    const before = count;
                    Java.type("java.lang.Thread").yield();
                    count = before + 1;
                    if (to.length > 1) mod.events().publish(to.slice(1));
                });
                """;
        script("a", listens + command("a", "count"));
        script("b", listens + command("b", "count"));
        start();
        ExecutorService threads = Executors.newFixedThreadPool(4);
        try {
            IntStream.range(0, 400)
                    .mapToObj(i -> CompletableFuture.runAsync(
                            () -> lamella.events().publish(i % 2 == 0 ? "abab" : "baba"), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        } finally {
            threads.shutdown();
        }
        assertThat(List.of(ask("a"), ask("b"))).containsOnly("800");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mod.mods().reload(args[0]).join().ok()",
                "mod.mods().reload(args[0]).get().ok()",
                "mod.commands().execute('reload ' + args[0]).ok()"
            })
    void aScriptMayWaitForAnOperationOnAScriptEvenOnItself(String reload) {
        script("admin", "function onDisable() {}" + command("again", reload));
        script("b", "function onDisable() { console.log('stopped'); }");
        start();
        assertThat(ask("again b")).isEqualTo("true");
        assertThat(printed("b")).containsExactly("stopped");
        assertThat(ask("again admin")).isEqualTo("true");
    }

    @Test
    void anEndlessCallbackTimesOutAndTheNextScriptStarts() {
        script("a", STUBBORN);
        script("b", command("b", "1 + 1"));
        startImpatiently();
        assertThat(problemOf("a").code()).isEqualTo(Code.TIMEOUT);
        assertThat(ask("b")).isEqualTo("2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                STUBBORN,
                "(function again() { Promise.resolve().then(again).catch(again); })()",
                "/(a+)+\\1b/.test('a'.repeat(60) + 'cb')",
                "Array.prototype.includes.call({length: 2 ** 53}, 1)",
                "return new Promise(() => {})",
                "const next = () => Promise.resolve().then(next); next()",
                "for (;;) try { Java.type('java.util.stream.Stream').generate(() => 1).forEach(() => {}); } catch (e) {}"
            })
    void anEndlessCommandEnds(String loop) {
        script("a", command("a", "{ " + loop + " }") + command("b", "1 + 1"));
        startImpatiently();
        assertThat(refusal("a").message()).contains("callbackTimeoutSeconds");
        assertThat(ask("b")).isEqualTo("2");
    }

    @Test
    void anEndlessListenerEndsAndSaysWhere() {
        script("a", "mod.events().on(Java.type('java.lang.String'), () => {\n" + STUBBORN + "});");
        startImpatiently();
        lamella.events().publish("go");
        assertThat(awaitLog("callbackTimeoutSeconds")).contains("main.js:2").doesNotContain("com.oracle");
    }

    @Test
    void anEndlessIntervalEndsForGood() {
        script(
                "a",
                "let runs = 0; setInterval(() => { runs++; " + STUBBORN + "}, 1);"
                        + command("a", "{ setTimeout(() => console.log(runs), 50); }"));
        startImpatiently();
        awaitLog("callbackTimeoutSeconds");
        ask("a");
        await().until(() -> !printed("a").isEmpty());
        assertThat(printed("a")).containsExactly("1");
    }

    @Test
    void aScriptThatBlocksInJavaIsInterrupted() {
        script(
                "a",
                command(
                        "a",
                        "{ console.log('asleep'); for (;;) try { Java.type('java.lang.Thread').sleep(1e9); } catch (e) {} }"));
        script("b", command("b", "1 + 1"));
        startImpatiently();
        var sleeper = CompletableFuture.supplyAsync(
                () -> List.of(refusal("a").message(), "interrupted: " + Thread.interrupted()),
                task -> new Thread(task).start());
        awaitLog("asleep");
        assertThat(ask("b")).isEqualTo("2");
        assertThat(sleeper.join().toString()).contains("callbackTimeoutSeconds", "interrupted: false");
    }

    @Test
    void aScriptThatCannotBeInterruptedIsNamedToThoseWhoWait() {
        var gate = new Semaphore(0);
        script(
                "a",
                "mod.events().on(Java.type('java.util.concurrent.Semaphore'), gate => gate.acquireUninterruptibly());"
                        + command("b", "1 + 1"));
        startImpatiently();
        new Thread(() -> lamella.events().publish(gate)).start();
        await().until(gate::hasQueuedThreads);
        assertThat(refusal("b").message()).contains("the script a is stuck");
        gate.release();
        await().until(() -> lamella.commands().execute("b").ok());
    }

    @Test
    void aStuckScriptDelaysOnlyItsCallers() {
        var gate = new Semaphore(0);
        script(
                "a",
                "mod.events().on(Java.type('java.util.concurrent.Semaphore'), gate => gate.acquire());"
                        + command("a", "'free'"));
        script("b", command("call", "mod.commands().execute('a').output()") + command("b", "1 + 1"));
        start();
        new Thread(() -> lamella.events().publish(gate)).start();
        await().until(gate::hasQueuedThreads);
        var caller = CompletableFuture.supplyAsync(() -> ask("call"), task -> new Thread(task).start());
        assertThat(ask("b")).isEqualTo("2");
        assertThat(caller).isNotDone();
        gate.release();
        assertThat(caller.join()).isEqualTo("free");
    }

    @Test
    void usageGivesTheLineOfASlowCallAndCountsFailedTimers() {
        var stop = new AtomicBoolean();
        script("a", """
                setTimeout(() => { throw new Error("boom"); }, 0); Promise.reject(1);
                mod.events().on(Java.type("java.util.concurrent.atomic.AtomicBoolean"), stop => {
                    while (!stop.get()) {}
                });""");
        start();
        awaitLog("boom");
        new Thread(() -> lamella.events().publish(stop)).start();
        try {
            await().untilAsserted(() -> assertThat(lamella.mods().usage(Duration.ofMillis(300)))
                    .anyMatch(row -> row.mod().equals("a")
                            && row.errors() == 2
                            && row.slowestCallPlace().startsWith("main.js:3")));
        } finally {
            stop.set(true);
        }
    }

    /** Long enough for the engine's first callback on a busy machine. */
    private void startImpatiently() {
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": 6}");
        start();
    }
}
