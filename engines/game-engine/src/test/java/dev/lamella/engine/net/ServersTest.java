package dev.lamella.engine.net;

import static dev.lamella.engine.net.TopologyTest.app;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Platform;
import dev.lamella.api.Registration;
import dev.lamella.engine.App;
import dev.lamella.engine.Component;
import dev.lamella.engine.EngineEvent;
import dev.lamella.engine.Entity;
import dev.lamella.engine.Network;
import dev.lamella.engine.Procedures;
import dev.lamella.engine.declare.Declarations;
import dev.lamella.engine.entity.Ids;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A gate, 1, and two maps, 2 and 3. */
class ServersTest extends Networked {
    private static final Topology.Secrets SECRETS = new Topology.Secrets("for the clients", "only for the servers");

    /** Each server is started after those that it connects to, and so knows their ports. */
    private final int[] ports = new int[4];

    private List<App> apps() {
        return List.of(
                app(1, "gate", "" + ports[1]),
                app(2, "map", "" + ports[2]),
                app(3, "map", "" + ports[3]),
                app(4, "client", null));
    }

    private Node start(int id, Class<?>... classes) {
        var node = new Node(id, apps(), SECRETS, PATIENT, classes);
        ports[id] = node.port();
        return node;
    }

    private static <T> CompletableFuture<T> on(Node node, Function<Network, CompletableFuture<T>> call) {
        return node.ask(() -> call.apply(node.engine.network()));
    }

    private static void awaitServers(Node node, int count) {
        await().until(() -> node.ask(() -> node.engine.network().servers().size()) == count);
    }

    /** Servers that start from now on reach the gate through it. */
    private Relay relayTo(Node gate) throws IOException {
        var relay = new Relay(gate.port(), false);
        open.push(relay);
        ports[1] = relay.port();
        return relay;
    }

    /** Server 2, which is connected to the gate but hears no more from it. */
    private Node startWithoutAnswers(Relay relay) {
        Node west = start(2, Tag.class);
        awaitServers(west, 1);
        relay.dropAnswers();
        return west;
    }

    private static Entity tagged(Node node) {
        return node.ask(() -> {
            var tag = new Tag();
            tag.self = node.engine.entities().create().add(tag);
            tag.marks.add(7);
            return tag.self;
        });
    }

    private static List<Long> ids(Node node) {
        return node.ask(
                () -> node.engine.entities().all().stream().map(Entity::id).toList());
    }

    @Test
    void callsByIdAndByTypeInBothDirectionsAndItself() {
        Node gate = start(1);
        Node east = start(3);
        awaitServers(gate, 1);
        awaitServers(east, 1);
        assertThat(on(gate, net -> net.call("MAP", "greet", String.class)).join())
                .isEqualTo("hello gate 1");
        assertThat(on(east, net -> net.call(1, "greet", String.class)).join()).isEqualTo("hello map 3");
        assertThat(on(gate, net -> net.call(1, "greet", String.class)).join()).isEqualTo("hello gate 1");
        assertThat(on(gate, net -> net.servers().get(0).call("greet", String.class))
                        .join())
                .isEqualTo("hello gate 1");
        assertThat(gate.peers()).isEmpty();
    }

    @Test
    void callsToAnEntityArriveInOrder() {
        Node gate = start(1);
        Node west = start(2, Tag.class);
        awaitServers(gate, 1);
        Entity entity = tagged(west);
        List<CompletableFuture<Integer>> sizes = gate.ask(() -> IntStream.range(0, 3000)
                .mapToObj(i -> gate.engine.network().callEntity(entity.id(), "mark", Integer.class, i))
                .toList());
        assertThat(sizes.stream().map(CompletableFuture::join))
                .isEqualTo(IntStream.range(2, 3002).boxed().toList());
    }

