package dev.lamella.arena.rules;

import dev.lamella.testkit.TestHome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Where the build has left the mods and the command line. */
final class Samples {
    static final Path MODS = Path.of(System.getProperty("sample.home"), "mods").normalize();
    static final Path PROJECT = MODS.resolve("../../../..").normalize();

    private Samples() {}

    /** A home with the engine and the arena, and that engine configuration. */
    static TestHome home(Path work, String config) {
        var home = new TestHome(work)
                .addBuilt(MODS.resolve("game-engine"), "dev.lamella.engine")
                .addBuilt(MODS.resolve("arena"), "dev.lamella.arena")
                .addBuilt(MODS.resolve("arena-rules"), "dev.lamella.arena.rules");
        home.write("mods/game-engine/config/config.json", config);
        return home;
    }

    /** Loopback ports that were free a moment ago. */
    static List<Integer> freePorts(int count) throws IOException {
        if (count == 0) {
            return List.of();
        }
        try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return Stream.concat(Stream.of(socket.getLocalPort()), freePorts(count - 1).stream())
                    .toList();
        }
    }
}
