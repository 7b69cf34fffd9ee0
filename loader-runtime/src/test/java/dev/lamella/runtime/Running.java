package dev.lamella.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.lamella.testkit.TestFiles;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.awaitility.core.ThrowingRunnable;

/** A process under test. */
final class Running {
    static final Duration PATIENCE = Duration.ofMinutes(2);

    final Process process;
    private final Path errors;
    private final ByteArrayOutputStream output = new ByteArrayOutputStream();
    private final Thread collector;
    private int answered;

    record Ended(int status, String out, String err) {
        Ended succeeded() {
            assertThat(status).as(out + err).isZero();
            return this;
        }
    }

    Running(ProcessBuilder builder, Path errors) {
        this.errors = errors;
        try {
            process = builder.redirectError(errors.toFile()).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        collector = new Thread(this::collect);
        collector.start();
    }

    static void eventually(ThrowingRunnable assertion) {
        await().atMost(PATIENCE)
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(10))
                .untilAsserted(assertion);
    }

    String out() {
        return output.toString(UTF_8);
    }

    String err() {
        return new String(TestFiles.read(errors), UTF_8);
    }

    Running type(String text) {
        try {
            process.getOutputStream().write(text.getBytes(UTF_8));
            process.getOutputStream().flush();
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(err(), e);
        }
    }

    Running closeInput() {
        try {
            process.getOutputStream().close();
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The next line of standard output, which must be JSON. */
    JsonObject reply() {
        eventually(() -> assertThat(!collector.isAlive() || completeLines().size() > answered)
                .isTrue());
        assertThat(completeLines()).as(err()).hasSizeGreaterThan(answered);
        return JsonParser.parseString(completeLines().get(answered++)).getAsJsonObject();
    }

    JsonObject ask(String command) {
        return type(command + "\n").reply();
    }

    /** The output of a command that must succeed. */
    String ok(String command) {
        JsonObject reply = ask(command);
        assertThat(reply.get("ok").getAsBoolean()).as(reply.toString()).isTrue();
        return reply.get("output").getAsString();
    }

    Ended stop() {
        return type("stop\n").end().succeeded();
    }

    Ended end() {
        eventually(() ->
                assertThat(process.isAlive() || collector.isAlive()).as(err()).isFalse());
        return new Ended(process.exitValue(), out(), err());
    }

    /** Kills the process and what it started. */
    void kill() {
        List<ProcessHandle> children = process.descendants().toList();
        process.toHandle().destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    private List<String> completeLines() {
        String text = out();
        return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
    }

    private void collect() {
        try {
            process.getInputStream().transferTo(output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
