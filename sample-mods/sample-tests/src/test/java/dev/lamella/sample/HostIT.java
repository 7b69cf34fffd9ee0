package dev.lamella.sample;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostIT {
    @Test
    void theHostPassesItsTextThroughItsMods(@TempDir Path home) throws Exception {
        Path host = Path.of(System.getProperty("sample.host"));
        TestFiles.copy(host.resolve("mods"), home.resolve("mods"));
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-p",
                        host.resolve("lib").toString(),
                        "-m",
                        "dev.lamella.sample.host/dev.lamella.sample.host.Main",
                        home.toString(),
                        "hello")
                .redirectErrorStream(true)
                .start();
        assertThat(process.inputReader(UTF_8).lines()).contains("HELLO!");
        assertThat(process.waitFor()).isZero();
    }
}
