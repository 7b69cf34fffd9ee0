package dev.lamella.engine.net;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.engine.App;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.List;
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
        String secret) {
    private static final int MAX_ID = (1 << App.ID_BITS) - 1;
    private static final int SHORTEST_SECRET = 16;
    private static final Pattern ADDRESS = Pattern.compile("(?:(\\[[^\\]]+]|[^:\\s]+):)?(\\d{1,5})");

    /** A process without a start configuration. */
    public static Topology alone(Platform side) {
        var self = new App(1, side == Platform.UNIVERSAL ? "host" : side.id(), Optional.empty());
        return new Topology(side, self, List.of(self), Optional.empty(), Optional.empty(), "");
    }

    /**
     * Finds this process's place among the apps.
     *
     * @throws ModRefusal if the list is wrong, or the options {@code app} and {@code server} do not fit it
     */
    public static Topology of(Platform side, List<App> apps, String secret, Map<String, String> options) {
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
        if (side == Platform.CLIENT) {
            return new Topology(side, self, apps, Optional.empty(), serverOf(self, apps, options), secret);
        }
        return new Topology(side, self, apps, listenAddress(self, secret), Optional.empty(), secret);
    }

    Optional<App> app(int id) {
        return apps.stream().filter(app -> app.id() == id).findFirst();
    }

    /** Looks the host up, anew at each call. */
    static InetSocketAddress resolve(App app) {
        InetSocketAddress written = parse(app);
        return new InetSocketAddress(written.getHostString(), written.getPort());
    }

    /** Leaves out the secret. */
    @Override
    public String toString() {
        return self + " of " + apps;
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

    private static Optional<InetSocketAddress> listenAddress(App self, String secret) {
        if (self.address().isEmpty()) {
            return Optional.empty();
        }
        InetSocketAddress address = resolve(self);
        if (address.isUnresolved()) {
            throw wrong("gives " + self + " the host " + address.getHostString() + ", which is unknown");
        }
        if (!address.getAddress().isLoopbackAddress() && secret.strip().length() < SHORTEST_SECRET) {
            throw wrong("lets " + self + " listen beyond loopback, at "
                    + self.address().get() + ". Give every app the" + " same \"secret\", of at least " + SHORTEST_SECRET
                    + " characters");
        }
        return Optional.of(address);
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
