package dev.lamella.arena.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Does all that the engine's page says, in order: writes its files, runs its scripts and checks its consoles. */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "The page's scripts are for a POSIX shell")
class ManualIT {
    private static final Pattern BLOCK =
            Pattern.compile("(?:^`([^`\n]+)`:\n\n)?^```(\\w+)\n(.*?)^```", Pattern.MULTILINE | Pattern.DOTALL);
    private static final Pattern START = Pattern.compile("lamella run --home (\\w+) (.*)\n");
    private static final Pattern EXCHANGE = Pattern.compile("(\\w+)> (.*)\n((?:(?!\\w+> ).*\n)*)");

    private final Map<String, GameProcess> processes = new HashMap<>();

    @TempDir
    Path work;

    @AfterEach
    void killAll() {
        processes.values().forEach(GameProcess::close);
    }

    @Test
    void buildsAndPlaysTheGameOfThePage() throws Exception {
        String page = Files.readString(Samples.PROJECT.resolve("docs/game-engine.md"));
        List<Integer> ports = Samples.freePorts(2);
        String tutorial = page.substring(page.indexOf("\n## A game from nothing"))
                .replace("7777", "first port")
                .replace("7778", "" + ports.get(1))
                .replace("first port", "" + ports.get(0));
        Matcher block = BLOCK.matcher(tutorial);
        int exchanges = 0;
        while (block.find()) {
            String text = block.group(3);
            if (block.group(1) != null) {
                TestFiles.write(work.resolve(block.group(1)), text);
            } else if (block.group(2).equals("console")) {
                exchanges += converse(text);
            } else if (START.matcher(text).find()) {
                start(text);
            } else {
                assertThat(block.group(2)).as(text).isEqualTo("sh");
                shell(text);
            }
        }
        assertThat(exchanges).isPositive().isEqualTo(page.split("\n(server|client|greenhouse)> ", -1).length - 1);
    }

    private void start(String lines) throws IOException {
        for (MatchResult line : START.matcher(lines).results().toList()) {
            var process =
                    new GameProcess(work.resolve(line.group(1)), line.group(2).split(" ", -1));
            processes.put(line.group(1), process);
            process.awaitOutput("engine", line.group(1).equals("server") ? "server-running" : "peers       server");
            if (line.group(1).equals("greenhouse")) {
                processes.get("server").awaitOutput("engine", "greenhouse 3");
            } else if (line.group(1).equals("client")) {
                // An answer comes behind the replicated values.
                process.ask("harvest nothing");
            }
        }
    }

    /** Where the page shows no output, the command need only succeed. */
    private int converse(String transcript) throws IOException {
        List<MatchResult> exchanges = EXCHANGE.matcher(transcript).results().toList();
        for (MatchResult exchange : exchanges) {
            GameProcess process = processes.get(exchange.group(1));
            String output = process.ask(exchange.group(2));
            assertThat(output).as(process.log()).doesNotStartWith("failed: ");
            if (!exchange.group(3).isEmpty()) {
                assertThat(output + "\n").isEqualTo(exchange.group(3));
            }
            if (exchange.group(2).equals("stop")) {
                assertThat(process.awaitExit()).isZero();
            }
        }
        return exchanges.size();
    }

    private void shell(String script) throws Exception {
        var builder =
                new ProcessBuilder("sh", "-ec", script).directory(work.toFile()).redirectErrorStream(true);
        builder.environment()
                .put(
                        "LAMELLA",
                        Samples.PROJECT.resolve("loader-runtime/target/lamella").toString());
        builder.environment().merge("PATH", System.getProperty("java.home") + "/bin", (path, jdk) -> jdk + ":" + path);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(script + output).isZero();
    }
}
