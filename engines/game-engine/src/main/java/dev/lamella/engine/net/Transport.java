package dev.lamella.engine.net;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.api.Registration;
import dev.lamella.engine.App;
import dev.lamella.engine.Peer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** This process's sockets: a server accepts its clients, and a client keeps connecting to its server. */
public final class Transport {
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final Duration FIRST_RETRY = Duration.ofMillis(100);
    private static final Duration SLOWEST_RETRY = Duration.ofSeconds(2);
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(10);
    private static final int MOST_STRANGERS = 64;

    private final Topology topology;
    private final Switchboard switchboard;
    private final Logger log;
    private final Duration patience;
    private final Threads threads = new Threads();
    private final @Nullable ServerSocket listener;
    private final Semaphore strangers = new Semaphore(MOST_STRANGERS);
    private final Set<App> seated = ConcurrentHashMap.newKeySet();
    private long refusalLoggedAt = System.nanoTime() - QUIET_NANOS;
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
            topology.server().ifPresent(server -> threads.start("game-connect", () -> keepConnecting(server)));
        }
    }

    /** Drops every connection, and waits for the threads. */
    public void close() throws InterruptedException {
        threads.close();
    }

    private ServerSocket bind(InetSocketAddress address) {
        try {
            var bound = new ServerSocket(address.getPort(), MOST_STRANGERS, address.getAddress());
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
                if (strangers.tryAcquire()) {
                    threads.start("game-read", () -> serveClient(socket));
                } else {
                    socket.close();
                }
            } catch (IOException e) {
                refused(e.toString());
                threads.pause(FIRST_RETRY);
            }
        }
    }

    private void serveClient(Socket socket) {
        var session = new Session(socket, Platform.CLIENT);
        new Handshake(session.link, topology)
                .answer(
                        seated::add,
                        client -> {
                            strangers.release();
                            return session.admit(client);
                        },
                        this::refused);
        try (Registration held = threads.hold(socket)) {
            session.serve();
        } finally {
            if (session.peer == null) {
                strangers.release();
            } else {
                seated.remove(session.peer.app());
            }
        }
    }

    private void keepConnecting(App server) {
        Duration wait = FIRST_RETRY;
        String logged = "";
        while (!threads.closed()) {
            var socket = new Socket();
            var session = new Session(socket, Platform.SERVER);
            String reason;
            try (Registration held = threads.hold(socket)) {
                socket.connect(Topology.resolve(server), (int) patience.toMillis());
                new Handshake(session.link, topology).greet(server, () -> session.admit(server));
                reason = session.serve();
            } catch (IOException e) {
                reason = e instanceof UnknownHostException ? "the host is unknown" : String.valueOf(e.getMessage());
            }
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

    private synchronized void refused(String reason) {
        if (!threads.closed() && System.nanoTime() - refusalLoggedAt >= QUIET_NANOS) {
            refusalLoggedAt = System.nanoTime();
            log.warn("Refused a connection: {}", reason);
        }
    }

    /** One socket, from its handshake to its end, on the thread that reads it. */
    private final class Session {
        final Link link;
        final Platform farSide;

        @Nullable
        Peer peer;

        Session(Socket socket, Platform farSide) {
            this.link = new Link(socket, patience);
            this.farSide = farSide;
        }

        Wire admit(App app) {
            log.info("Connected to {}", app);
            LivePeer connected = switchboard.connect(app, farSide, link);
            peer = connected;
            return switchboard.answering(connected);
        }

        String serve() {
            String reason = link.serve(threads);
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
