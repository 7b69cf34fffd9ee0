package dev.lamella.engine.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.engine.App;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopologyTest {
    private static final List<App> APPS =
            List.of(app(1, "lobby", "7001"), app(2, "server", "[::1]:7002"), app(3, "client", null));

    static App app(int id, String type, String address) {
        return new App(id, type, Optional.ofNullable(address));
    }

    @Test
    void opensNothingWithoutAStartConfiguration() {
        Topology alone = Topology.of(Platform.SERVER, List.of(), "", Map.of());
        assertThat(alone.listen()).isEmpty();
        assertThat(alone.server()).isEmpty();
    }

    @Test
    void aPortAloneMeansLoopback() {
        assertThat(Topology.of(Platform.SERVER, APPS, "", Map.of("app", "1")).listen())
                .contains(new InetSocketAddress(InetAddress.getLoopbackAddress(), 7001));
    }

    @Test
    void aClientTakesTheFirstAddressOrTheOnePicked() {
        assertThat(Topology.of(Platform.CLIENT, APPS, "", Map.of("app", "3")).server())
                .contains(APPS.get(0));
        assertThat(Topology.of(Platform.CLIENT, APPS, "", Map.of("app", "3", "server", "2"))
                        .server())
                .contains(APPS.get(1));
    }

    @Test
    void demandsASecretBeyondLoopback() {
        List<App> open = List.of(app(1, "server", "0.0.0.0:7001"));
        for (String weak : List.of("", "short", " ".repeat(20))) {
            assertThatThrownBy(() -> Topology.of(Platform.SERVER, open, weak, Map.of()))
                    .hasMessageContaining("\"secret\"");
        }
        Topology guarded = Topology.of(Platform.SERVER, open, "sixteen letters!", Map.of());
        assertThat(guarded.listen()).isPresent();
        assertThat(guarded.toString()).doesNotContain("sixteen");
    }

    @ParameterizedTest
    @CsvSource({
        "0, gate, 7000, 1, from 1 to 262143",
        "262144, gate, 7000, 1, from 1 to 262143",
        "1, gate, 7000, 1, two apps with the id 1",
        "4, two words, 7000, 1, not one word",
        "4, gate, 70000, 1, port up to 65535",
        "4, gate, localhost, 1, host:port",
        "4, gate, 7000, 9, no app for --set app=9",
        "4, gate, 7000, 3, --platform client",
        "4, gate, 7000, , Pick one with --set app=ID"
    })
    void explainsWhatIsWrong(int id, String type, String address, String picked, String cause) {
        List<App> apps =
                Stream.concat(APPS.stream(), Stream.of(app(id, type, address))).toList();
        assertThatThrownBy(
                        () -> Topology.of(Platform.SERVER, apps, "", picked == null ? Map.of() : Map.of("app", picked)))
                .isInstanceOf(ModRefusal.class)
                .hasMessageContainingAll("config/config.json", cause);
    }
}
