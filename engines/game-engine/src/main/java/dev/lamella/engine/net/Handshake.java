package dev.lamella.engine.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.lamella.engine.App;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * The first two calls on a link, in which each end proves that it knows the secret without sending it. They are made
 * without a secret too, so that a web page which posts blindly to a loopback port gets nowhere.
 */
final class Handshake {
    private static final String CHALLENGE = "engine/challenge";
    private static final String HELLO = "engine/hello";
    private static final String SERVER_HELLO = "engine/server-hello";
    private static final String HMAC = "HmacSHA256";

    private final Link link;
    private final Topology topology;

    /** The hash of the listening end's certificate, as this end has seen it; absent without TLS. */
    private final Optional<String> fingerprint;

    private final String nonce = UUID.randomUUID().toString();

    Handshake(Link link, Topology topology, Optional<String> fingerprint) {
        this.link = link;
        this.topology = topology;
        this.fingerprint = fingerprint;
    }

    /**
     * What plays the listening end.
     *
     * @param seat reserves an app's place, or says that it is taken
     * @param refused told why a peer was turned away
     */
    Wire answerer(Predicate<App> seat, BiFunction<App, PeerKind, Wire.Receiver> admit, Consumer<String> refused) {
        return (method, arguments) -> {
            if (method.equals(CHALLENGE)) {
                return CompletableFuture.completedFuture(new JsonPrimitive(nonce));
            }
            // One guess for each connection.
            link.greetWith((later, ignored) -> Wire.refuse("the handshake has failed"));
            try {
                boolean asServer = method.equals(SERVER_HELLO);
                App app = identify(method, arguments, asServer);
                if (!seat.test(app)) {
                    throw new RpcError(app + " is connected already. Give each process an app of its own");
                }
                link.admit(() -> admit.apply(app, asServer ? PeerKind.OTHER_SERVER : PeerKind.CLIENT));
                return CompletableFuture.completedFuture(new JsonPrimitive(
                        proof(asServer, "server", topology.self().id(), nonce, text(arguments.get(1)))));
            } catch (RpcError e) {
                refused.accept(e.reason());
                return CompletableFuture.failedFuture(e);
            }
        };
    }

    /** Plays the connecting end. Call it before the link is read: its steps then all run on the reading thread. */
    void greet(App server, boolean asServer, Supplier<Wire.Receiver> admit) {
        int id = topology.self().id();
        var unused = link.request(CHALLENGE, new JsonArray())
                .thenCompose(challenge -> {
                    var hello = new JsonArray();
                    hello.add(id);
                    hello.add(nonce);
                    hello.add(proof(asServer, "client", id, text(challenge), nonce));
                    return link.request(asServer ? SERVER_HELLO : HELLO, hello)
                            .thenApply(proof ->
                                    same(proof, proof(asServer, "server", server.id(), text(challenge), nonce)));
                })
                .whenComplete((proven, failure) -> {
                    if (failure != null) {
                        link.close(Threads.printable(RpcError.of(failure).reason()));
                    } else if (proven) {
                        link.admit(admit);
                    } else {
                        link.close("what listens there is another app, or does not know the secret");
                    }
                });
    }

    private App identify(String method, JsonArray hello, boolean asServer) {
        if (!(asServer || method.equals(HELLO))
                || hello.size() != 3
                || !text(hello.get(0)).matches("\\d{1,9}")
                || !text(hello.get(1)).matches("[^\n]+")) {
            throw new RpcError("a connection must begin with the handshake");
        }
        if (fingerprint.isEmpty() && (asServer || topology.listensBeyondLoopback())) {
            throw new RpcError("this connection needs TLS, which a client uses once it has the \"secret\"");
        }
        if (asServer && !topology.joinsServers()) {
            throw new RpcError(topology.self() + " has no \"serverSecret\"");
        }
        int id = Integer.parseInt(text(hello.get(0)));
        if (!same(hello.get(2), proof(asServer, "client", id, nonce, text(hello.get(1))))) {
            throw new RpcError("the " + (asServer ? "server secrets" : "secrets") + " differ"
                    + (fingerprint.isPresent() ? ", or a third party relays the connection" : ""));
        }
        return topology.app(id)
                .filter(app -> !app.equals(topology.self()) && topology.isJoinedServer(app) == asServer)
                .orElseThrow(() -> new RpcError("the start configuration of " + topology.self() + " has no "
                        + (asServer ? "other server " : "client ") + id));
    }

    private String proof(boolean betweenServers, String role, int app, String serverNonce, String clientNonce) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            // The prefix is there because a key may not be empty.
            mac.init(new SecretKeySpec(
                    ("lamella:"
                                    + (betweenServers
                                            ? topology.secrets().servers()
                                            : topology.secrets().clients()))
                            .getBytes(UTF_8),
                    HMAC));
            // The hash comes first, where nothing that a peer has chosen can stand in for it.
            String claim = fingerprint.map(hash -> hash + "\n").orElse("")
                    + String.join("\n", role, String.valueOf(app), serverNonce, clientNonce);
            return HexFormat.of().formatHex(mac.doFinal(claim.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has " + HMAC, e);
        }
    }

    private static boolean same(JsonElement given, String expected) {
        return MessageDigest.isEqual(text(given).getBytes(UTF_8), expected.getBytes(UTF_8));
    }

    private static String text(JsonElement element) {
        return element.isJsonPrimitive() ? element.getAsString() : "";
    }
}
