package dev.lamella.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class HeadStartTest {
    @Test
    void namesOnlyClassesThatExist() {
        assertThat(HeadStart.load(HeadStart.FOR_READING)).isEmpty();
        assertThat(HeadStart.load(HeadStart.FOR_LOADING)).isEmpty();
    }

    @Test
    void goesOnPastAClassThatHasMoved() {
        assertThat(HeadStart.load(List.of("dev.lamella.core Moved Lamella Gone")))
                .containsExactly("Moved", "Gone");
    }
}
