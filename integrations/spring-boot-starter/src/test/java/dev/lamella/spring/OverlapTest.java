package dev.lamella.spring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.spring.guarded.GuardedApplication;
import dev.lamella.testkit.TestJar;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import java.util.concurrent.Phaser;
import org.junit.jupiter.api.Test;

/** A mod's new context starts while its old one answers. */
class OverlapTest extends InAnApplication {
    @Override
    Class<?> host() {
        return GuardedApplication.class;
    }

    @Test
    void aVersionThatFailsBesideTheOldOneLeavesNothingInMemory() {
        install(overlapping("a", ""));

        assertThat(tryToInstall(overlapping("a", """
                @Component class Late implements org.springframework.boot.CommandLineRunner {
                    public void run(String... arguments) {
                        new org.springframework.beans.BeanWrapperImpl(this).getPropertyDescriptors();
                        throw new IllegalStateException("late");
                    }
                }"""))).contains("late");

        awaitNoLeak();
    }

    private static TestJar answering(String name, String paths, String text, String more) {
        return overlapping(
                name,
                "@RestController class Web { @GetMapping({%s}) String get() { return \"%s\"; } } %s"
                        .formatted(paths, text, more));
    }

    @Test
    void noRequestWaitsForTheContextOrMeetsItsRoutesBeforeTheSwitch() {
        install(answering("a", "\"/a\", \"/old\"", "one", ""));
        var pause = new Phaser(2);
        try (var offer = lamella.services().provide(Phaser.class, pause)) {
            String slow = """
                    @Component class Slow {
                        @Autowired Phaser pause;
                        @EventListener void ready(org.springframework.boot.context.event.ApplicationReadyEvent event) {
                            pause.arriveAndAwaitAdvance();
                            pause.arriveAndAwaitAdvance();
                        }
                    }""";
            var update = lamella.mods().install(List.of(pack(answering("a", "\"/a\", \"/new\"", "two", slow))));
            pause.arriveAndAwaitAdvance();
            List<String> meanwhile = List.of(get("/a"), get("/old"), get("/new"));
            pause.arriveAndAwaitAdvance();
            assertThat(update.join().problems()).isEmpty();
            assertThat(meanwhile).containsExactly("one", "one", "404");
        }
        assertThat(List.of(get("/a"), get("/old"), get("/new"))).containsExactly("two", "404", "two");
        assertThat(tryToInstall(answering(
                        "a",
                        "\"/a\"",
                        "bad",
                        "@Component class Bad { Bad() { throw new IllegalStateException(\"boom\"); } }")))
                .contains("boom");
        assertThat(get("/a")).isEqualTo("two");
    }

    @Test
    void aRouteCanMoveToAnotherModInOneUpdate() {
        install(answering("a", "\"/moving\"", "a", ""));
        install(answering("b", "\"/b\"", "b", ""));
        assertThat(lamella.mods()
                        .install(List.of(
                                pack(answering("a", "\"/a\"", "a", "")), pack(answering("b", "\"/moving\"", "b", ""))))
                        .join()
                        .problems())
                .isEmpty();
        assertThat(get("/moving")).isEqualTo("b");
    }

    @Test
    void theNewVersionNeverReadsWhatTheOldOneHasCached() {
        String cached = """
                @RestController class Web implements org.springframework.beans.factory.InitializingBean {
                    @Autowired org.springframework.cache.CacheManager caches;
                    String atStart;
                    public void afterPropertiesSet() { atStart = caches.getCache("texts").get("k", () -> "%s"); }
                    @GetMapping("/a") String a() { return atStart; }
                }""";
        install(overlapping("a", cached.formatted("one")));
        install(overlapping("a", cached.formatted("two")));
        assertThat(get("/a")).isEqualTo("two");
    }

    @Test
    void theNewVersionsMetersStayWhenTheOldOneStops() {
        String meters = "@Component class A { A(io.micrometer.core.instrument.MeterRegistry meters) { meters.%s; } }";
        MeterRegistry registry = application.getBean(MeterRegistry.class);
        install(overlapping("a", meters.formatted("counter(\"sold\").increment()")));
        install(overlapping("a", meters.formatted("counter(\"sold\").increment(1)")));
        assertThat(registry.get("sold").counter().count()).isEqualTo(2);
        install(overlapping("a", meters.formatted("gauge(\"stock\", this, a -> 1)")));
        install(overlapping("a", meters.formatted("gauge(\"stock\", this, a -> 2)")));
        assertThat(registry.get("stock").gauge().value()).isEqualTo(2);
        lamella.mods().unload("a").join();
        assertThat(registry.find("sold").meters()).isEmpty();
    }
}
