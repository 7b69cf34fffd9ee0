package dev.lamella.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VersionRangeTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            # range             ; inside                 ; outside
            3.4.5               ; 3.4.5 3.9.0            ; 3.4.4 4.0.0 3.5.0-rc.1
            0.4.5               ; 0.4.5 0.9.0            ; 1.0.0
            =3.4.5              ; 3.4.5 3.4.5+b1         ; 3.4.6
            3.4.5 || 5.0.0      ; 3.4.5 5.0.0            ; 3.4.6
            3.4                 ; 3.4.0 3.4.9            ; 3.5.0
            3.x || 5.*          ; 3.0.0 5.9.0            ; 4.0.0
            *                   ; 0.0.0 9.0.0            ; 1.0.0-rc.1
            ^3.4.5              ; 3.4.5 3.9.9            ; 4.0.0 4.0.0-rc.1
            ^0.4.5              ; 0.4.9                  ; 0.5.0
            ^0.0.5              ; 0.0.5                  ; 0.0.6
            ^0.0                ; 0.0.9                  ; 0.1.0
            ^0                  ; 0.9.0                  ; 1.0.0
            ~3.4.5              ; 3.4.9                  ; 3.5.0
            ~> 3                ; 3.9.0                  ; 4.0.0
            >3.4                ; 3.5.0 3.10.0           ; 3.4.9
            <=3.4               ; 3.4.9                  ; 3.5.0
            <3.4                ; 3.3.9                  ; 3.4.0
            >= 3.0.0  < 4.0.0   ; 3.0.0                  ; 4.0.0
            3.0.0 - 4.2         ; 3.0.0 4.2.9            ; 4.3.0
            3 - 4.2.1           ; 4.2.1                  ; 4.2.2
            >3.0.0-rc.9         ; 3.0.0-rc.10 3.0.0 4.0.0; 3.0.0-rc.9 3.0.1-rc.1
            ^v3.0.0-SNAPSHOT    ; 3.0-SNAPSHOT 3.1.0     ; 3.1-SNAPSHOT
            """)
    void matchesAsNpmDoesButForABareVersion(String text, String inside, String outside) {
        VersionRange range = VersionRange.parse(text);
        assertThat(inside.split(" ", -1)).allMatch(version -> range.contains(Version.parse(version)));
        assertThat(outside.split(" ", -1)).noneMatch(version -> range.contains(Version.parse(version)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "||",
                "1.2.3 ||",
                ">=",
                "1.x.3",
                "[1.0,2.0)",
                "banana",
                ">=1.0.0 <2.0.O",
                "1 - 2 - 3",
                "1 -",
                "^1.0-rc",
                "=>1",
                "1 | 2"
            })
    void neverGuessesAtAMalformedRange(String text) {
        assertThatThrownBy(() -> VersionRange.parse(text)).isExactlyInstanceOf(IllegalArgumentException.class);
    }

    @Test
    void tellsWhetherAnUpdateCouldHelp() {
        VersionRange range = VersionRange.parse("^2.0.0");
        assertThat(range.reachesAbove(Version.parse("1.4.2"))).isTrue();
        assertThat(range.reachesAbove(Version.parse("3.0.0"))).isFalse();
    }

    @Test
    void anEmptyRangeIsAnyRelease() {
        assertThat(VersionRange.parse(" ").contains(Version.parse("7.1.0"))).isTrue();
    }
}