    @Test
    void eachFailureHasItsCause() {
        Node gate = start(1);
        Node west = start(2, Tag.class);
        awaitServers(gate, 1);
        long bare = west.ask(() -> west.engine.entities().create().id());
        assertThat(failure(on(gate, net -> net.callEntity(bare, "mark", Void.class, 1))))
                .contains("on map 2", "has no Tag");
        assertThat(failure(on(gate, net -> net.callEntity(bare + (1 << 18), "mark", Void.class, 1))))
                .contains("no such entity");
        assertThat(failure(on(gate, net -> net.callEntity(bare, "greet", Void.class))))
                .contains("no such @ServerCall method for an entity");
        assertThat(failure(on(gate, net -> net.call(2, "echo", Void.class, ""))))
                .contains("no such @ServerCall method");
        assertThat(failure(on(gate, net -> net.call(3, "greet", Void.class)))).contains("map 3", "is down");
        assertThat(failure(on(gate, net -> net.call(4, "greet", Void.class)))).contains("no server with that id");
        assertThat(failure(on(gate, net -> net.call("bank", "greet", Void.class))))
                .contains("no app of the type bank");
        CompletableFuture<Void> pending = on(gate, net -> net.call(2, "never", Void.class));
        west.close();
        assertThat(failure(pending)).contains("the peer is lost");
    }

    @Test
    void aClientCanNeitherCallNorPoseAsAServer() {
        Node gate = start(1);
        var client = new Node(4, apps(), new Topology.Secrets(SECRETS.clients(), ""), PATIENT);
        for (String method : List.of("greet", "server/greet", Moves.METHOD)) {
            assertThat(failure(client.call(method))).contains("no such remote method");
        }
        assertThat(failure(on(client, net -> net.call(1, "greet", Void.class)))).contains("only its own server");

        new Node(2, apps(), new Topology.Secrets(SECRETS.clients(), "a guess at the other secret"), PATIENT);
        await().until(() -> logs.text().contains("the server secrets differ"));
        new Node(
                3,
                List.of(apps().get(0), app(3, "client", null)),
                new Topology.Secrets(SECRETS.clients(), ""),
                PATIENT);
        await().until(() -> logs.text().contains("has no client 3"));
        assertThat(gate.ask(() -> gate.engine.network().servers())).isEmpty();
        assertThat(gate.echo.heard).isEmpty();
    }

    @Test
    void anEntityMovesUnderANewIdOrComesBack() {
        Node gate = start(1);
        Node west = start(2, Tag.class);
        Entity entity = tagged(west);
        assertThat(failure(on(west, net -> net.move(entity, 3)))).contains("is down");
        assertThat(west.echo.heard).isEmpty();

        Node east = start(3, Tag.class);
        awaitServers(west, 2);
        awaitServers(gate, 2);
        assertThat(failure(on(west, net -> net.move(entity, 1)))).contains("\"tag\"", "is unknown");
        assertThat(west.ask(() -> entity.get(Tag.class).self)).isSameAs(entity);
        assertThat(ids(west)).containsExactly(entity.id());

        long id = on(west, net -> net.move(west.engine.entities().all().get(0), 3))
                .join();
        assertThat(ids(west)).isEmpty();
        assertThat(west.echo.heard).containsOnly("moved");
        assertThat(east.ask(() ->
                        east.engine.entities().all().get(0).get(Tag.class).self.id()))
                .isEqualTo(id)
                .isNotEqualTo(entity.id());
        assertThat(on(gate, net -> net.callEntity(id, "mark", Integer.class, 8)).join())
                .isEqualTo(2);
        assertThat(failure(on(gate, net -> net.callEntity(entity.id(), "mark", Void.class, 8))))
                .contains("has moved");
    }

    @Test
    void anEntityArrivesOnceThoughTheAnswerIsLost() throws IOException {
        Node gate = start(1, Tag.class);
        Relay relay = relayTo(gate);
        Node west = startWithoutAnswers(relay);
        Entity entity = tagged(west);
        CompletableFuture<Long> moved = on(west, net -> net.move(entity, 1));
        await().until(() -> !ids(gate).isEmpty());
        relay.cut();
        long id = moved.join();
        assertThat(ids(gate)).containsExactly(id);
        assertThat(ids(west)).isEmpty();
    }

