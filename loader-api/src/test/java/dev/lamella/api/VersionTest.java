package dev.lamella.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VersionTest {
    @ParameterizedTest
    @CsvSource({
        "v1.2.3, 1.2.3",
        "1.2, 1.2.0",
        "1, 1.0.0",
        "1.0-SNAPSHOT, 1.0.0-SNAPSHOT",
        "' 1.0.0-rc.1+b.07 ', 1.0.0-rc.1+b.07"
    })
    void completesAVersion(String written, String meant) {
        assertThat(Version.parse(written)).hasToString(meant);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "banana",
                "1.2.3.4",
                "1..3",
                "1.x",
                "01.2.3",
                "1.0.0-",
                "1.0.0-01",
                "1.0.0+a b",
                "١.٢.٣",
                "99999999999999999999"
            })
    void refusesWhatIsNoVersion(String written) {
        assertThatThrownBy(() -> Version.parse(written)).isExactlyInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void ordersByPrecedence() {
        List<Version> rising = Stream.of(
                        "1.4.0-0",
                        "1.4.0-9",
                        "1.4.0-10",
                        "1.4.0-RC",
                        "1.4.0-dev",
                        "1.4.0-dev.3",
                        "1.4.0-dev.x",
                        "1.4.0",
                        "1.10.0",
                        "2")
                .map(Version::parse)
                .toList();
        assertThat(new TreeSet<>(rising)).containsExactlyElementsOf(rising);
        assertThat(Version.parse("1.0.0+a")).isEqualByComparingTo(Version.parse("1.0.0+b"));
    }
}
