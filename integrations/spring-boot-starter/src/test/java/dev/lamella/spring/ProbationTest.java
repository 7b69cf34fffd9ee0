package dev.lamella.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.ProbationEvent;
import dev.lamella.testkit.TestJar;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.availability.ApplicationAvailability;
import org.springframework.boot.availability.ReadinessState;

class ProbationTest extends InAnApplication {
    private static final String DOWN = """
            @Component class Database implements %1$s.HealthIndicator {
                public %1$s.Health health() { return %1$s.Health.down().withDetail("pool", "empty").build(); }
            }""".formatted(HEALTH);

    @Override
    String settings() {
        return "{\"required\": [\"a\"]}";
    }

    private static TestJar answering(String body) {
        return mod("a", "@RestController class Web { @GetMapping(\"/a\") Object get() { " + body + " } }");
    }

    private ProbationEvent verdict() {
        return lamella.mods().probation("a").orElseThrow().join();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "throw new IllegalStateException(\"boom\");",
                "return org.springframework.http.ResponseEntity.status(500).build();",
                "return (Callable<String>) () -> { throw new IllegalStateException(\"boom\"); };"
            })
    void aVersionThatAnswers500IsRolledBack(String body) {
        install(answering("return \"one\";"));
        install(answering(body));
        for (int i = 0; i < 20; i++) {
            assertThat(get("/a")).isEqualTo("500");
        }
        assertThat(verdict().message()).contains("has been rolled back", "GET /a");
        assertThat(get("/a")).isEqualTo("one");
    }

    @Test
    void aDenialOrAClientsMistakeIsNoError() {
        install(mod("a", """
                @RestController class Web {
                    @GetMapping("/denied") @PreAuthorize("hasRole('NOBODY')") String denied() { return ""; }
                    @GetMapping("/number") int number(@RequestParam("n") int n) { return n; }
                }"""));
        assertThat(get("/denied")).startsWith("4");
        assertThat(get("/number?n=x")).isEqualTo("400");
        assertThat(lamella.mods().usage(Duration.ofMillis(1)).get(0).errors()).isZero();
    }

    @Test
    void readinessFollowsTheHealthIndicatorsOfARequiredMod() {
        var availability = application.getBean(ApplicationAvailability.class);
        assertThat(availability.getReadinessState()).isEqualTo(ReadinessState.REFUSING_TRAFFIC);
        install(mod("a", "")
                .resource("manifest.json", "{\"name\": \"a\", \"type\": \"spring\", \"version\": \"1.2.3\"}"));
        assertThat(availability.getReadinessState()).isEqualTo(ReadinessState.ACCEPTING_TRAFFIC);
        assertThat(application
                        .getBean(MeterRegistry.class)
                        .find("lamella.mod.errors")
                        .tags("mod", "a", "version", "1.2.3")
                        .gauges())
                .hasSize(1);
        install(mod("a", DOWN));
        assertThat(availability.getReadinessState()).isEqualTo(ReadinessState.REFUSING_TRAFFIC);
        assertThat(get("/actuator/health")).isEqualTo("503");
        assertThat(verdict().message()).contains("has been rolled back", "is DOWN {pool=empty}");
        assertThat(availability.getReadinessState()).isEqualTo(ReadinessState.ACCEPTING_TRAFFIC);
    }
}
