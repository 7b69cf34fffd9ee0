package dev.lamella.sample.orders;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Updates both mods of the executable jar while clients use them; {@code -Dupdates=200} is the long form. */
class UpdateUnderLoadIT {
    private static final int UPDATES = Integer.getInteger("updates", 20);
    private static final Path BUILT = Path.of("../target").toAbsolutePath();

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final AtomicBoolean done = new AtomicBoolean();
    private final AtomicInteger orders = new AtomicInteger();

    @TempDir
    Path work;

    private Process service;
    private String address;

    @BeforeEach
    void startService() throws IOException {
        for (String mod : List.of("loyalty", "reports")) {
            TestFiles.write(
                    work.resolve("home/mods/" + mod + ".jar"),
                    TestFiles.read(BUILT.resolve("home/mods/" + mod + ".jar")));
        }
        Path log = work.resolve("service.log");
        service = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-jar",
                        BUILT.resolve("orders-exec.jar").toString(),
                        "--server.port=0",
                        "--management.endpoint.lamella.access=unrestricted")
                .directory(work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        await().atMost(Duration.ofMinutes(2))
                .until(() -> !service.isAlive() || Files.readString(log).contains("Started OrderService"));
        Matcher port = Pattern.compile("started on port (\\d+)").matcher(Files.readString(log));
        assertThat(port.find()).as(Files.readString(log)).isTrue();
        address = "http://127.0.0.1:" + port.group(1);
    }

    @AfterEach
    void stopService() throws InterruptedException {
        done.set(true);
        service.destroy();
        service.waitFor();
    }

    @Test
    void everyRequestIsAnsweredAndNoOldCodeStays() throws Exception {
        assertThat(order()).as("a first order has no discount").contains("\"cents\":1000");
        ExecutorService clients = Executors.newCachedThreadPool();
        List<Future<Integer>> requests = Stream.<Runnable>of(
                        () -> assertThat(order()).matches("200 .*\"cents\":[1-9]\\d\\d}"),
                        () -> assertThat(send("/loyalty/cards/ada", "ada", null))
                                .matches("200 .*\"percent\":[1-9]\\d}"),
                        () -> assertThat(send("/reports/sales", "manager", null))
                                .startsWith("200 {\"top\""),
                        () -> {
                            assertThat(send("/reports/index.html", "ada", null)).startsWith("200 <!doctype");
                            assertThat(send("/loyalty", "ada", null)).contains("The tea shop", "% off");
                        },
                        () -> assertThat(send("/reports/sales", "ada", null)).startsWith("403"),
                        () -> {
                            assertThat(send("/loyalty/card", null, null)).startsWith("401");
                            assertThat(send("/loyalty/cards/ada", "bob", null)).startsWith("403");
                        })
                .map(request -> clients.submit(() -> repeat(request)))
                .toList();
        clients.shutdown();
        Map<String, String> running = new HashMap<>();
        long start = System.nanoTime();
        for (int update = 1; update <= UPDATES; update++) {
            boolean broken = update % 10 == 0;
            String mod = (update + update / 10) % 2 == 0 ? "loyalty" : "reports";
            String value = String.valueOf(10 + update % 80);
            assertThat(console("install " + version(mod, broken ? "many" : value, update)))
                    .startsWith(broken ? "409" : "200");
            if (!broken) {
                running.put(mod, value);
            }
            String answer = mod.equals("loyalty")
                    ? send("/loyalty/card", "ada", null)
                    : send("/reports/sales", "manager", null);
            assertThat(answer).containsPattern("\"(percent|top)\":" + running.get(mod) + "\\b");
        }
        long millis = Duration.ofNanos(System.nanoTime() - start).toMillis();
        done.set(true);
        int total = 0;
        for (Future<Integer> client : requests) {
            assertThat(client.get()).isPositive();
            total += client.get();
        }
        System.out.println(UPDATES + " updates in " + millis + " ms, beside " + total + " requests");
        assertThat(send("/loyalty/card", "ada", null))
                .as("no order missed the listener")
                .contains("\"stamps\":" + orders + ",");
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() -> assertThat(console("leaks")).contains("\"leaks\":[]"));
    }

    @Test
    void aVersionThatAnswers500UnderLoadIsRolledBack() throws Exception {
        // A limit of -1 starts, and then fails in the database.
        assertThat(console("install " + version("reports", "-1", 1))).startsWith("200");
        ExecutorService clients = Executors.newCachedThreadPool();
        var failures = new AtomicInteger();
        var firstFailure = new AtomicLong();
        var servedAgain = new CompletableFuture<Long>();
        Future<Integer> orders =
                clients.submit(() -> repeat(() -> assertThat(order()).startsWith("200")));
        Future<Integer> reports = clients.submit(() -> repeat(() -> {
            if (send("/reports/sales", "manager", null).startsWith("500")) {
                firstFailure.compareAndSet(0, System.nanoTime());
                failures.incrementAndGet();
            } else {
                servedAgain.complete(System.nanoTime());
            }
        }));
        clients.shutdown();
        long millis = Duration.ofNanos(servedAgain.get(50, TimeUnit.SECONDS) - firstFailure.get())
                .toMillis();
        System.out.println(
                "The old version served again " + millis + " ms after the first of " + failures + " failures");
        done.set(true);
        assertThat(orders.get() + reports.get()).isPositive();
        assertThat(failures.get()).isGreaterThanOrEqualTo(20);
        assertThat(send("/reports/sales", "manager", null)).startsWith("200 {\"top\"");
        await().untilAsserted(() -> assertThat(console("show reports")).contains("has been rolled back"));
    }

    private int repeat(Runnable request) {
        int count = 0;
        for (; !done.get(); count++) {
            request.run();
        }
        return count;
    }

    /** The mod's jar with another value of its one setting. */
    private String version(String mod, String value, int update) throws IOException {
        Path jar = Files.copy(BUILT.resolve("home/mods/" + mod + ".jar"), work.resolve(mod + "-" + update + ".jar"));
        try (FileSystem files = FileSystems.newFileSystem(jar)) {
            Path settings = files.getPath("application.properties");
            Files.writeString(settings, Files.readString(settings).replaceFirst("=.*", "=" + value));
        }
        return jar.getFileName().toString();
    }

    private String order() {
        orders.incrementAndGet();
        return send("/orders", "ada", "{\"item\": \"tea\", \"cents\": 1000}");
    }

    private String console(String line) {
        return send("/actuator/lamella", "manager", "{\"command\": \"" + line + "\"}");
    }

    /** The status and the body. */
    private String send(String path, String user, String json) {
        HttpRequest.Builder request =
                HttpRequest.newBuilder(URI.create(address + path)).timeout(Duration.ofMinutes(1));
        if (user != null) {
            request.header(
                    "Authorization", "Basic " + Base64.getEncoder().encodeToString((user + ":demo").getBytes(UTF_8)));
        }
        if (json != null) {
            request.header("Content-Type", "application/json").POST(HttpRequest.BodyPublishers.ofString(json));
        }
        HttpResponse<String> response = http.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return response.statusCode() + " " + response.body();
    }
}
