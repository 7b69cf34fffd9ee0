package dev.lamella.engine.loop;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CadenceTest {
    private static final long MS = 1_000_000;

    @ParameterizedTest
    @ValueSource(longs = {0, -7, Long.MAX_VALUE - 60 * MS})
    void skipsTheBeatsOfAStallAndKeepsItsPhase(long start) {
        var cadence = new Cadence(20, start);
        assertThat(cadence.take(start)).isEqualTo(1);
        assertThat(cadence.take(start + 49 * MS)).isZero();
        assertThat(cadence.take(start + 99 * MS)).isEqualTo(1);
        assertThat(cadence.take(start + 270 * MS)).isEqualTo(4);
        assertThat(cadence.take(start + 271 * MS)).isZero();
        assertThat(cadence.nanosUntilNext(start + 271 * MS)).isEqualTo(29 * MS);
    }
}
