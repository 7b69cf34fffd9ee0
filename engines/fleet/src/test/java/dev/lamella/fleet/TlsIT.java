package dev.lamella.fleet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.curator.test.InstanceSpec;
import org.apache.zookeeper.server.ZooKeeperServerMain;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A member and a ZooKeeper server that speaks only TLS. The server has its own process, since it takes its keys from system properties. */
class TlsIT extends WithMembers {
    private final int port = InstanceSpec.getRandomPort();
    private Process server;

    @Override
    String zookeeper() {
        return "127.0.0.1:" + port;
    }

    @AfterEach
    void stopServer() {
        server.destroyForcibly().onExit().join();
    }

    private Path newKeys(String name) throws Exception {
        Path keys = work.resolve(name + ".p12");
        keytool(keys, "-genkeypair", "-keyalg", "EC", "-dname", "CN=zookeeper", "-ext", "san=ip:127.0.0.1");
        keytool(keys, "-exportcert", "-rfc", "-file", keys + ".pem");
        return keys;
    }

    private static void keytool(Path keys, String... arguments) throws Exception {
        List<String> command = new ArrayList<>(
                List.of(MemberProcess.tool("keytool"), "-keystore", keys.toString(), "-storepass", "changeit"));
        command.addAll(List.of(arguments));
        assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    }

    private static String trusting(Path keys) {
        return ", \"tls\": {\"trustStore\": \"%s.pem\"}".formatted(keys);
    }

    @Test
    void aMemberJoinsOverTlsKeepsServingWithoutZooKeeperAndCanBeReloaded() throws Exception {
        Path keys = newKeys("server");
        TestFiles.write(work.resolve("zoo.cfg"), """
                dataDir=%s
                secureClientPort=%d
                secureClientPortAddress=127.0.0.1
                serverCnxnFactory=org.apache.zookeeper.server.NettyServerCnxnFactory
                ssl.keyStore.location=%s
                ssl.keyStore.password=changeit
                ssl.clientAuth=none
                admin.enableServer=false
                """.formatted(work.resolve("data"), port, keys));
        server = new ProcessBuilder(
                        MemberProcess.tool("java"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        ZooKeeperServerMain.class.getName(),
                        work.resolve("zoo.cfg").toString())
                .redirectErrorStream(true)
                .redirectOutput(work.resolve("server.txt").toFile())
                .start();
        MemberProcess member = start("a", SECRET, trusting(keys));
        MemberProcess doubter = start("x", SECRET, trusting(newKeys("other")));
        CompletableFuture<String> doubt = doubter.begin("fleet apply " + lock("2.0.0"));
        awaitMembers(member, 1);
        assertThat(member.ask("fleet apply " + lock("2.0.0"))).endsWith("rolled out to 1 member.");
        assertThat(doubt.join())
                .contains(
                        "ZooKeeper cannot be reached at " + zookeeper(), "a trust store that accepts its certificate");
        assertThat(doubter.ask("health")).contains("error: fleet is unhealthy");

        assertThat(start("y", SECRET, trusting(work.resolve("absent"))).ask("health"))
                .contains("error: fleet is unhealthy", "tls settings cannot be used", "absent.pem");

        assertThat(member.ask("reload fleet")).startsWith("Reloaded fleet");
        awaitMembers(member, 1);
        await().untilAsserted(() -> assertThat(member.ask("leaks")).doesNotContain("still in memory"));

        assertThat(member.log()).doesNotContain("ERROR");

        stopServer();
        await().until(() -> member.log().contains("ZooKeeper cannot be reached"));
        assertThat(member.ask("health")).doesNotContain("error");
        assertThat(member.ask("list")).contains("2.0.0");
        assertThat(member.ask("failures")).isEqualTo("0");
    }
}
