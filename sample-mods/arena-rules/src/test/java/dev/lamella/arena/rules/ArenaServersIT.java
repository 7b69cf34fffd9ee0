package dev.lamella.arena.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.testkit.ManualPage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The arena on a gate and two maps, as its script starts it and the manual plays it. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The script is for a POSIX shell")
class ArenaServersIT {
    private static final List<String> SERVERS = List.of("gate", "west", "east");

    private final List<ProcessHandle> restarted = new ArrayList<>();
    private final ManualPage page = ManualPage.named("arena.md");
    private String ports;

    @TempDir
    Path homes;

    @AfterEach
    void killRestarted() {
        restarted.forEach(ProcessHandle::destroyForcibly);
        restarted.forEach(server -> server.onExit().join());
    }

    @Test
    void aFighterWalksBetweenMapsThroughReloadsAndACrash() throws Exception {
        ports = Samples.freePorts(3).stream().map(String::valueOf).collect(Collectors.joining(" "));
        try (var player = new GameProcess(shell("exec sample-mods/arena/run --json"), homes)) {
            player.awaitOutput("arena", "map 2");
            player.awaitOutput("arena", "map 3");
            await().atMost(GameProcess.PATIENCE)
                    .until(() -> run("sample-mods/arena/run west engine").contains("map 3"));
            converse(player, page.blocks("console").get(0));
            player.awaitOutput("arena", "player 4 at 0,3");

            run(page.blocks("sh").get(1).lines().findFirst().orElseThrow());
            var reloads = CompletableFuture.supplyAsync(
                    () -> run(page.blocks("sh").get(1).lines().skip(1).collect(Collectors.joining("\n"))));
            do {
                assertThat(player.ask("arena-go west")).isEqualTo("You are at 23,3 on map 2");
                assertThat(player.ask("arena-go east")).isEqualTo("You are at 0,3 on map 3");
            } while (!reloads.isDone());
            assertThat(reloads.join().lines())
                    .hasSize(SERVERS.size())
                    .allMatch(line -> line.startsWith("Reloaded arena-rules"));
            assertThat(run("sample-mods/arena/run west arena"))
                    .contains("A  bot")
                    .doesNotContain("player");
            for (String server : SERVERS) {
                assertThat(homes.resolve(server + ".out")).content().doesNotContain("ERROR", "reload drops");
                await().atMost(GameProcess.PATIENCE)
                        .until(() -> run("sample-mods/arena/run " + server + " leaks")
                                .startsWith("No unloaded code"));
            }

            server("east").destroyForcibly();
            player.awaitOutput("arena", "map 3 is down");
            assertThat(player.ask("arena-go north")).contains("on map 3 failed: that server is down");
            assertThat(player.ask("arena-go north")).endsWith("on map 2");

            run(page.blocks("sh").get(2).lines().reduce((first, last) -> last).orElseThrow());
            restarted.add(server("east"));
            await().atMost(GameProcess.PATIENCE)
                    .pollInterval(Duration.ofMillis(10))
                    .until(() -> player.ask("arena-go east").endsWith("on map 3"));
            player.awaitOutput("arena", "player 4 at 0,");

            ProcessHandle gate = server("gate");
            player.ask("stop");
            assertThat(player.awaitExit()).isZero();
            assertThat(gate.isAlive()).isFalse();
        }
    }

    private static void converse(GameProcess player, String dialogue) throws IOException {
        List<String> lines = dialogue.lines().toList();
        for (int i = 0; i < lines.size(); i += 2) {
            assertThat(player.ask(lines.get(i).substring("lamella> ".length()))).isEqualTo(lines.get(i + 1));
        }
    }

    private ProcessHandle server(String name) throws IOException {
        return ProcessHandle.of(Long.parseLong(
                        Files.readString(homes.resolve(name + "/.lamella/pid")).strip()))
                .orElseThrow();
    }

    private ProcessBuilder shell(String script) {
        var builder = new ProcessBuilder("sh", "-ec", script).directory(Samples.PROJECT.toFile());
        builder.environment()
                .putAll(Map.of(
                        "ARENA_HOMES",
                        homes.toString(),
                        "ARENA_PORTS",
                        ports,
                        "JAVA_HOME",
                        System.getProperty("java.home"),
                        "JAVA_OPTS",
                        "-XX:TieredStopAtLevel=1",
                        "XDG_CACHE_HOME",
                        "/dev/null"));
        return builder;
    }

    private String run(String script) {
        try {
            Process process = shell(script).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            assertThat(process.onExit().join().exitValue()).as(script + output).isZero();
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
