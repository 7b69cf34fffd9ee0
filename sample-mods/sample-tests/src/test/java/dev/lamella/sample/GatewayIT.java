package dev.lamella.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.lamella.core.Lamella;
import dev.lamella.testkit.ManualPage;
import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GatewayIT {
    private static final int UPDATES = 200;
    private static final List<String> UPDATED = List.of("hello", "gateway", "hello gateway");

    @Test
    void noConnectionIsRefusedOrResetOverUpdatesOfTheGatewayAndItsHandler(@TempDir Path home) throws Exception {
        TestFiles.copy(Path.of(System.getProperty("sample.web"), "mods"), home.resolve("mods"));
        TestFiles.write(home.resolve("mods/gateway/config/config.json"), "{\"port\": 0}");
        var done = new AtomicBoolean();
        ExecutorService threads = Executors.newCachedThreadPool();
        try (Lamella lamella = Lamella.at(home).start()) {
            int port = URI.create(lamella.console("gateway").output()).getPort();
            assertThat(get(port, "/nothing")).startsWith("HTTP/1.1 404");
            List<Future<Integer>> clients = Stream.generate(() -> threads.submit(() -> {
                        int requests = 0;
                        for (; !done.get(); requests++) {
                            assertThat(get(port, "/hello"))
                                    .startsWith("HTTP/1.1 200")
                                    .contains("Hello");
                        }
                        return requests;
                    }))
                    .limit(4)
                    .toList();
            for (int update = 0; update < UPDATES; update++) {
                boolean broken = update % 30 == 0;
                String greeting = "Hello " + update;
                TestFiles.write(
                        home.resolve("mods/hello/config/config.json"),
                        "{\"greeting\": " + (broken ? "[]" : '"' + greeting + '"') + "}");
                String mods = UPDATED.get(update % UPDATED.size());
                assertThat(lamella.console("reload " + mods).ok()).isEqualTo(!broken);
                if (!broken && mods.contains("hello")) {
                    assertThat(get(port, "/hello")).endsWith(greeting + "\n");
                }
            }
            done.set(true);
            int requests = 0;
            for (Future<Integer> client : clients) {
                requests += client.get();
            }
            System.out.println(UPDATES + " updates beside " + requests + " connections");
            assertThat(requests).isPositive();
            await().atMost(Duration.ofMinutes(1))
                    .untilAsserted(() -> assertThat(lamella.mods().leaks()).isEmpty());
        } finally {
            done.set(true);
            threads.shutdown();
        }
    }

    @Test
    void theUpdateUnderLoadOfTheReadmeGivesWhatItShows(@TempDir Path home) throws Exception {
        assumeTrue(Files.isExecutable(Path.of("/usr/bin/curl")));
        List<String> blocks = ManualPage.named("../README.md").blocks("shell");
        String[] load = blocks.get(0).split("\n", 2);
        String[] update = blocks.get(1).split("\n", 2);
        TestFiles.copy(Path.of(System.getProperty("sample.web"), "mods"), home.resolve("mods"));
        TestFiles.write(home.resolve("mods/gateway/config/config.json"), "{\"port\": 0}");
        try (Lamella lamella = Lamella.at(home).start()) {
            int port = URI.create(lamella.console("gateway").output()).getPort();
            var shell = new ProcessBuilder("sh", "-c", load[0].replace("$ ", "").replace("8081", "" + port));
            shell.environment().put("no_proxy", "localhost");
            Process curl = shell.start();
            do {
                assertThat(lamella.console(update[0].replace("lamella> ", "")).output())
                        .isEqualTo(update[1].strip());
            } while (!curl.waitFor(50, TimeUnit.MILLISECONDS));
            assertThat(curl.inputReader().lines()).containsExactly(load[1].stripTrailing());
        }
    }

    /** On a connection of its own, and without the retry that an HTTP client would make. */
    private static String get(int port, String path) throws IOException {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
                            .getBytes(UTF_8));
            return new String(socket.getInputStream().readAllBytes(), UTF_8);
        }
    }
}
