package dev.lamella.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.lamella.benchmark.generate.ModSet;
import dev.lamella.benchmark.generate.SlowServer;
import dev.lamella.benchmark.generate.Workload;
import dev.lamella.testkit.TestFiles;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One contender on one set of mods. {@link dev.lamella.benchmark.host.Host} has the other side of the dialogue. */
record Launch(Setup setup, SlowServer server, Contender contender, ModSet mods) {
    private static final long PATIENCE_SECONDS = 120;
    private static final double MEGABYTE = 1 << 20;

    private List<String> command(boolean firstStart) {
        List<String> command = new ArrayList<>();
        if (mods.workload() == Workload.TEN_THOUSAND) {
            // The hard limit too: the JVM raises the soft one to it.
            command.addAll(List.of("sh", "-c", "ulimit -n 1024 && exec \"$@\"", "sh"));
        }
        command.addAll(contender.command(setup, mods, firstStart));
        return command;
    }

    /** The command for a shell, with an input that makes it stop once it has started. */
    String shellCommand() {
        String quoted = command(false).stream()
                .map(word -> word.matches("[\\w/.:=+,-]+") ? word : "'" + word.replace("'", "'\\''") + "'")
                .collect(Collectors.joining(" "));
        return "# %s on %s%necho stop | %s".formatted(contender, mods.workload(), quoted);
    }

    /** Gives a warm contender its first start. */
    void prepare() throws IOException, InterruptedException {
        if (contender.isWarm()) {
            clearStorage();
            if (Files.exists(contender.archive(mods))) {
                TestFiles.delete(contender.archive(mods));
            }
            run(false);
        }
    }

    /** Throws {@link IOException} if the contender fails, or does other work than the mods call for. */
    Map<Measure, Double> measure() throws IOException, InterruptedException {
        if (!contender.isWarm()) {
            clearStorage();
        }
        return run(true);
    }

    private void clearStorage() {
        if (Files.exists(contender.storage(mods))) {
            TestFiles.delete(contender.storage(mods));
        }
    }

    private Map<Measure, Double> run(boolean inFull) throws IOException, InterruptedException {
        Path log = mods.dir().resolve(contender + ".log");
        var builder = new ProcessBuilder(command(!inFull)).redirectError(log.toFile());
        builder.environment().put(SlowServer.PORT, Integer.toString(server.port()));
        long launched = System.nanoTime();
        Process process = builder.start();
        var unused = process.onExit()
                .orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS)
                .exceptionally(late -> process.destroyForcibly());
        try (BufferedReader output = process.inputReader(UTF_8)) {
            Map<Measure, Double> figures = new EnumMap<>(Measure.class);
            String started = ask(process, output, "checksum");
            figures.put(Measure.START, (System.nanoTime() - launched) / 1e6);
            figures.put(Measure.MEMORY, peakMemory(process));
            verify(parse(started), mods.checksum());
            if (inFull && contender != Contender.LAMELLA_RUN) {
                figures.put(
                        Measure.HEAP,
                        parse(ask(process, output, "heap")).get("bytes").getAsLong() / MEGABYTE);
                if (contender != Contender.FLAT && mods.workload().isForReloads()) {
                    JsonObject reply = parse(ask(process, output, "reload"));
                    verify(
                            reply,
                            mods.checksum()
                                    + reply.get("count").getAsLong()
                                            * mods.last().value());
                    figures.put(Measure.RELOAD, reply.get("nanos").getAsLong() / 1e6);
                }
            }
            if (!inFull && contender == Contender.LAMELLA_RUN) {
                // A server does this by itself, ten seconds after its start.
                String reply = ask(process, output, "class-archive");
                if (!parse(reply).get("ok").getAsBoolean()) {
                    throw new IOException("it answered " + reply);
                }
            }
            // In order, so that a cache is complete for the next start.
            send(process, "stop");
            if (process.waitFor() != 0) {
                throw new IOException("it exited with " + process.exitValue());
            }
            return figures;
        } catch (IOException e) {
            throw new IOException(e.getMessage() + "; see " + log, e);
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    private static String ask(Process process, BufferedReader output, String command) throws IOException {
        send(process, command);
        // A JVM flag may print too.
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            if (line.startsWith("{")) {
                return line;
            }
        }
        throw new IOException("it ended, or took more than " + PATIENCE_SECONDS + " s, before it answered " + command);
    }

    private static void send(Process process, String command) throws IOException {
        process.getOutputStream().write((command + "\n").getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    private static JsonObject parse(String line) {
        return JsonParser.parseString(line).getAsJsonObject();
    }

    private static void verify(JsonObject reply, long checksum) throws IOException {
        if (!reply.has("output") || !reply.get("output").getAsString().equals(Long.toString(checksum))) {
            throw new IOException("the checksum should be " + checksum + ", but it answered " + reply);
        }
    }

    /** Of the process and its children, since a launcher script may stay as the JVM's parent. */
    private static double peakMemory(Process process) throws IOException {
        long kilobytes = 0;
        for (ProcessHandle each : Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList()) {
            for (String line : Files.readAllLines(Path.of("/proc", Long.toString(each.pid()), "status"))) {
                if (line.startsWith("VmHWM:")) {
                    kilobytes += Long.parseLong(line.replaceAll("\\D", ""));
                }
            }
        }
        return kilobytes * 1024 / MEGABYTE;
    }
}
