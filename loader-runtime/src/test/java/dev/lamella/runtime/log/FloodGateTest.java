package dev.lamella.runtime.log;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.slf4j.event.Level;

class FloodGateTest {
    @Test
    void opensAgainAfterAMinuteAndCountsWhatWasLost() {
        var gate = new FloodGate();

        assertThat(gate.admit("a", Level.INFO, FloodGate.CHARACTERS_A_MINUTE, 0).admitted())
                .isTrue();
        assertThat(gate.admit("a", Level.INFO, 1, 1).notice()).contains("flooding");
        assertThat(gate.admit("a", Level.WARN, 1, 2)).isEqualTo(new FloodGate.Verdict(false, null));
        assertThat(gate.admit("a", Level.INFO, 1, TimeUnit.MINUTES.toNanos(1)))
                .isEqualTo(new FloodGate.Verdict(true, "The log dropped 2 messages of this mod."));
    }
}
