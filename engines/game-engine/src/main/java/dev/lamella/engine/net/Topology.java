package dev.lamella.engine.net;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.engine.App;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The checked start configuration, and this process's place in it.
 *
 * @param listen where this process listens, if it does
 * @param server the app that this process connects to, if it does
 */
public record Topology(
        Platform side,
        App self,
        List<App> apps,
        Optional<InetSocketAddress> listen,
        Optional<App> server,
        Secrets secrets) {
    private static final int MAX_ID = (1 << App.ID_BITS) - 1;
    private static final int SHORTEST_SECRET = 16;
    private static final String RANDOM_TEXT = ", of at least " + SHORTEST_SECRET
            + " random characters. A placeholder or a pattern can be guessed. `openssl rand -hex 16` makes a good one";
    /** Words of placeholders, runs along the keyboard or the alphabet, and one piece over and over. */
    private static final Pattern TRIVIAL = Pattern.compile(
            ".*((replace|change)(me|this|it)|random(text|string)|(your|my|super|top|server|client)secret|placeholder|password"
                    + "|qwert[yz]|azerty|asdfgh|12345678|87654321|abcdefgh).*|(.{1,16}?)\\6++.{0,3}");

    private static final Pattern ADDRESS = Pattern.compile("(?:(\\[[^\\]]+]|[^:\\s]+):)?(\\d{1,5})");

    /** The settings {@code secret} and {@code serverSecret}; each is empty if there is none. */
    public record Secrets(String clients, String servers) {
        @Override
        public String toString() {
            return "***";
        }
    }

    /** A process without a start configuration. */
    public static Topology alone(Platform side) {
        var self = new App(1, side == Platform.UNIVERSAL ? "host" : side.id(), Optional.empty());
        return new Topology(side, self, List.of(self), Optional.empty(), Optional.empty(), new Secrets("", ""));
    }

    /**
     * Finds this process's place among the apps.
     *
     * @throws ModRefusal if the list is wrong, or the options {@code app} and {@code server} do not fit it
     */
    public static Topology of(Platform side, List<App> apps, Secrets secrets, Map<String, String> options) {
        if (apps.isEmpty() && !options.containsKey("app") && !options.containsKey("server")) {
            return alone(side);
        }
        check(apps);
        App self = pick("app", apps, options)
                .or(() -> apps.stream().filter(app -> apps.size() == 1).findFirst())
                .orElseThrow(() -> wrong("lists several apps. Pick one with --set app=ID: " + apps));
        for (Platform named : List.of(Platform.SERVER, Platform.CLIENT)) {
            if (self.type().equalsIgnoreCase(named.id()) && !side.runs(named)) {
                throw wrong("makes app " + self.id() + " a " + named.id() + ". Run it with --platform " + named.id());
            }
        }
        if (!secrets.servers().isEmpty()) {
            checkServerSecret(side, self, secrets);
            checkAddressesDiffer(apps);
        }
        if (side == Platform.CLIENT) {
            return new Topology(side, self, apps, Optional.empty(), serverOf(self, apps, options), secrets);
        }
        return new Topology(side, self, apps, listenAddress(self, secrets), Optional.empty(), secrets);
    }

    boolean joinsServers() {
        return !secrets.servers().isEmpty();
    }

    /** With a server secret, the apps that have an address are the servers, and can be no clients. */
    boolean isJoinedServer(App app) {
        return joinsServers() && app.address().isPresent();
    }

    /** Two servers have one connection, which the one with the higher id makes. */
    List<App> serversToConnectTo() {
        return apps.stream()
                .filter(app -> isJoinedServer(app) && app.id() < self.id())
                .toList();
    }

    boolean listensBeyondLoopback() {
        return listen.filter(address -> !address.getAddress().isLoopbackAddress())
                .isPresent();
    }

    String whyNotConnected(int id) {
        if (side == Platform.CLIENT) {
            return "a client can call only its own server, through Network.server";
        }
        if (app(id).flatMap(App::address).isEmpty()) {
            return "the start configuration has no server with that id";
        }
        return joinsServers()
                ? "that server is down, or cannot be reached"
                : "servers connect to each other only with a \"serverSecret\" in game-engine's config/config.json";
    }

    private static void checkServerSecret(Platform side, App self, Secrets secrets) {
        if (side == Platform.CLIENT) {
            throw wrong(
                    "gives a client the \"serverSecret\", with which it could pose as a server. Take it out of this home");
        }
        if (secrets.servers().strip().length() < SHORTEST_SECRET
                || secrets.servers().equals(secrets.clients())) {
            throw wrong("needs a \"serverSecret\" of at least " + SHORTEST_SECRET
                    + " characters, which is not the clients' \"secret\"");
        }
        if (self.address().isEmpty()) {
            throw wrong(
                    "has a \"serverSecret\", but gives " + self + " no address at which other servers could reach it");
        }
    }

    private static void checkAddressesDiffer(List<App> apps) {
        Map<InetSocketAddress, App> taken = new HashMap<>();
        for (App app : apps) {
            App other = app.address().isEmpty() || parse(app).getPort() == 0 ? null : taken.put(parse(app), app);
            if (other != null) {
                throw wrong("gives " + other + " and " + app + " the same address");
            }
        }
    }

    Optional<App> app(int id) {
        return apps.stream().filter(app -> app.id() == id).findFirst();
    }

    /** Looks the host up, anew at each call. */
    static InetSocketAddress resolve(App app) {
        InetSocketAddress written = parse(app);
        return new InetSocketAddress(written.getHostString(), written.getPort());
    }

    private static void check(List<App> apps) {
        Set<Integer> ids = new HashSet<>();
        for (App app : apps) {
            if (app.id() < 1 || app.id() > MAX_ID) {
                throw wrong("has an app with the id " + app.id() + ". Give it one from 1 to " + MAX_ID);
            }
            if (!ids.add(app.id())) {
                throw wrong("has two apps with the id " + app.id());
            }
            if (!app.type().matches("[\\p{L}\\p{N}._-]+")) {
                throw wrong("gives app " + app.id() + " a type that is not one word of letters, digits and . _ -");
            }
            app.address().ifPresent(unused -> parse(app));
        }
    }

    private static Optional<App> pick(String option, List<App> apps, Map<String, String> options) {
        return Optional.ofNullable(options.get(option))
                .map(id -> apps.stream()
                        .filter(app -> String.valueOf(app.id()).equals(id.strip()))
                        .findFirst()
                        .orElseThrow(
                                () -> wrong("has no app for --set " + option + "=" + id + ". Its apps are " + apps)));
    }

    private static Optional<App> serverOf(App self, List<App> apps, Map<String, String> options) {
        Predicate<App> reachable = app -> app.address().isPresent() && !app.equals(self);
        Optional<App> picked = pick("server", apps, options);
        if (picked.isPresent() && !reachable.test(picked.get())) {
            throw wrong("gives " + picked.get() + " no address that this client could connect to");
        }
        return picked.or(() -> apps.stream().filter(reachable).findFirst());
    }

    private static Optional<InetSocketAddress> listenAddress(App self, Secrets secrets) {
        if (self.address().isEmpty()) {
            return Optional.empty();
        }
        InetSocketAddress address = resolve(self);
        if (address.isUnresolved()) {
            throw wrong("gives " + self + " the host " + address.getHostString() + ", which is unknown");
        }
        if (!address.getAddress().isLoopbackAddress()) {
            String danger = "lets " + self + " listen beyond loopback, at "
                    + self.address().get();
            if (isGuessable(secrets.clients())) {
                throw wrong(danger + ". Give every app the same \"secret\"" + RANDOM_TEXT);
            } else if (!secrets.servers().isEmpty() && isGuessable(secrets.servers())) {
                throw wrong(danger + ". Give every server the same \"serverSecret\"" + RANDOM_TEXT);
            }
        }
        return Optional.of(address);
    }

    private static boolean isGuessable(String secret) {
        return secret.strip().length() < SHORTEST_SECRET
                || secret.chars().distinct().count() < 5
                || TRIVIAL.matcher(secret.toLowerCase(Locale.ROOT).replaceAll("[\\s._-]", ""))
                        .matches();
    }

    private static InetSocketAddress parse(App app) {
        String written = app.address().orElseThrow();
        Matcher parts = ADDRESS.matcher(written.strip());
        if (!parts.matches() || Integer.parseInt(parts.group(2)) > 0xFFFF) {
            throw wrong("gives " + app + " the address \"" + written + "\". Write a port up to 65535, or host:port");
        }
        String host = Objects.requireNonNullElse(
                parts.group(1), InetAddress.getLoopbackAddress().getHostAddress());
        return InetSocketAddress.createUnresolved(host, Integer.parseInt(parts.group(2)));
    }

    private static ModRefusal wrong(String problem) {
        return new ModRefusal("The start configuration in game-engine's config/config.json " + problem + ".");
    }
}
