package dev.lamella.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestFiles;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A running {@link MemberHost}. */
final class MemberProcess {
    final String name;
    final Path home;

    private final Process process;
    private final Map<String, CompletableFuture<String>> replies = new ConcurrentHashMap<>();
    private final AtomicInteger asked = new AtomicInteger();

    MemberProcess(String name, Path home) throws IOException {
        this.name = name;
        this.home = home;
        // The mod must bring ZooKeeper's client itself.
        String classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, 0))
                .filter(entry ->
                        !Path.of(entry).getFileName().toString().matches("(fleet|curator|zookeeper|netty|guava)-.*"))
                .filter(entry ->
                        !Path.of(entry).equals(Path.of("target/classes").toAbsolutePath()))
                .collect(Collectors.joining(File.pathSeparator));
        process = new ProcessBuilder(
                        tool("java"),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-cp",
                        classPath,
                        MemberHost.class.getName(),
                        home.toString())
                .redirectError(
                        ProcessBuilder.Redirect.appendTo(home.resolve("log.txt").toFile()))
                .start();
        new Thread(() -> process.inputReader(UTF_8)
                        .lines()
                        .map(line -> line.split(" ", 2))
                        .forEach(parts -> reply(parts[0]).complete(parts[1].replace('\t', '\n'))))
                .start();
    }

    static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    private CompletableFuture<String> reply(String number) {
        return replies.computeIfAbsent(number, unused -> new CompletableFuture<>());
    }

    CompletableFuture<String> begin(String command) {
        String number = String.valueOf(asked.incrementAndGet());
        new PrintStream(process.getOutputStream(), true, UTF_8).println(number + " " + command);
        return reply(number).orTimeout(2, TimeUnit.MINUTES);
    }

    String ask(String command) {
        return begin(command).join();
    }

    String log() {
        return new String(TestFiles.read(home.resolve("log.txt")), UTF_8);
    }

    /** Whether that version of {@code shop} has begun to start here. */
    boolean hasRun(String version) {
        return Files.exists(home.resolve("ran-" + version));
    }

    /** Each mod with its digest, as {@code lock} finds them. */
    String lock() {
        Path file = home.resolve("own.lock");
        assertThat(ask("lock " + file)).startsWith("Locked");
        return new String(TestFiles.read(file), UTF_8)
                .replaceAll("\"source\".*", "")
                .replaceAll("\\s", "");
    }

    void signal(String signal) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + signal + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    void kill() {
        process.toHandle().destroyForcibly();
        process.onExit().join();
    }
}
