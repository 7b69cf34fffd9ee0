package dev.lamella.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ClassPreloaderTest {
    @Test
    void namesOnlyClassesThatExist() {
        assertThat(ClassPreloader.load(ClassPreloader.FOR_READING)).isEmpty();
        assertThat(ClassPreloader.load(ClassPreloader.FOR_LOADING)).isEmpty();
    }

    @Test
    void goesOnPastAClassThatHasMoved() {
        assertThat(ClassPreloader.load(List.of("dev.lamella.core Moved Lamella Gone")))
                .containsExactly("Moved", "Gone");
    }
}
