package dev.lamella.fleet;

import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The content of the mod's {@code config.json}.
 *
 * @param zookeeper the servers, as in {@code zk1:2281,zk2:2281}
 * @param name the fleet's name, so that several fleets can share the servers
 * @param member what messages call this server; by default the names of its host and its home
 * @param ignore the mods that a roll-out leaves as they are on this server
 * @param batchPercent the share of the members that update at the same time, after the first
 * @param sessionTimeout how long a member may be silent until it counts as gone
 * @param stepTimeout how long the dry runs, a batch with its probation, or going back may take
 */
public record Settings(
        String zookeeper,
        String secret,
        String name,
        String member,
        List<String> ignore,
        int batchPercent,
        Duration sessionTimeout,
        Duration stepTimeout,
        Tls tls) {
    static final Settings DEFAULTS = new Settings(
            "",
            "",
            "default",
            "",
            List.of(),
            25,
            Duration.ofSeconds(15),
            Duration.ofMinutes(15),
            new Tls("", "", "", ""));

    private static final int SHORTEST_SECRET = 16;
    private static final Pattern SERVER = Pattern.compile("([\\w.-]+|\\[[\\p{XDigit}:.]+])(:\\d{1,5})?");
    private static final Pattern LOOPBACK = Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[::1])(:\\d+)?");

    /** The paths of the stores. Without a trust store, the JVM's own is used. A key store is for servers that ask for a certificate. */
    public record Tls(String trustStore, String trustStorePassword, String keyStore, String keyStorePassword) {}

    /** Refuses a value that could not work. An empty one is refused later, so that the defaults can be written. */
    public Settings {
        zookeeper = zookeeper.replaceAll("\\s", "");
        secret = secret.strip();
        require(
                zookeeper.isEmpty() || servers(zookeeper).allMatch(SERVER.asMatchPredicate()),
                "zookeeper must have a comma between each two servers and nothing else, as in \"zk1:2281,zk2:2281,zk3:2281\".");
        require(
                zookeeper.isEmpty() || secret.length() >= SHORTEST_SECRET,
                "secret must have at least " + SHORTEST_SECRET
                        + " characters, because whoever knows it can run code on every member.");
        require(name.matches("[\\w.-]{1,100}"), "name may have only letters, digits, dots, hyphens and underscores.");
        require(member.matches("\\P{C}{0,100}"), "member must be one line of at most 100 characters.");
        require(batchPercent >= 1 && batchPercent <= 100, "batchPercent must be from 1 to 100.");
        require(
                sessionTimeout.toSeconds() >= 1 && sessionTimeout.toHours() < 1,
                "sessionTimeout must be at least a second, and less than an hour.");
        require(stepTimeout.toSeconds() >= 1, "stepTimeout must be at least a second.");
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    /** A path may follow the last server, under which ZooKeeper then keeps all nodes. */
    private static Stream<String> servers(String zookeeper) {
        return Stream.of(zookeeper.replaceFirst("(/[\\w.-]+)+$", "").split(",", -1));
    }

    /** ZooKeeper sends a password as it is, so only loopback may do without. */
    boolean usesTls() {
        return !tls.trustStore().isEmpty() || !servers(zookeeper).allMatch(LOOPBACK.asMatchPredicate());
    }
}
