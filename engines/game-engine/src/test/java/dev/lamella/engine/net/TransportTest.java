package dev.lamella.engine.net;

import static dev.lamella.engine.net.TopologyTest.app;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonParser;
import dev.lamella.api.Platform;
import dev.lamella.engine.Network;
import dev.lamella.engine.Peer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Scanner;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A server and its client. */
class TransportTest extends Networked {
    private Node server(String secret) {
        return new Node(1, 0, secret, PATIENT);
    }

    private Node client(Node server, String secret) {
        return new Node(2, server.port(), secret, PATIENT);
    }

    private Socket plainSocket(Node server) throws IOException {
        var socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
        socket.setSoTimeout((int) PATIENT.toMillis());
        open.push(socket);
        return socket;
    }

    private static byte[] framed(String message) {
        return ("Content-Length: " + message.length() + "\r\n\r\n" + message).getBytes(UTF_8);
    }

    @Test
    void callsBothWaysAndKeepsTextAsItIs() {
        Node server = server("shared");
        Node client = client(server, "shared");
        String text = "é😀\r\n\r\nContent-Length: 0 \"<>\\";
        assertThat(client.call("echo", text).join()).isEqualTo(2 + text);
        assertThat(server.call("echo", text).join()).isEqualTo(1 + text);
        assertThat(client.call("echo", (Object) null).join()).isNull();
        assertThat(failure(client.call("toString"))).contains("no such remote method");
        assertThat(server.transport.listening().orElseThrow()).startsWith("127.0.0.1:");
        assertThat(logs.complaints()).isEmpty();
    }

    @Test
    void looksAppsUpAndGivesEachItsOwnEntityIds() {
        Node server = server("");
        Node client = client(server, "");
        Network network = client.engine.network();
        assertThat(network.apps("SERVER")).containsExactly(network.app(1).orElseThrow());
        assertThat(network.app(9)).isEmpty();
        assertThat(server.ask(() -> server.engine.entities().create().id())).isEqualTo(262_145);
        assertThat(client.ask(() -> client.engine.entities().create().id())).isEqualTo(262_146);
    }

    @Test
    void keepsTheOrderOfManyCalls() {
        Node server = server("");
        Node client = client(server, "");
        Peer peer = await().until(client::peers, peers -> !peers.isEmpty()).get(0);
        List<String> texts = IntStream.range(0, 2000).mapToObj(String::valueOf).toList();
        client.ask(() -> texts.stream()
                        .map(text -> peer.call("echo", Void.class, text))
                        .toList())
                .forEach(CompletableFuture::join);
        assertThat(server.echo.heard).isEqualTo(texts);
    }

    @Test
    void failsPendingCallsWhenThePeerIsLostAndReconnects() {
        Node server = server("");
        Node client = client(server, "");
        CompletableFuture<String> pending = client.call("never");
        Peer old = client.peers().get(0);
        server.close();
        assertThat(failure(pending)).contains("never on server 1", "the peer is lost");
        await().until(() -> client.echo.heard.contains("lost server 1"));

        new Node(1, server.port(), "", PATIENT);
        assertThat(client.call("echo", "again").join()).isEqualTo("2again");
        assertThat(failure(client.ask(() -> old.call("echo", Void.class, "")))).contains("the peer is lost");
    }

    @ParameterizedTest
    @CsvSource({"2, other, the secrets differ", "7, shared, has no client 7"})
    void turnsAwayAClientThatDoesNotBelong(int id, String secret, String cause) {
        Node server = server("shared");
        var client = new Node(id, server.port(), secret, PATIENT);
        await().untilAsserted(() -> assertThat(logs.text())
                .contains("Refused a connection from 127.0.0.1: ", "Cannot connect to server 1"));
        assertThat(logs.complaints()).isNotEmpty().allMatch(line -> line.contains(cause));
        assertThat(server.peers()).isEmpty();
        assertThat(client.peers()).isEmpty();
    }

    @Test
    void seatsAnAppOnce() {
        Node server = server("");
        Node first = client(server, "");
        await().until(() -> !first.peers().isEmpty());
        Node second = client(server, "");
        await().until(() -> logs.text().contains("client 2 is connected already"));
        first.close();
        assertThat(second.call("echo", "in").join()).isEqualTo("2in");
    }

