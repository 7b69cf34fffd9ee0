package dev.lamella.engine.net;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Registration;
import dev.lamella.engine.App;
import java.io.IOException;
import java.io.PushbackInputStream;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** This process's sockets: a server accepts clients and other servers, and each process keeps connecting to those that it must. */
public final class Transport {
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final Duration FIRST_RETRY = Duration.ofMillis(100);
    private static final Duration SLOWEST_RETRY = Duration.ofSeconds(2);
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final int MOST_CAUSES_LOGGED = 8;
    private static final int BACKLOG = 1024;

    private final Topology topology;
    private final Switchboard switchboard;
    private final Logger log;
    private final Duration patience;
    private final Threads threads = new Threads();
    private final @Nullable ServerSocket listener;
    private final Strangers strangers = new Strangers();
    private final Tls tls = new Tls();
    private final Set<App> seated = ConcurrentHashMap.newKeySet();
    /** When each cause of a refusal was logged, for the last few seconds. */
    private final Map<String, Long> loggedRefusals = new HashMap<>();

    private boolean started;

    /**
     * Binds the app's port, if it has one.
     *
     * @throws ModRefusal if the app's port cannot be had
     */
    public Transport(Topology topology, Switchboard switchboard, Logger log) {
        this(topology, switchboard, log, PATIENCE);
    }

    Transport(Topology topology, Switchboard switchboard, Logger log, Duration patience) {
        this.topology = topology;
        this.switchboard = switchboard;
        this.log = log;
        this.patience = patience;
        this.listener = topology.listen().map(this::bind).orElse(null);
    }

    /** The address that is bound, with its real port. */
    public Optional<String> listening() {
        return Optional.ofNullable(listener)
                .map(bound -> bound.getInetAddress().getHostAddress() + ":" + bound.getLocalPort());
    }

    /** Begins to accept or to connect, once. */
    public void start() {
        if (!started) {
            started = true;
            ServerSocket bound = listener;
            if (bound != null) {
                log.info("Listening at {}", listening().orElseThrow());
                threads.start("game-accept", () -> accept(bound));
            }
            topology.server()
                    .ifPresent(
                            server -> threads.start("game-connect", () -> keepConnecting(server, PeerKind.OWN_SERVER)));
            topology.serversToConnectTo()
                    .forEach(server ->
                            threads.start("game-connect", () -> keepConnecting(server, PeerKind.OTHER_SERVER)));
        }
    }

    /** Drops every connection, and waits for the threads. */
    public void close() throws InterruptedException {
        threads.close();
    }

    private ServerSocket bind(InetSocketAddress address) {
        try {
            var bound = new ServerSocket(address.getPort(), BACKLOG, address.getAddress());
            threads.hold(bound);
            return bound;
        } catch (IOException e) {
            throw new ModRefusal(
                    topology.self() + " cannot listen at " + address.getHostString() + ":" + address.getPort() + ": "
                            + e.getMessage() + ". Change its address in game-engine's config/config.json.");
        }
    }

    private void accept(ServerSocket bound) {
        while (!threads.closed()) {
            try {
                Socket socket = bound.accept();
                var session = new Session(socket);
                strangers.add(session.link, socket.getInetAddress());
                threads.start("game-read", () -> serveCaller(session));
            } catch (IOException e) {
                refused("at once", e.toString());
                threads.pause(FIRST_RETRY);
            }
        }
    }

    private void serveCaller(Session session) {
        String from = "from " + session.socket.getInetAddress().getHostAddress();
        var seat = new AtomicReference<@Nullable App>();
        var turnedAway = new AtomicBoolean();
        Predicate<App> takeSeat = app -> seated.add(app) && seat.compareAndSet(null, app);
        String reason = session.serve(() -> {
            session.configure();
            // A client uses TLS if it has a secret, so the first byte tells.
            var in = new PushbackInputStream(session.socket.getInputStream());
            int first = in.read();
            Optional<Tls.Secured> secured =
                    first == Tls.FIRST_BYTE ? Optional.of(tls.accept(session.socket)) : Optional.empty();
            if (secured.isEmpty() && first >= 0) {
                in.unread(first);
            }
            session.link.greetWith(new Handshake(session.link, topology, secured.map(Tls.Secured::fingerprint))
                    .answerer(takeSeat, session::admit, why -> {
                        turnedAway.set(true);
                        refused(from, why);
                    }));
            return secured.isPresent()
                    ? secured.get().streams()
                    : new Link.Streams(in, session.socket.getOutputStream());
        });
        strangers.remove(session.link);
        Optional.ofNullable(seat.get()).ifPresent(seated::remove);
        if (session.peer == null && !turnedAway.get() && !reason.equals(Frames.CLOSED)) {
            refused(from, reason);
        }
    }

    private String connect(Session session, App server, PeerKind kind) {
        boolean asServer = kind == PeerKind.OTHER_SERVER;
        return session.serve(() -> {
            Socket socket = session.socket;
            socket.connect(Topology.resolve(server), (int) patience.toMillis());
            session.configure();
            Optional<Tls.Secured> secured =
                    asServer || !topology.secrets().clients().isEmpty()
                            ? Optional.of(Tls.connect(socket))
                            : Optional.empty();
            new Handshake(session.link, topology, secured.map(Tls.Secured::fingerprint))
                    .greet(server, asServer, () -> session.admit(server, kind));
            return secured.isPresent()
                    ? secured.get().streams()
                    : new Link.Streams(socket.getInputStream(), socket.getOutputStream());
        });
    }

    private void keepConnecting(App server, PeerKind kind) {
        Duration wait = FIRST_RETRY;
        String logged = "";
        while (!threads.closed()) {
            var session = new Session(new Socket());
            String reason = connect(session, server, kind);
            if (session.peer != null) {
                wait = FIRST_RETRY;
                logged = "";
            } else if (!reason.equals(logged) && !threads.closed()) {
                log.warn(
                        "Cannot connect to {} at {}, and will keep trying: {}",
                        server,
                        server.address().orElseThrow(),
                        reason);
                logged = reason;
            }
            threads.pause(wait);
            wait = Collections.min(List.of(wait.multipliedBy(2), SLOWEST_RETRY));
        }
    }

    private synchronized void refused(String from, String cause) {
        long now = System.nanoTime();
        loggedRefusals.values().removeIf(logged -> now - logged >= QUIET_NANOS);
        if (!threads.closed()
                && loggedRefusals.size() < MOST_CAUSES_LOGGED
                && loggedRefusals.putIfAbsent(cause, now) == null) {
            log.warn("Refused a connection {}: {}", from, cause);
        }
    }

    /** One socket, from its handshake to its end, on the thread that reads it. */
    private final class Session {
        final Socket socket;
        final Link link;

        @Nullable
        LivePeer peer;

        Session(Socket socket) {
            this.socket = socket;
            this.link = new Link(socket, patience);
        }

        void configure() throws IOException {
            socket.setTcpNoDelay(true);
            socket.setSoTimeout((int) patience.toMillis());
        }

        Wire.Receiver admit(App app, PeerKind kind) {
            strangers.remove(link);
            log.info("Connected to {}", app);
            LivePeer connected = switchboard.connect(app, kind, link);
            peer = connected;
            return switchboard.answering(connected);
        }

        String serve(Link.Opening opening) {
            String reason;
            try (Registration held = threads.hold(socket)) {
                reason = link.serve(threads, opening);
            }
            if (peer != null) {
                if (!threads.closed()) {
                    log.info("Lost {}: {}", peer.app(), reason);
                }
                switchboard.disconnect(peer);
            }
            return reason;
        }
    }
}
