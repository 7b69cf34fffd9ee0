package dev.lamella.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.testkit.ManualPage;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The fleet's demo, as the manual plays it, on the built distribution. */
class FleetPageIT extends WithProcesses {
    private Launch demo(Object... arguments) {
        return program(Path.of("../sample-mods/fleet/run").toAbsolutePath())
                .with(arguments)
                .env("XDG_CACHE_HOME", "/dev/null")
                .env("JAVA_OPTS", "-XX:TieredStopAtLevel=1")
                .env("FLEET_HOMES", work.resolve("fleet").toString());
    }

    @Test
    void aGoodUpdateReachesAllAndABadOneDoesNot() throws IOException {
        int port;
        try (var free = new ServerSocket(0)) {
            port = free.getLocalPort();
        }
        Running one = demo("--json").env("FLEET_PORT", String.valueOf(port)).ready();
        Running.eventually(
                () -> assertThat(one.ask("health").get("ok").getAsBoolean()).isTrue());
        String dialogue = ManualPage.named("fleet.md").blocks("console").get(0);
        for (String exchange : dialogue.substring("lamella> ".length()).split("(?m)^lamella> ", 0)) {
            String[] parts = exchange.strip().split("\n", 2);
            assertThat(one.ok(parts[0])).isEqualTo(parts[1]);
        }

        Running.Ended bad = demo("two", "fleet", "apply", "bad.lock")
                .in(work.resolve("fleet"))
                .finish();
        assertThat(bad.status()).isOne();
        assertThat(bad.err())
                .contains("one updates first", "the greetings are missing", "Every live member has gone back.");
        assertThat(work.resolve("fleet/two.out")).content().doesNotContain("2.0.0");
        assertThat(one.stop().err()).doesNotContain("ERROR [fleet]");
    }
}
