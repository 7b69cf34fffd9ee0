package dev.lamella.runtime.text;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TextTest {
    @Test
    void leavesOrdinaryTextAlone() {
        assertThat(Text.line("é 中 😀\tC:\\mods")).isEqualTo("é 中 😀\tC:\\mods");
    }

    @Test
    void splitsAtLineFeedsOnly() {
        assertThat(Text.lines("a\r\n\nb\rc\n")).containsExactly("a", "", "b\\u000dc");
        assertThat(Text.lines("")).containsExactly("");
    }

    @Property(seed = "1")
    void leavesNoControlCharacter(@ForAll String text) {
        assertThat(Text.line(text)).doesNotContainPattern("[\\p{Cc}\\p{Zl}\\p{Zp}\\p{Cs}&&[^\\t]]");
    }
}
