package dev.lamella.engine.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.engine.App;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopologyTest {
    private static final List<App> APPS =
            List.of(app(1, "lobby", "7001"), app(2, "server", "[::1]:7002"), app(3, "client", null));

    private static Topology topology(Platform side, List<App> apps, String secret, Map<String, String> options) {
        return Topology.of(side, apps, new Topology.Secrets(secret, ""), options);
    }

    static App app(int id, String type, String address) {
        return new App(id, type, Optional.ofNullable(address));
    }

    @Test
    void opensNothingWithoutAStartConfiguration() {
        Topology alone = topology(Platform.SERVER, List.of(), "", Map.of());
        assertThat(alone.listen()).isEmpty();
        assertThat(alone.server()).isEmpty();
    }

    @Test
    void aPortAloneMeansLoopback() {
        assertThat(topology(Platform.SERVER, APPS, "", Map.of("app", "1")).listen())
                .contains(new InetSocketAddress(InetAddress.getLoopbackAddress(), 7001));
    }

    @Test
    void aClientTakesTheFirstAddressOrTheOnePicked() {
        assertThat(topology(Platform.CLIENT, APPS, "", Map.of("app", "3")).server())
                .contains(APPS.get(0));
        assertThat(topology(Platform.CLIENT, APPS, "", Map.of("app", "3", "server", "2"))
                        .server())
                .contains(APPS.get(1));
    }

    @Test
    void demandsASecretBeyondLoopback() {
        List<App> open = List.of(app(1, "server", "0.0.0.0:7001"));
        for (String weak : List.of(
                "",
                "short",
                " ".repeat(20),
                "replace-this-with-random-text",
                "CHANGE_ME_before_launch",
                "aaaaaaaabbbbbbbb",
                "secretSecretSecret1",
                "1234567890123456",
                "correct horse password")) {
            assertThatThrownBy(() -> topology(Platform.SERVER, open, weak, Map.of()))
                    .hasMessageContaining("\"secret\"");
        }
        var placeholder = new Topology.Secrets("sixteen letters!", "replace-this-with-random-text");
        assertThatThrownBy(() -> Topology.of(Platform.SERVER, open, placeholder, Map.of()))
                .hasMessageContaining("\"serverSecret\"");
        var random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            String generated = HexFormat.of().toHexDigits(random.nextLong());
            assertThat(topology(Platform.SERVER, open, generated, Map.of()).listen())
                    .isPresent();
        }
        Topology guarded = topology(Platform.SERVER, open, "sixteen letters!", Map.of());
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
        assertThatThrownBy(() -> topology(Platform.SERVER, apps, "", picked == null ? Map.of() : Map.of("app", picked)))
                .isInstanceOf(ModRefusal.class)
                .hasMessageContainingAll("config/config.json", cause);
    }

    @ParameterizedTest
    @CsvSource({
        "CLIENT, 3, sixteen letters!, could pose as a server",
        "SERVER, 1, short, at least 16",
        "SERVER, 1, the secret of the clients, is not the clients",
        "UNIVERSAL, 3, sixteen letters!, no address"
    })
    void refusesAServerSecretThatWouldNotKeepClientsOut(Platform side, String app, String secret, String cause) {
        assertThatThrownBy(() -> Topology.of(
                        side, APPS, new Topology.Secrets("the secret of the clients", secret), Map.of("app", app)))
                .hasMessageContaining(cause);
    }
}
