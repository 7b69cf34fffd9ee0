package dev.lamella.js;

import static dev.lamella.testkit.TestMod.mod;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Registration;
import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The script {@code a} calls {@code b}, on which it does not depend, while that is reloaded. */
@Timeout(120)
class ReloadIT extends ScriptRuntimeFixture {
    private static final String TYPES = """
            const IntSupplier = Java.type("java.util.function.IntSupplier");
            const AtomicInteger = Java.type("java.util.concurrent.atomic.AtomicInteger");
            const find = name => mod.services().find(Java.type("java.util.concurrent." + name)).get();
            const service = () => mod.services().find(IntSupplier).get();
            """;

    private static final String COUNTER = TYPES + """
            const count = mod.keep("count", new AtomicInteger());
            mod.services().provide(IntSupplier, () => count.incrementAndGet());
            mod.events().on(AtomicInteger, heard => heard.set(count.incrementAndGet()));
            function onDisable() {}
            """ + command("b", "count.incrementAndGet()");

    /** Its reload waits, without the lock, for {@link #pause}, and then needs the lock again. */
    private static final String PAUSING =
            COUNTER + "function onDisable() { console.log('stopping'); find('CompletableFuture').join(); }";

    private final CompletableFuture<Boolean> pause = new CompletableFuture<>();
    private final Semaphore gate = new Semaphore(0);
    private final List<Registration> provided = new ArrayList<>();

    @AfterEach
    void letGo() {
        pause.complete(true);
        gate.release();
        provided.forEach(Registration::close);
    }

    private void overlapping(String name, String source, String... dependencies) {
        script(name, source, dependencies);
        Path manifest = home.file("mods/" + name + "/manifest.json");
        TestFiles.write(
                manifest, new String(TestFiles.read(manifest), UTF_8).replaceFirst("\\{", "{\"overlap\": true, "));
    }

    @Test
    void scriptsOverlapEachWithTheExportsOfItsOwnSideAndKeepTakesOver() {
        overlapping("b", "exports.version = 'one';");
        overlapping("a", command("a", "require('b').version"), "b");
        lamella = Lamella.at(home.dir()).start();
        overlapping("b", "exports.version = 'bad'; function onEnable() { throw new Error('boom'); }");
        assertThat(lamella.console("reload b").problems().get(0).message()).contains("boom", "has not stopped");
        assertThat(lamella.console("a").output()).isEqualTo("one");
        overlapping(
                "b",
                "exports.version = 'two'; const kept = mod.keep('kept', {loads: 0}); kept.loads++;"
                        + command("b", "kept.loads"));
        assertThat(lamella.console("reload b").problems()).isEmpty();
        assertThat(lamella.console("reload b").problems()).isEmpty();
        assertThat(lamella.console("a").output() + lamella.console("b").output())
                .isEqualTo("two2");
    }

    @Test
    void aScriptHasAHealthCheckAndItsServicesErrorsAreCounted() {
        script("b", TYPES + """
                mod.services().provide(IntSupplier, () => { throw new Error("boom"); });
                async function checkHealth() { throw new Error("no database"); }""");
        lamella = Lamella.at(home.dir()).start();
        assertThat(lamella.console("health").output()).contains("b is unhealthy", "no database");
        assertThatThrownBy(lamella.services().find(IntSupplier.class).orElseThrow()::getAsInt)
                .hasMessageContaining("boom");
        assertThat(lamella.mods().usage(Duration.ofMillis(1)))
                .anyMatch(mod -> mod.mod().equals("b") && mod.errors() == 1);
    }

    @Test
    void aReloadWaitsForTheRestOfAnAsyncListener() {
        script("b", """
                const kept = mod.keep("kept", {heard: 0});
                mod.events().on(Java.type("java.lang.StringBuilder"), async () => {
                    await new Promise(done => setTimeout(done, 300));
                    kept.heard++;
                });
                """ + command("b", "kept.heard"));
        lamella = Lamella.at(home.dir()).start();
        lamella.events().publish(new StringBuilder());
        assertThat(lamella.console("reload b").problems()).isEmpty();
        assertThat(lamella.console("b").output()).isEqualTo("1");
    }

