package dev.lamella.pf4j;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.Relation;
import dev.lamella.api.Version;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.pf4j.DefaultVersionManager;

/** PF4J's own version manager is the judge. */
class RangesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "*",
                "1.2.0",
                "=1.2",
                "1",
                "1.2",
                "1.*",
                "1.2.x",
                ">1",
                ">1.2",
                ">= 1.2.0",
                "<=1",
                "<1.2",
                "~1",
                "~1.2",
                "~1.2.1",
                "^1.2",
                "^0.1.1",
                "^0.0.1",
                "1.0-2.0",
                "1.2.0 - 2.1.0",
                ">=1.0.0 & <2.0.0",
                ">=1.0.0 && <1.2.0 || >=2.1.0",
                "1.2.0 | 2.0.0"
            })
    void aRangeTakesTheVersionsThatPf4jTakes(String expression) {
        var relation = new Relation("a", Ranges.translate(expression));
        for (int n = 0; n < 64; n++) {
            for (String suffix : List.of("", "-SNAPSHOT")) {
                String version = n / 16 + "." + n / 4 % 4 + "." + n % 4 + suffix;
                assertThat(relation.accepts(Optional.of(Version.parse(version))))
                        .as(version)
                        .isEqualTo(new DefaultVersionManager().checkVersionConstraint(version, expression));
            }
        }
    }

    @Test
    void aNegationIsRefusedWithTheWayOut() {
        assertThatThrownBy(() -> Ranges.translate("!=1.0.0")).hasMessageContaining("write it without !");
    }
}