    @Test
    void anEntityArrivesOnceThoughBothServersRestartBeforeTheAnswer() throws IOException {
        Node gate = start(1, Tag.class);
        Relay relay = relayTo(gate);
        Node west = startWithoutAnswers(relay);
        Entity entity = tagged(west);
        var unused = on(west, net -> net.move(entity, 1));
        long id = await().until(() -> ids(gate), ids -> !ids.isEmpty()).get(0);
        west.close();
        gate.close();

        ports[1] = 0;
        ports[2] = 0;
        Node newGate = start(1, Tag.class);
        Node newWest = start(2, Tag.class);
        await().untilAsserted(
                        () -> assertThat(newWest.echo.moves).containsExactly(new EngineEvent.Moved(entity.id(), id)));
        // The game restores what it has saved itself.
        assertThat(ids(newGate)).isEmpty();
        assertThat(ids(newWest)).isEmpty();
    }

    private static String save(Node node) {
        return node.ask(
                () -> node.engine.entities().toJson(node.engine.entities().all()));
    }

    private Node afterACrash(int id, String saved) {
        ports[id] = 0;
        Node node = start(id, Tag.class);
        await().until(() -> node.ask(() -> node.engine.procedures().active().contains(Procedures.SERVER_RUNNING)));
        node.ask(() -> node.engine.entities().fromJson(saved));
        return node;
    }

    @Test
    void afterACrashOfBothServersAMovedEntityIsOnOneOfThem() throws IOException {
        Node gate = start(1, Tag.class);
        Node west = start(2, Tag.class);
        awaitServers(west, 1);
        List<Entity> crowd = List.of(tagged(west), tagged(west), tagged(west), tagged(west));
        String savedInTheWest = save(west);
        long saved = on(west, net -> net.move(crowd.get(0), 1)).join();
        gate.ask(() -> gate.engine.entities().find(saved).orElseThrow().get(Tag.class).text = "changed at the gate");
        String savedAtTheGate = save(gate);
        long unsaved = on(west, net -> net.move(crowd.get(1), 1)).join();
        long destroyed = on(west, net -> net.move(crowd.get(2), 1)).join();
        gate.ask(() -> {
            gate.engine.entities().find(destroyed).orElseThrow().destroy();
            return true;
        });
        west.crash();
        gate.crash();
        Files.writeString(data.resolve("moves-1.jsonl"), "{\"kind\":\"CA", StandardOpenOption.APPEND);

        Node newGate = afterACrash(1, savedAtTheGate);
        Node newWest = afterACrash(2, savedInTheWest);

        assertThat(ids(newWest)).containsExactly(crowd.get(3).id());
        assertThat(ids(newGate)).containsExactlyInAnyOrder(saved, unsaved);
        assertThat(save(newGate)).contains("changed at the gate");
        awaitServers(newWest, 1);
        long last = on(newWest, net -> net.move(newWest.engine.entities().all().get(0), 1))
                .join();
        newGate.crash();
        assertThat(ids(afterACrash(1, savedAtTheGate))).containsExactlyInAnyOrder(saved, unsaved, last);
    }

    @Test
    void anEntityArrivesOnceThoughBothServersCrashBeforeTheAnswer() throws IOException {
        Node gate = start(1, Tag.class);
        Node west = startWithoutAnswers(relayTo(gate));
        Entity entity = tagged(west);
        String saved = save(west);
        var unused = on(west, net -> net.move(entity, 1));
        long id = await().until(() -> ids(gate), ids -> !ids.isEmpty()).get(0);
        west.crash();
        gate.crash();

        Node newGate = afterACrash(1, "[]");
        Node newWest = afterACrash(2, saved);
        await().untilAsserted(
                        () -> assertThat(newWest.echo.moves).containsExactly(new EngineEvent.Moved(entity.id(), id)));
        assertThat(ids(newGate)).containsExactly(id);
        assertThat(ids(newWest)).isEmpty();
    }

    @Test
    void aMoveThatCannotBeRecordedLeavesTheEntityWhereItIs() throws IOException {
        Node gate = start(1, Tag.class);
        Node west = start(2, Tag.class);
        awaitServers(west, 1);
        Entity entity = tagged(west);
        for (int app : List.of(2, 1)) {
            Path obstacle = Files.createDirectory(data.resolve("moves-" + app + ".jsonl.new"));
            assertThat(failure(on(west, net -> net.move(entity, 1)))).contains("record");
            assertThat(ids(west)).containsExactly(entity.id());
            assertThat(ids(gate)).isEmpty();
            Files.delete(obstacle);
        }
    }

