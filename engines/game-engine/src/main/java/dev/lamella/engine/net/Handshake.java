package dev.lamella.engine.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonPrimitive;
import dev.lamella.engine.App;
import dev.lamella.engine.EngineException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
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
    private static final String HMAC = "HmacSHA256";

    private final Link link;
    private final Topology topology;
    private final String nonce = UUID.randomUUID().toString();

    Handshake(Link link, Topology topology) {
        this.link = link;
        this.topology = topology;
    }

    /**
     * Plays the server's part.
     *
     * @param seat reserves an app's place, or says that it is taken
     * @param refused told why a client was turned away
     */
    void answer(Predicate<App> seat, Function<App, Wire> admit, Consumer<String> refused) {
        link.greetWith((method, arguments) -> {
            if (method.equals(CHALLENGE)) {
                return CompletableFuture.completedFuture(new JsonPrimitive(nonce));
            }
            // One guess for each connection.
            link.greetWith((later, ignored) -> Wire.refuse("the handshake has failed"));
            try {
                App client = identify(method, arguments);
                if (!seat.test(client)) {
                    throw new EngineException(
                            client + " is connected already. Give each client an app of its own", null);
                }
                link.admit(() -> admit.apply(client));
                String proof = proof("server", topology.self().id(), nonce, text(arguments.get(1)));
                return CompletableFuture.completedFuture(new JsonPrimitive(proof));
            } catch (EngineException e) {
                refused.accept(Wire.reason(e));
                return CompletableFuture.failedFuture(e);
            }
        });
    }

    /** Plays the client's part. Call it before the link is served: its steps then all run on the reading thread. */
    void greet(App server, Supplier<Wire> admit) {
        int id = topology.self().id();
        var unused = link.request(CHALLENGE, new JsonArray())
                .thenCompose(challenge -> {
                    var hello = new JsonArray();
                    hello.add(id);
                    hello.add(nonce);
                    hello.add(proof("client", id, text(challenge), nonce));
                    return link.request(HELLO, hello)
                            .thenApply(proof -> same(proof, proof("server", server.id(), text(challenge), nonce)));
                })
                .whenComplete((proven, failure) -> {
                    if (failure != null) {
                        link.close(Threads.printable(Wire.reason(failure)));
                    } else if (proven) {
                        link.admit(admit);
                    } else {
                        link.close("what listens there is another app, or does not know the secret");
                    }
                });
    }

    private App identify(String method, JsonArray hello) {
        if (!method.equals(HELLO) || hello.size() != 3 || !text(hello.get(0)).matches("\\d{1,9}")) {
            throw new EngineException("a connection must begin with the handshake", null);
        }
        int id = Integer.parseInt(text(hello.get(0)));
        if (!same(hello.get(2), proof("client", id, nonce, text(hello.get(1))))) {
            throw new EngineException("the secrets differ", null);
        }
        return topology.app(id)
                .filter(app -> !app.equals(topology.self()))
                .orElseThrow(() -> new EngineException("the server's start configuration has no client " + id, null));
    }

    private String proof(String role, int app, String serverNonce, String clientNonce) {
        try {
            Mac mac = Mac.getInstance(HMAC);
            // The prefix is there because a key may not be empty.
            mac.init(new SecretKeySpec(("lamella:" + topology.secret()).getBytes(UTF_8), HMAC));
            String claim = String.join("\n", role, String.valueOf(app), serverNonce, clientNonce);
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