    @Test
    void noCallOrEventOfAScriptIsLostOverReloadsAndRollBacks() {
        script("b", COUNTER);
        script("a", TYPES + """
                let calls = 0, timer, kept;
                function call() {
                    kept = kept ?? service();
                    kept.getAsInt();
                    mod.events().publish(new AtomicInteger());
                    calls += 2;
                }
                function onReady() { timer = setInterval(call, 1); }
                """ + command("a", "call()") + command("calls", "{ clearInterval(timer); return calls; }"));
        start();
        var reloads = inBackground(() -> {
            for (int i = 0; i < 40; i++) {
                boolean good = i % 3 != 0;
                script("b", COUNTER + (good ? "" : "function onEnable() { throw new Error('bad'); }"));
                assertThat(lamella.mods().reload("b").join().ok()).isEqualTo(good);
            }
            return true;
        });
        do {
            ask("a");
        } while (!reloads.isDone());
        reloads.join();
        ask("calls");
        // A timer that was held may still be finishing, and each look at b's count adds one.
        var looks = new int[1];
        await().untilAsserted(() ->
                assertThat(Integer.parseInt(ask("b")) - ++looks[0]).isEqualTo(Integer.parseInt(ask("calls"))));
        assertThat(log).noneMatch(line -> line.startsWith("ERROR mod.a"));
        awaitNoLeaks();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "service().getAsInt()",
                "{ const heard = new AtomicInteger(); mod.events().publish(heard); return heard.get(); }",
                "mod.commands().execute('b').output()",
                "Java.type('java.util.Optional').of(0).map(x => service().getAsInt()).get()",
                "mod.services().find(Java.type('java.util.function.LongSupplier')).get().getAsLong()",
                "mod.commands().execute('c').output()"
            })
    void otherScriptsRunWhileOneIsHeld(String call) {
        startWithCaller(call);
        var reload = beginReload();
        var held = beginHeldCall();
        assertThat(ask("ping")).isEqualTo("pong");
        pause.complete(true);
        assertThat(reload.join().problems()).isEmpty();
        assertThat(held.reply.join().output()).isEqualTo("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"service().getAsInt()", "mod.commands().execute('c').output()"})
    void theTimeThatAScriptIsHeldDoesNotCountAgainstIt(String call) {
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": 7}");
        // Each callback keeps within the limit; together they pass it, and the engine's second of grace.
        String slow = "{ const end = Date.now() + 2800; while (Date.now() < end); }";
        startWithCaller(call);
        script(
                "b",
                COUNTER + "function onLoad() %1$s function onEnable() %1$s function onReady() %1$s".formatted(slow));
        var reload = beginReload();
        var held = beginHeldCall();
        long since = System.nanoTime();
        pause.complete(true);
        assertThat(held.reply.join().problems()).isEmpty();
        assertThat(Duration.ofNanos(System.nanoTime() - since)).isGreaterThan(Duration.ofSeconds(8));
        assertThat(reload.join().problems()).isEmpty();
    }

    @Test
    void aDrainingCallGetsTheLockThatAHeldScriptHad() {
        pause.complete(true);
        startWithCaller("{ find('Semaphore').acquire(); return service().getAsInt(); }");
        script("b", COUNTER + command("via", "mod.commands().execute('ping').output()"));
        ask("reload b");
        var first = new Caller("a");
        await().until(gate::hasQueuedThreads);
        var draining = new Caller("via");
        await().until(() -> isIn(draining.thread, "ScriptLock"));
        var reload = lamella.mods().reload("b");
        await().until(() -> Thread.getAllStackTraces().keySet().stream().anyMatch(thread -> isIn(thread, ".Drain")));
        gate.release();
        assertThat(reload.join().problems()).isEmpty();
        assertThat(List.of(draining.reply.join().output(), first.reply.join().output()))
                .containsExactly("pong", "1");
    }

    @Test
    void anInterruptEndsAHeldScriptAndLeavesTheLockFree() {
        startWithCaller("{ try { service().getAsInt(); } finally { console.log('went on'); } }");
        var reload = beginReload();
        var held = beginHeldCall();
        held.thread.interrupt();
        assertThat(held.reply.join().problems().get(0).message()).contains("interrupt");
        pause.complete(true);
        assertThat(reload.join().problems()).isEmpty();
        assertThat(printed("a")).isEmpty();
        assertThat(ask("c")).isEqualTo("1");
    }

    @Test
    void aHandleTakesVarargsAndTypeTokensAsItsInterfaceDoes() {
        home.add(mod("lib")
                .api("""
                        public interface Tools {
                            default String join(String... words) { return String.join("+", words); }
                            default <T> String kind(Class<T> type, T value) { return "" + type.isInstance(value); }
                        }
                        """)
                .onEnable("mod.services().provide(m.lib.api.Api.Tools.class, new m.lib.api.Api.Tools() {});"));
        script(
                "a",
                TYPES + "const tools = () => mod.services().find(Java.type('m.lib.api.Api').Tools).get();"
                        + command("a", "tools().join('x', 'y') + ' ' + tools().kind(IntSupplier, () => 1)"),
                "lib");
        start();
        assertThat(ask("a")).isEqualTo("x+y true");
    }

    @Test
    void aKeptMapGoesOnUntilAScriptsObjectIsPutInIt() {
        script(
                "a",
                "const map = mod.keep('state', new (Java.type('java.util.HashMap'))());"
                        + command("a", "map.merge('n', 1, (x, y) => x + y)")
                        + command("spoil", "{ map.put('bad', {x: 1}); }"));
        start();
        ask("a");
        ask("reload a");
        assertThat(ask("a")).isEqualTo("2");
        ask("spoil");
        assertThat(refusal("reload a").message()).contains("\"state\"", "ScriptValue", "keep only its data");
        assertThat(ask("a")).isEqualTo("3");
    }

    private void startWithCaller(String call) {
        script("a", TYPES + command("a", call) + command("ping", "'pong'"));
        script("b", PAUSING);
        script(
                "c",
                TYPES + command("c", "service().getAsInt()")
                        + "mod.services().provide(Java.type('java.util.function.LongSupplier'), () => service().getAsInt());");
        start();
        provided.add(lamella.services().provide(CompletableFuture.class, pause));
        provided.add(lamella.services().provide(Semaphore.class, gate));
    }

    private CompletableFuture<Reply> beginReload() {
        var reload = inBackground(() -> lamella.console("reload b"));
        awaitLog("stopping");
        return reload;
    }

    private Caller beginHeldCall() {
        var caller = new Caller("a");
        await().until(() -> isIn(caller.thread, ".Hold") && caller.thread.getState() == Thread.State.WAITING);
        return caller;
    }

    private static boolean isIn(Thread thread, String className) {
        return Arrays.stream(thread.getStackTrace())
                .anyMatch(frame -> frame.getClassName().endsWith(className));
    }

    private static <T> CompletableFuture<T> inBackground(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, task -> new Thread(task).start());
    }

    /** A command that runs on a thread of its own. */
    private static final class Caller {
        final CompletableFuture<Reply> reply = new CompletableFuture<>();
        final Thread thread;

        Caller(String line) {
            thread = new Thread(() -> reply.complete(lamella.commands().execute(line)));
            thread.start();
        }
    }
}
