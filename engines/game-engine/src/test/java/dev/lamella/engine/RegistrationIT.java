package dev.lamella.engine;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Platform;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestMod;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.Socket;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegistrationIT extends Hosted {
    private static final String STEPS = """
            @On(PRE_INIT) void preInit() { trace(mod.name() + " pre-init"); }
            @On(INIT) void init() { trace(mod.name() + " init"); }
            @On(EXIT) void exit() { trace(mod.name() + " exit"); }
            """;

    @Test
    void isQuietByDefault() {
        TestFiles.delete(home.file("mods/game-engine/config"));
        start();
        awaitOutput("engine", "framework-ready, game-ready, server-running");
        assertThat(run("engine")).contains("server 1\n", "(20 a second)");
        assertThat(lamella.runtime().label()).isEmpty();
        assertThat(refused("engine step")).contains("--set loop=manual");
        assertThat(refused("engine dance")).contains("Usage");
        run("reload game-engine");
        awaitOutput("engine", "server-running");
        assertThat(logs.text()).doesNotContain("mod.game-engine");
        assertThat(logs.complaints()).isEmpty();
    }

    @Test
    void startsTheBatchTogetherAndLetsEachModExitBeforeItsOnDisable() {
        home.add(
                game("a", STEPS)
                        .onEnable(
                                "mod.events().on(dev.lamella.engine.EngineEvent.Registered.class, e -> trace(\"batch\"));"),
                game("b", STEPS));
        startByHand();
        assertThat(home.trace())
                .filteredOn(line -> !line.endsWith(":load") && !line.endsWith(":ready"))
                .containsExactly("a:enable", "b:enable", "a pre-init", "b pre-init", "a init", "b init", "batch");
        run("reactivate b");
        assertThat(home.trace()).containsExactly("b exit", "b:disable", "b:enable", "b pre-init", "b init", "b:ready");
        lamella.close();
        assertThat(home.trace()).startsWith("b exit", "b:disable", "a exit", "a:disable");
    }

    @Test
    void changesTheGameOnlyBetweenTicksAndUnderEachModsLoader() {
        configure("{\"ticksPerSecond\": 1000}");
        home.add(game("a", """
                @On(TICK) void first() throws Exception { System.setProperty(mod.modDir().toString(), "in a tick"); Thread.sleep(2); }
                @On(TICK) void last() { System.clearProperty(mod.modDir().toString()); }
                """), game("b", """
                @On(INIT) void init() { look(); }
                @On(EXIT) void exit() { look(); }
                void look() {
                    Thread thread = Thread.currentThread();
                    trace("look " + System.getProperty(mod.modDir().resolveSibling("a").toString()) + " " + thread.getName()
                        + " " + (thread.getContextClassLoader() == mod.classLoader()));
                }
                """));
        start();
        IntStream.range(0, 20).forEach(i -> run("reactivate b"));
        assertThat(home.trace())
                .filteredOn(line -> line.startsWith("look"))
                .hasSize(41)
                .containsOnly("look null game-tick true");
    }

    @Test
    void aWrongDeclarationFailsOnlyItsModAndAReloadRollsBack() {
        String wrong = "@On(TICK) void move(int delta) {}";
        String good = "@Console(name = \"hello\", help = \"Greets\") String hello() { return \"hi\"; }";
        home.add(game("bad", wrong), game("good", good), game("twin", good));
        startByHand();
        assertThat(problemOf("bad").orElseThrow().message()).contains("m.bad.Rules.move()", "no parameters");
        assertThat(run("twin:hello")).isEqualTo("hi");
        home.add(game("good", wrong));
        assertThat(refused("reload good")).contains("m.good.Rules.move()");
        assertThat(run("hello")).isEqualTo("hi");
        assertThat(refused("hello there")).contains("too many words", "Usage: hello");
    }

    @Test
    void aConsoleMethodTakesItsSenderAndARecord() {
        home.add(game("farm", """
                record Sow(int rows, boolean deep) {}
                @Console(name = "farm sow", help = "Sows") String sow(Sender sender, Sow sow) { return sender.name() + " " + sow; }"""));
        startByHand();

        assertThat(run("farm sow 3 --deep")).isEqualTo("console Sow[rows=3, deep=true]");
        assertThat(refused("farm sow many")).contains("\"many\"", "Usage: farm sow ROWS [--deep]");
        assertThat(refused("engine stpe")).contains("\"stpe\"", "engine step [TICKS]");
    }

    @Test
    void aSubclassInAnotherModReplacesASingletonUntilItGoes() {
        TestMod bank = game("bank", """
                        @Console(name = "count", help = "x") String count() { return engine.singletons("money").toString(); }
                        """).module("exports m.bank;");
        with(bank, "Bank", """
                @Singleton(category = "money") public class Bank {
                    final Manager manager;
                    public Bank(Manager manager) { this.manager = manager; }
                    @On(INIT) void init() { manager.every(1, () -> Entry.trace(this)); }
                    @Console(name = "who", help = "x") public String toString() { return getClass().getSimpleName(); }
                }""");
        home.add(bank, with(mod("mint").needs("game-engine", "bank"), "Mint", """
                @Singleton class Mint extends m.bank.Bank { Mint(Manager manager) { super(manager); } }"""));
        startByHand();
        home.trace();
        run("engine step");
        assertThat(run("who") + run("count")).isEqualTo("Mint[Mint]");
        run("unload mint");
        run("engine step");
        assertThat(run("who") + run("count")).isEqualTo("Bank[Bank]");
        assertThat(home.trace()).containsExactly("Mint", "mint:disable", "mint:unload", "Bank");
        awaitNoLeaks();
    }

    @Test
    void keepsNothingOfAModThatUsedEverything() {
        configure("{\"profile\": true}");
        TestMod greedy = game("greedy", """
                @Component static class Gold { int coins; }
                record Ask(int n) implements Command<Ask> {}
                static final ThreadLocal<Object> LOCAL = new ThreadLocal<>();
                @On(UPDATE) void update(Entity entity, Gold gold) { LOCAL.set(this); throw new IllegalStateException() {}; }
                @Handle Ask ask(Ask ask) { return ask; }
                @Listen void hear(Ask ask) {}
                @Every(ticks = 1) void often() { manager.publish(manager.send(new Ask(1))); }
                @Remote Ask echo(Ask ask) { return ask; }
                @Remote CompletionStage<Ask> never() { return new CompletableFuture<>(); }
                @Initializer("slow") CompletionStage<Void> slow() { return new CompletableFuture<>(); }
                @Console(name = "grab", help = "x") CompletionStage<String> grab() {
                    Entity entity = engine.entities().create().add(new Gold());
                    String json = engine.entities().toJson(List.of(entity));
                    entity.destroy();
                    engine.entities().fromJson(json);
                    manager.after(Duration.ofDays(1), this::often);
                    engine.manager("by", "hand").add(new Object() { @On(TICK) void tick() {} });
                    engine.procedures().enter("slow").whenComplete((done, failure) -> often());
                    Peer server = engine.network().server().get();
                    server.call("never", Ask.class).whenComplete((ask, failure) -> often());
                    return server.call("echo", Ask.class, new Ask(7)).thenApply(ask -> "" + ask.n());
                }
                """).onReady("""
                var engine = mod.services().find(dev.lamella.engine.Engine.class).get();
                engine.submit(() -> engine.manager("a", "b").every(1, () -> trace("outsider")));
                """);
        home.add(greedy);
        lamella = Lamella.at(home.dir())
                .platform(Platform.UNIVERSAL)
                .option("loop", "manual")
                .start();
        awaitOutput("engine", "client-running");
        assertThat(run("grab")).isEqualTo("7");
        run("engine step 30");
        assertThat(home.trace()).filteredOn("outsider"::equals).hasSize(30);
        var loader =
                new WeakReference<>(lamella.mods().find("greedy").orElseThrow().classLoader());

        run("unload greedy");
        awaitNoLeaks();
        assertThat(loader.get()).isNull();
        run("engine step 2");
        assertThat(home.trace()).containsExactly("greedy:disable", "greedy:unload");
        assertThat(run("engine")).contains("entities    0");
    }

    @Test
    void startsAnewWhenItsOwnReloadIsRolledBack() {
        home.add(game("a", STEPS).onEnable("""
        Path flag = mod.modDir().resolve("fail-once");
        if (Files.deleteIfExists(flag)) throw new ModRefusal("not now");
        """));
        startByHand();
        home.write("mods/a/fail-once", "");
        assertThat(refused("reload game-engine")).contains("not now");
        awaitOutput("engine", "server-running");
        assertThat(home.trace()).containsSubsequence("a init", "a exit", "a init");
        awaitNoLeaks();
    }

    @Test
    void goesWithoutATraceItself() throws IOException {
        configure("{\"apps\": [{\"id\": 5, \"type\": \"lobby\", \"address\": \"0\"}]}");
        home.add(game("a", STEPS));
        start();
        awaitOutput("engine", "server-running");
        assertThat(lamella.runtime().label()).contains("lobby 5");
        int port =
                Integer.parseInt(run("engine").lines().findFirst().orElseThrow().replaceAll(".*:", ""));
        assertThat(Thread.getAllStackTraces().keySet())
                .extracting(Thread::getName)
                .contains("game-tick", "game-accept");
        try (var stranger = new Socket(InetAddress.getLoopbackAddress(), port)) {
            run("unload game-engine --cascade");
            awaitNoLeaks();
        }
        assertThat(lamella.runtime().label()).isEmpty();
        assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("game-"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"ticksPerSecond": 0}                                            | ticksPerSecond
            {"apps": [{"id": 1, "type": "server", "address": "0.0.0.0:0"}]}  | "secret"
            {"apps": [{"id": 1}]}                                            | type
            """)
    void explainsAWrongSetting(String json, String cause) {
        configure(json);
        start();
        assertThat(problemOf("game-engine").orElseThrow().message()).contains("config.json", cause);
    }
}
