package dev.lamella.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.math.Quantiles;
import com.google.gson.JsonParser;
import dev.lamella.benchmark.generate.ModSet;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Times an operator's commands in one home: as programs while it is stopped, on its console, and through {@code lamella send}. */
final class CommandTimes {
    private static final int ROUNDS = 5;
    private static final List<String> ON_CONSOLE = List.of(
            "list",
            "config probe",
            "install probe-2.jar",
            "rollback probe",
            "lock mods.lock",
            "apply mods.lock",
            "top");
    private static final List<String> AS_PROGRAMS =
            List.of("check", "list", "install probe-2.jar", "rollback probe", "apply mods.lock");

    private final Setup setup;
    private final Path home;
    private final Map<String, List<Double>> milliseconds = new LinkedHashMap<>();

    CommandTimes(Setup setup, ModSet mods) throws IOException {
        this.setup = setup;
        this.home = Fork.emptyFolder(setup, "commands-" + mods.workload());
        TestFiles.copy(mods.dir().resolve("mods"), home.resolve("mods"));
        probe(1).writeTo(home.resolve("mods/probe.jar"));
        probe(2).writeTo(home.resolve("probe-2.jar"));
    }

    private static TestJar probe(int version) {
        return new TestJar()
                .source("probe.Entry", """
                        public class Entry implements dev.lamella.api.ModEntry {
                            public record Settings(int port) {}
                            public void onEnable(dev.lamella.api.ModContext mod) { mod.config(new Settings(80)); }
                        }
                        """)
                .resource("META-INF/services/dev.lamella.api.ModEntry", "probe.Entry\n")
                .resource("manifest.json", "{\"name\": \"probe\", \"version\": \"" + version + ".0.0\"}");
    }

    String run() throws IOException, InterruptedException {
        Process server = lamella("run --json").start();
        try (BufferedReader replies = server.inputReader(UTF_8)) {
            ask(server, replies, "class-archive");
            for (int round = 0; round < ROUNDS; round++) {
                for (String command : ON_CONSOLE) {
                    long start = System.nanoTime();
                    ask(server, replies, command);
                    note(command, start);
                }
                timeProgram("send checksum");
            }
        } finally {
            server.destroy();
            server.waitFor();
        }
        for (int round = 0; round < ROUNDS; round++) {
            for (String command : AS_PROGRAMS) {
                timeProgram(command);
            }
        }
        var table = new StringBuilder();
        milliseconds.forEach((command, times) -> table.append(String.format(
                Locale.ROOT,
                "    %-30s first %5.0f ms, median %5.0f ms%n",
                command,
                times.get(0),
                Quantiles.median().compute(times))));
        return table.toString();
    }

    private static void ask(Process server, BufferedReader replies, String command) throws IOException {
        server.getOutputStream().write((command + "\n").getBytes(UTF_8));
        server.getOutputStream().flush();
        String reply = replies.readLine();
        if (reply == null
                || !JsonParser.parseString(reply).getAsJsonObject().get("ok").getAsBoolean()) {
            throw new IOException(command + " was answered with " + reply);
        }
    }

    private void timeProgram(String command) throws IOException, InterruptedException {
        Path output = home.resolve("output.txt");
        long start = System.nanoTime();
        if (lamella(command).redirectOutput(output.toFile()).start().waitFor() != 0) {
            throw new IOException("lamella " + command + " has failed: " + Files.readString(output));
        }
        note("lamella " + command, start);
    }

    private ProcessBuilder lamella(String words) {
        var program =
                new ProcessBuilder(setup.distribution().resolve("bin/lamella").toString());
        program.command().addAll(List.of(words.split(" ", -1)));
        program.environment().put("JAVA_HOME", System.getProperty("java.home"));
        program.environment().put("XDG_CACHE_HOME", home.resolve("cache").toString());
        return program.directory(home.toFile()).redirectError(ProcessBuilder.Redirect.DISCARD);
    }

    private void note(String command, long start) {
        milliseconds.computeIfAbsent(command, key -> new ArrayList<>()).add((System.nanoTime() - start) / 1e6);
    }
}
