package dev.lamella.engine.net;

import static dev.lamella.engine.net.TopologyTest.app;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Platform;
import dev.lamella.api.Registration;
import dev.lamella.core.Lamella;
import dev.lamella.engine.App;
import dev.lamella.engine.Component;
import dev.lamella.engine.Engine;
import dev.lamella.engine.EngineEvent;
import dev.lamella.engine.Entity;
import dev.lamella.engine.Listen;
import dev.lamella.engine.Logs;
import dev.lamella.engine.Network;
import dev.lamella.engine.On;
import dev.lamella.engine.Peer;
import dev.lamella.engine.Remote;
import dev.lamella.engine.ServerCall;
import dev.lamella.engine.Singleton;
import dev.lamella.engine.Step;
import dev.lamella.engine.Subsystem;
import dev.lamella.engine.call.Owner;
import dev.lamella.engine.declare.Declarations;
import dev.lamella.engine.game.Game;
import dev.lamella.engine.game.Guest;
import dev.lamella.engine.loop.Clock;
import dev.lamella.engine.loop.Loop;
import dev.lamella.engine.loop.ReloadGuard;
import dev.lamella.testkit.TestHome;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Games with their own tick threads, over loopback ports that the system picks. */
abstract class Networked {
    static final Duration PATIENT = Duration.ofSeconds(30);

    static {
        Awaitility.setDefaultTimeout(Duration.ofSeconds(60));
    }

    @RegisterExtension
    final Logs logs = new Logs();

    final Deque<AutoCloseable> open = new ArrayDeque<>();

    /** An empty one, for the loops to ask whether a reload is under way. */
    private static Lamella runtime;

    @TempDir
    Path data;

    @BeforeAll
    static void startRuntime(@TempDir Path work) {
        runtime = Lamella.at(new TestHome(work).dir()).start();
    }

    @AfterAll
    static void stopRuntime() {
        runtime.close();
    }

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable each : open) {
            each.close();
        }
    }

    @Component("tag")
    static class Tag {
        final List<Integer> marks = new ArrayList<>();
        Entity self;
        String text = "";
    }

    @Singleton(replicated = true)
    static class Score {
        final Engine engine;
        final Map<String, Integer> points = new TreeMap<>();
        double rate;
        String motd = "";
        transient int own;

        Score(Engine engine) {
            this.engine = engine;
        }
    }

    @Subsystem
    static class Echo {
        final List<String> heard = new CopyOnWriteArrayList<>();
        final List<EngineEvent.Moved> moves = new CopyOnWriteArrayList<>();

        @Remote
        String echo(Peer caller, String text) {
            heard.add(text);
            return text == null ? null : caller.app().id() + text;
        }

        @Remote
        String repeat(int times) {
            return "x".repeat(times);
        }

        @Remote
        @ServerCall
        CompletionStage<Void> never() {
            return new CompletableFuture<>();
        }

        @ServerCall
        String greet(Peer caller) {
            heard.add("greeted");
            return "hello " + caller;
        }

        @ServerCall
        int mark(Entity entity, Tag tag, int mark) {
            tag.marks.add(mark);
            return tag.marks.size();
        }

        @On(Step.DESTROY)
        void gone(Entity entity, Tag tag) {
            heard.add(entity.moved() ? "moved" : "destroyed");
        }

        @Listen
        void moved(EngineEvent.Moved event) {
            moves.add(event);
        }

        @Listen
        void lost(EngineEvent.Disconnected event) {
            heard.add("lost " + event.peer());
        }
    }

    final class Node implements AutoCloseable {
        final Engine engine;
        final Transport transport;
        final Loop loop;
        final Echo echo;
        final Game game;
        private boolean closed;

        /** App 1 is a server at that port, and any other its client. */
        Node(int id, int port, String secret, Duration patience) {
            this(
                    id,
                    List.of(app(1, "server", "" + port), app(Math.max(id, 2), "client", null)),
                    new Topology.Secrets(secret, ""),
                    patience);
        }

        Node(int id, List<App> apps, Topology.Secrets secrets, Duration patience, Class<?>... classes) {
            Platform side = apps.contains(app(id, "client", null)) ? Platform.CLIENT : Platform.SERVER;
            Topology topology = Topology.of(side, apps, secrets, Map.of("app", "" + id));
            Logger log = LoggerFactory.getLogger("app" + id);
            var clock = new Clock(100, false);
            game = new Game(
                    new Owner("engine", getClass().getClassLoader(), log), topology, data, clock, true, patience);
            engine = game.engine();
            transport = new Transport(topology, game.network(), log, patience);
            loop = new Loop(game.mailbox(), new ReloadGuard(runtime.mods(), PATIENT), clock, log);
            open.push(this);
            var declared = Declarations.read(
                    "test",
                    Stream.concat(Stream.of(Echo.class), Stream.of(classes)).toList(),
                    side);
            echo = ask(() -> {
                join("test", declared);
                game.begin(transport::start);
                loop.beat(game::tick, 0, () -> {});
                return engine.manager("game", "main").find(Echo.class).orElseThrow();
            });
        }

        /** On the tick thread. */
        Registration join(String mod, Declarations declared) {
            var guest = new Guest(
                    new Owner(mod, getClass().getClassLoader(), LoggerFactory.getLogger(mod)),
                    declared,
                    Optional.empty(),
                    new Guest.Keeper() {
                        @Override
                        public <T> T keep(String key, T initial) {
                            return initial;
                        }
                    });
            game.registry().join(guest);
            return () -> game.registry().leave(guest);
        }

        int port() {
            return Integer.parseInt(transport.listening().orElseThrow().replaceAll(".*:", ""));
        }

        <T> T ask(Callable<T> question) {
            return engine.submit(question).join();
        }

        List<Peer> peers() {
            Network network = engine.network();
            return ask(() -> Stream.concat(network.server().stream(), network.clients().stream())
                    .toList());
        }

        CompletableFuture<String> call(String method, Object... arguments) {
            Peer peer = await().until(this::peers, peers -> !peers.isEmpty()).get(0);
            return ask(() -> peer.call(method, String.class, arguments));
        }

        /** Ends it as a crash would: the game saves nothing more. */
        void crash() {
            closed = true;
            close();
        }

        @Override
        public void close() {
            try {
                transport.close();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
            if (!closed) {
                closed = true;
                var ended = new CompletableFuture<Boolean>();
                game.mailbox().post(() -> {
                    game.end();
                    ended.complete(true);
                });
                ended.join();
            }
            loop.stop();
        }
    }

    static String failure(CompletableFuture<?> call) {
        return call.handle((result, e) -> e.getMessage()).join();
    }
}
