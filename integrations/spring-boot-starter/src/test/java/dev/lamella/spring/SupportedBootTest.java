package dev.lamella.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringBootVersion;

class SupportedBootTest {
    @Test
    void anOlderBootIsRefusedAndANewerOneIsNamed() {
        assertThatThrownBy(() -> SupportedBoot.check("3.4.9")).hasMessageContaining("Spring Boot 3.4.9");
        assertThat(SupportedBoot.check("4.10.0").orElseThrow()).contains("Spring Boot 4.10.0");
        assertThat(SupportedBoot.check(SpringBootVersion.getVersion())).isEmpty();
    }
}
