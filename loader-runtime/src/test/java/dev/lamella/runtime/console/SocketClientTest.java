package dev.lamella.runtime.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class SocketClientTest {
    @Test
    void aWholeLineIsSentAsItIs() throws IOException {
        assertThat(SocketClient.line(List.of("unload \"My Mod\" --cascade"))).isEqualTo("unload \"My Mod\" --cascade");
    }

    @Test
    void aFileToInstallIsMadeAbsoluteInAWholeLineToo() throws IOException {
        assertThat(SocketClient.line(List.of("INSTALL \"a b.zip\"")))
                .isEqualTo("install \"" + Path.of("a b.zip").toAbsolutePath() + "\"");
    }

    @Test
    void soIsEachOfSeveral() throws IOException {
        assertThat(SocketClient.line(List.of("install 'a b.zip' c+.jar")))
                .isEqualTo("install \"%s\" \"%s\""
                        .formatted(
                                Path.of("a b.zip").toAbsolutePath(),
                                Path.of("c+.jar").toAbsolutePath()));
    }

    @Test
    void anArgumentCannotSmuggleInASecondCommand() {
        assertThatThrownBy(() -> SocketClient.line(List.of("say", "hi\nstop"))).hasMessageContaining("line break");
    }
}
