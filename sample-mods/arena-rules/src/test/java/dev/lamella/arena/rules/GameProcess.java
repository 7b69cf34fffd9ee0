package dev.lamella.arena.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A real {@code lamella run --json}, and its console. */
final class GameProcess implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofSeconds(60);

    private final Process process;
    private final Path log;

    GameProcess(Path home, String... options) throws IOException {
        this(lamellaRun(home, options), home.getParent());
    }

    /** A command that ends in such a console. Its log goes into the folder. */
    GameProcess(ProcessBuilder command, Path folder) throws IOException {
        log = Files.createTempFile(folder, "process", ".log");
        process = command.redirectError(log.toFile()).start();
    }

    private static ProcessBuilder lamellaRun(Path home, String... options) {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--module-path",
                Samples.PROJECT.resolve("loader-runtime/target/lamella/lib").toString(),
                "-m",
                "dev.lamella.runtime",
                "run",
                "--json",
                "--home",
                home.toString()));
        command.addAll(List.of(options));
        return new ProcessBuilder(command);
    }

    /** The output of a command, or the messages of its problems. */
    String ask(String command) throws IOException {
        process.outputWriter(UTF_8).append(command).append('\n').flush();
        String line = await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .until(process.inputReader(UTF_8)::readLine, read -> true);
        assertThat(line).as(log()).isNotNull();
        JsonObject reply = JsonParser.parseString(line).getAsJsonObject();
        if (reply.get("ok").getAsBoolean()) {
            return reply.has("output") ? reply.get("output").getAsString() : "";
        }
        return "failed: " + reply.get("problems");
    }

    void awaitOutput(String command, String part) {
        await().atMost(PATIENCE)
                .untilAsserted(() -> assertThat(ask(command)).as(log()).contains(part));
    }

    String log() {
        return new String(TestFiles.read(log), UTF_8);
    }

    int awaitExit() {
        await().atMost(PATIENCE).until(() -> !process.isAlive());
        return process.exitValue();
    }

    /** Kills it, as a crash would. */
    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
        awaitExit();
    }
}