    @Test
    void failsAnOversizedMessageAndKeepsTheConnection() {
        Node client = client(server(""), "");
        assertThat(failure(client.call("echo", "x".repeat(Link.MESSAGE_BYTES)))).contains("over the limit");
        assertThat(failure(client.call("repeat", Link.MESSAGE_BYTES))).contains("over the limit");
        assertThat(client.call("repeat", Link.MESSAGE_BYTES - 200).join()).hasSize(Link.MESSAGE_BYTES - 200);
        assertThat(client.echo.heard).isEmpty();
    }

    @Test
    void callsNothingBeforeTheHandshake() throws IOException {
        Node server = server("");
        Socket socket = plainSocket(server);
        String call = "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"echo\",\"params\":[\"early\"]}";
        socket.getOutputStream().write(framed(call));
        assertThat(new Scanner(socket.getInputStream(), UTF_8).findWithinHorizon("must begin with the handshake", 0))
                .isNotNull();
        assertThat(server.echo.heard).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"GET / HTTP/1.1\r\n\r\n", "Content-Length: 5000\r\n\r\n", "long"})
    void hangsUpOnWhatIsNoShortJsonRpcAndServesOn(String sent) throws IOException {
        Node server = server("");
        Socket socket = plainSocket(server);
        socket.getOutputStream().write((sent.equals("long") ? "x".repeat(5000) : sent).getBytes(UTF_8));
        socket.setSoTimeout((int) PATIENT.dividedBy(2).toMillis());
        assertThat(socket.getInputStream().read()).isEqualTo(-1);
        assertThat(client(server, "").call("echo", "ok").join()).isEqualTo("2ok");
    }

    @Test
    void dropsAPeerThatFallsSilent() {
        // The client pings far less often than this server expects.
        var server = new Node(1, 0, "", Duration.ofSeconds(1));
        client(server, "");
        await().atMost(PATIENT).until(() -> logs.text().contains("Lost client 2: it was silent for 1 s"));
        await().until(() -> server.echo.heard.contains("lost client 2"));
    }

    @Test
    void pingsOnAnIdleLink() throws Exception {
        var threads = new Threads();
        open.push(threads::close);
        try (var listener = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                var far = new Socket(listener.getInetAddress(), listener.getLocalPort());
                Socket near = listener.accept()) {
            var link = new Link(near, Duration.ofSeconds(10));
            link.admit(() -> (method, arguments, bytes) -> Wire.refuse("no"));
            String first = "{\"jsonrpc\":\"2.0\",\"method\":\"engine/ping\"}";
            far.getOutputStream().write(framed(first));
            threads.start(
                    "reader",
                    () -> link.serve(threads, () -> new Link.Streams(near.getInputStream(), near.getOutputStream())));
            assertThat(new Scanner(far.getInputStream(), UTF_8).findWithinHorizon("engine/ping", 0))
                    .isNotNull();
        }
    }

    @Test
    void refusesAPortThatIsTaken() {
        int port = server("").port();
        assertThatThrownBy(() -> new Node(1, port, "", PATIENT))
                .hasMessageContaining("cannot listen at 127.0.0.1:" + port);
    }

    @Test
    void givesUpOnAPeerThatDoesNotRead() {
        var overflowed = new AtomicBoolean();
        var outbox = new Outbox(() -> overflowed.set(true));
        for (int i = 0; i < 5; i++) {
            assertThat(overflowed).isFalse();
            outbox.add(new byte[Link.MESSAGE_BYTES]);
        }
        assertThat(overflowed).isTrue();
    }

    @Test
    void letsAClientInPastIdleSocketsAndSaysSo() throws IOException {
        Node server = server("");
        Socket oldest = plainSocket(server);
        for (int i = 0; i < 2 * Strangers.MOST; i++) {
            plainSocket(server);
        }
        assertThat(oldest.getInputStream().read()).isEqualTo(-1);
        assertThat(client(server, "").call("echo", "in").join()).isEqualTo("2in");
        await().until(() -> logs.text().contains("it was the oldest of over 64"));
    }

    @Test
    void hidesTheTrafficFromARelay() throws IOException {
        Node server = server("shared");
        var relay = new Relay(server.port(), false);
        open.push(relay);
        assertThat(new Node(2, relay.port(), "shared", PATIENT)
                        .call("echo", "private words")
                        .join())
                .isEqualTo("2private words");
        assertThat(relay.seen()).isNotEmpty().doesNotContain("private words", "engine/");
    }

    @Test
    void turnsAwayARelayThatOpensTheTls() throws IOException {
        Node server = server("shared");
        var relay = new Relay(server.port(), true);
        open.push(relay);
        var client = new Node(2, relay.port(), "shared", PATIENT);
        await().until(() -> logs.text().contains("a third party relays the connection"));
        assertThat(relay.seen()).contains("engine/hello");
        assertThat(server.peers()).isEmpty();
        assertThat(client.peers()).isEmpty();
    }

    @Test
    void takesNoPlainTextWhereItListensBeyondLoopback() {
        var wide = Topology.of(
                Platform.SERVER,
                List.of(app(1, "server", "0.0.0.0:0"), app(2, "client", null)),
                new Topology.Secrets("sixteen letters!", ""),
                Map.of("app", "1"));
        var link = new Link(new Socket(), PATIENT);
        List<String> refusals = new ArrayList<>();
        Wire handshake =
                new Handshake(link, wide, Optional.empty()).answerer(app -> true, (app, kind) -> null, refusals::add);
        assertThat(failure(handshake.request(
                        "engine/hello",
                        JsonParser.parseString("[2, \"nonce\", \"proof\"]").getAsJsonArray())))
                .contains("needs TLS");
        assertThat(refusals).hasSize(1);
    }

    @Test
    void aClientHasTheServersSingletonHoweverLateItJoinsAndCannotChangeIt() {
        var secrets = new Topology.Secrets("", "");
        var server = new Node(1, List.of(app(1, "server", "0"), app(2, "client", null)), secrets, PATIENT, Score.class);
        server.ask(() -> server.engine.singleton(Score.class).points.put("ada", 1));
        var client = new Node(
                2,
                List.of(app(1, "server", "" + server.port()), app(2, "client", null)),
                secrets,
                PATIENT,
                Score.class);
        Callable<String> seen = () -> {
            Score score = client.engine.singleton(Score.class);
            return score.points + " " + score.rate + " " + score.own;
        };
        // The values come before the answer to any call.
        client.call("echo", "").join();
        assertThat(client.ask(seen)).isEqualTo("{ada=1} 0.0 0");

        server.ask(() -> {
            Score score = server.engine.singleton(Score.class);
            score.rate = Double.NaN;
            score.own = 5;
            return score;
        });
        client.ask(() -> client.engine.singleton(Score.class).points.put("ada", 99));
        await().untilAsserted(() -> assertThat(client.ask(seen)).isEqualTo("{ada=1} NaN 0"));
        assertThat(failure(client.call(Replicas.METHOD, Score.class.getName(), Map.of("rate", 1))))
                .contains("no such remote method");
        assertThat(logs.complaints()).isEmpty();
    }

    @Test
    void aFieldThatIsTooLargeIsNamedAndHoldsNoOtherBack() {
        var secrets = new Topology.Secrets("", "");
        var server = new Node(1, List.of(app(1, "server", "0"), app(2, "client", null)), secrets, PATIENT, Score.class);
        server.ask(() -> server.engine.singleton(Score.class).points.put("ada", 1));
        server.ask(() -> server.engine.singleton(Score.class).motd = "x".repeat(Link.MESSAGE_BYTES));
        var client = new Node(
                2,
                List.of(app(1, "server", "" + server.port()), app(2, "client", null)),
                secrets,
                PATIENT,
                Score.class);
        client.call("echo", "").join();
        assertThat(client.ask(() -> client.engine.singleton(Score.class).points))
                .containsEntry("ada", 1);
        assertThat(logs.text()).contains("the field motd cannot be sent");
        server.ask(() -> server.engine.singleton(Score.class).motd = "short");
        await().until(() ->
                client.ask(() -> client.engine.singleton(Score.class).motd).equals("short"));
    }
}