    @Test
    void theMovesThatFormatTwoHasSavedGoOn() throws IOException {
        long answered = 2 + (1 << 18);
        long unanswered = 2 + (2 << 18);
        String departure = "{\"id\":%d,\"target\":1,\"json\":\"[{\\\"id\\\":%<d,\\\"components\\\":{}}]\"}";
        Files.writeString(data.resolve("moves-1.json"), "{\"departures\":[],\"arrivals\":{\"" + answered + "\":77}}");
        Files.writeString(
                data.resolve("moves-2.json"),
                "{\"departures\":[" + departure.formatted(answered) + "," + departure.formatted(unanswered)
                        + "],\"arrivals\":{}}");
        Node gate = start(1, Tag.class);
        Node west = start(2, Tag.class);
        await().until(() -> west.echo.moves.size() == 2);
        assertThat(west.echo.moves)
                .containsExactly(
                        new EngineEvent.Moved(answered, 77),
                        new EngineEvent.Moved(unanswered, ids(gate).get(0)));
        assertThat(ids(gate)).hasSize(1);
    }

    @Test
    void theCertificateHasTheVersionThatTlsRequires() throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), start(1).port());
                var tls = (SSLSocket) Tls.clientContext().getSocketFactory().createSocket(socket, null, 0, true)) {
            assertThat(((X509Certificate) tls.getSession().getPeerCertificates()[0]).getVersion())
                    .isEqualTo(3);
        }
    }

    @Component("hat")
    static class Hat {}

    @Test
    void aRefusedEntityWaitsForTheModOfItsComponent() {
        start(1, Tag.class);
        Node west = start(2, Tag.class);
        awaitServers(west, 1);
        Entity entity = tagged(west);
        Callable<Registration> enable =
                () -> west.join("hats", Declarations.read("hats", List.of(Hat.class), Platform.SERVER));
        Registration hats = west.ask(enable);
        CompletableFuture<Long> moved = on(west, net -> {
            CompletableFuture<Long> future = net.move(entity.add(new Hat()), 1);
            hats.close();
            return future;
        });
        assertThat(failure(moved)).contains("\"hat\" of entity " + entity.id() + " is unknown");
        assertThat(west.ask(west.game::pendingMoves)).isOne();
        west.ask(enable);
        await().until(() -> west.ask(() -> entity.has(Hat.class) && entity.has(Tag.class)));
    }

    @Test
    void moreMovesAtOnceThanAConnectionMayHoldDoNotDropIt() {
        Node gate = start(1, Tag.class);
        Node west = start(2, Tag.class);
        awaitServers(west, 1);
        List<Entity> crowd = IntStream.range(0, 60).mapToObj(i -> tagged(west)).toList();
        var release = new CompletableFuture<Boolean>();
        var unused = gate.engine.submit(() -> release.join());
        List<CompletableFuture<Long>> moved = west.ask(() -> crowd.stream()
                .map(entity -> {
                    entity.get(Tag.class).text = "x".repeat(800_000);
                    return west.engine.network().move(entity, 1);
                })
                .toList());
        release.complete(true);
        assertThat(moved.stream().map(CompletableFuture::join).toList()).isEqualTo(ids(gate));
        assertThat(logs.text()).doesNotContain("Lost ");
    }

    @Test
    void noIdComesAgainAfterARestartAndADamagedCounterIsNamed() throws IOException {
        Node first = start(1, Tag.class);
        long last = first.ask(() -> LongStream.range(0, 70_000)
                .map(i -> first.engine.entities().create().id())
                .max()
                .orElseThrow());
        first.close();
        ports[1] = 0;
        assertThat(tagged(start(1, Tag.class)).id()).isGreaterThan(last);

        Files.writeString(data.resolve("entity-counter-1.txt"), "");
        assertThatThrownBy(() -> new Ids(1, data)).hasMessageContaining("entity-counter-1.txt must hold");
    }
}
