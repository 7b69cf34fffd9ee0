package dev.lamella.spring;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.lamella.api.Problem;
import dev.lamella.spring.host.api.OrderPlaced;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.scheduling.concurrent.ThreadPoolTaskExecutor;
import org.springframework.transaction.support.TransactionTemplate;

/** What a mod's beans get from the application, and give to it. */
class BeansTest extends InAnApplication {
    @Test
    void eachLoadedModHasItsFiguresAsMetrics() {
        MeterRegistry meters = application.getBean(MeterRegistry.class);
        install(mod("busy", """
                @Component class Litter {
                    volatile Object last;
                    @Scheduled(fixedDelay = 5) void drop() { last = new byte[1 << 20]; }
                }
                """));
        install(mod("quiet", ""));
        assertThat(meters.get("lamella.mod.allocation.rate")
                        .tag("mod", "busy")
                        .gauge()
                        .value())
                .isGreaterThan(1 << 20);
        assertThat(meters.get("lamella.mod.cpu").tag("mod", "quiet").gauge().value())
                .isZero();
        lamella.mods().reload("busy").join();
        lamella.mods().unload("quiet").join();
        assertThat(meters.get("lamella.mod.threads").gauges())
                .extracting(gauge -> gauge.getId().getTag("mod"))
                .containsExactly("busy");
    }

    private static final String SETTINGS = """
            @Validated @ConfigurationProperties("shop") record Shop(String name, @Max(100) int rate, String region) {}
            @RestController class Web {
                final Shop shop;
                Web(Shop shop) { this.shop = shop; }
                @GetMapping("/shop") String get() { return shop.name() + " " + shop.rate() + " " + shop.region(); }
            }""";

    @Override
    List<String> properties() {
        return List.of(
                "shop.region=north",
                "shop.name=the host's",
                "spring.profiles.active=live",
                "management.endpoints.web.exposure.include=*");
    }

    @Test
    void aTransactionOverTheApplicationsDataSourceRollsBack() {
        var jdbc = application.getBean(JdbcTemplate.class);
        jdbc.execute("create table notes (text varchar(9))");
        install(mod("a", """
                @RestController class Web {
                    final JdbcTemplate jdbc;
                    Web(JdbcTemplate jdbc) { this.jdbc = jdbc; }
                    @Transactional @GetMapping("/note") String note(String text) {
                        jdbc.update("insert into notes values (?)", text);
                        if (text.equals("bad")) throw new IllegalStateException();
                        return "noted";
                    }
                }"""));
        assertThat(List.of(get("/note?text=good"), get("/note?text=bad"))).containsExactly("noted", "500");
        assertThat(jdbc.queryForList("select text from notes", String.class)).containsExactly("good");
    }

    @Test
    void beansOfASharedInterfaceAreServicesInTheirOrder() {
        assertThat(get("/discounts")).isEqualTo("[]");
        install(mod("a", "@Component class Five implements Discount { public int percent() { return 5; } }"));
        install(
                mod(
                        "b",
                        "@Configuration class B { @Bean @org.springframework.core.annotation.Order(1) Discount ten() { return () -> 10; } }"));
        assertThat(get("/discounts")).isEqualTo("[10,5]");
        lamella.mods().disable("b").join();
        assertThat(get("/discounts")).isEqualTo("[5]");
    }

    @Test
    void aModInjectsTheServicesOfItsDependency() {
        TestJar base = mod("base", "@Component class Stock implements Shelf { public int count() { return 3; } }")
                .source("base.Shelf", "public interface Shelf { int count(); }");
        install(base);
        install(mod("a", """
                @RestController class Web {
                    final base.Shelf shelf; final ModServices<base.Shelf> all; final ModContext mod;
                    Web(base.Shelf shelf, ModServices<base.Shelf> all, ModContext mod) { this.shelf = shelf; this.all = all; this.mod = mod; }
                    @GetMapping("/a") String get() { return mod.name() + shelf.count() + all.all().size(); }
                }""", "base").against(List.of(pack(base))));
        assertThat(get("/a")).isEqualTo("a31");
        install(base);
        assertThat(get("/a")).isEqualTo("a31");
    }

    @Test
    void anEventIsHeardOnceEverywhereAndAFailureReachesThePublisher() {
        install(mod("a", """
                record Private() {}
                @RestController class Web {
                    final org.springframework.context.ApplicationEventPublisher events;
                    int ready;
                    Web(org.springframework.context.ApplicationEventPublisher events) { this.events = events; }
                    @EventListener void on(OrderPlaced order) { order.heard().add("a"); }
                    @EventListener void on(org.springframework.boot.context.event.ApplicationReadyEvent event) { ready++; }
                    @GetMapping("/a") String get() {
                        var order = new OrderPlaced(new ArrayList<>());
                        events.publishEvent(new Private());
                        events.publishEvent(order);
                        return ready + " " + new TreeSet<>(order.heard()) + order.heard().size();
                    }
                }"""));
        install(
                mod(
                        "b",
                        "@Component class B { @EventListener void on(OrderPlaced order) { if (order.heard().contains(\"veto\")) throw new IllegalStateException(\"no\"); order.heard().add(\"b\"); } }"));
        var order = new OrderPlaced(new ArrayList<>());
        application.publishEvent(order);
        assertThat(order.heard()).containsExactlyInAnyOrder("host", "a", "b");
        assertThat(get("/a")).isEqualTo("1 [a, b, host]3");
        assertThatThrownBy(() -> application.publishEvent(new OrderPlaced(new ArrayList<>(List.of("veto")))))
                .hasMessage("no");
    }

    @Test
    void aTransactionThatOutlastsAReloadIsHeardByTheNewVersion() {
        Function<String, TestJar> version = name -> mod("a", """
        @Component class A {
            @org.springframework.transaction.event.TransactionalEventListener void after(OrderPlaced order) { order.heard().add("%1$s after"); }
            @org.springframework.transaction.event.TransactionalEventListener(phase = org.springframework.transaction.event.TransactionPhase.BEFORE_COMMIT)
            void before(OrderPlaced order) { if (order.heard().contains("stop")) throw new IllegalStateException("no"); order.heard().add("%1$s before"); }
        }""".formatted(name));
        install(version.apply("old"));
        var transactions = application.getBean(TransactionTemplate.class);
        var order = new OrderPlaced(new ArrayList<>());
        transactions.executeWithoutResult(transaction -> {
            application.publishEvent(order);
            install(version.apply("new"));
        });
        assertThat(order.heard()).containsExactly("host", "new before", "new after");
        var stopped = new OrderPlaced(new ArrayList<>(List.of("stop")));
        assertThatThrownBy(() -> transactions.executeWithoutResult(transaction -> application.publishEvent(stopped)))
                .hasMessage("no");
        assertThat(stopped.heard()).containsExactly("stop", "host");
    }

    @Test
    void lazyAndScopedBeansAreServicesAndTheirNamesDoNotMeet() {
        String scoped =
                "@Component @org.springframework.web.context.annotation.RequestScope class Rule implements Discount { public int percent() { return %d; } }";
        install(mod("a", scoped.formatted(1)));
        install(mod("b", scoped.formatted(2)));
        install(mod("c", "@Configuration class C { @Bean @Lazy Discount three() { return () -> 3; } }"));
        assertThat(get("/discounts")).isEqualTo("[1,2,3]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        @Component class A { @EventListener(org.springframework.boot.context.event.ApplicationReadyEvent.class) void on() { throw new IllegalStateException("no table"); } } | no table
        @Configuration class A { @Bean org.springframework.boot.ApplicationRunner run() { return args -> { throw new IllegalStateException("no table"); }; } } | no table
        @Component class A { A(dev.lamella.spring.host.HostApplication unshared) {} } | name its package in lamella.share
        @org.springframework.boot.autoconfigure.SpringBootApplication class A { @Bean String text() { return ""; } } | a.A is an application's main class
        """, quoteCharacter = '`')
    void anUpdateThatCannotStartRollsBackAndSaysWhy(String classes, String message) {
        install(mod("a", "@Component class Five implements Discount { public int percent() { return 5; } }"));
        assertThat(tryToInstall(mod("a", classes))).contains(message);
        assertThat(get("/discounts")).isEqualTo("[5]");
    }

    @Test
    void scheduledAndAsyncMethodsRunAsTheModsTasks() {
        install(mod("a", """
                @Component class Worker { @Async public CompletableFuture<String> thread() { return CompletableFuture.completedFuture(Thread.currentThread().getName()); } }
                @RestController class Web {
                    final Worker worker; final Set<String> seen = new ConcurrentSkipListSet<>(); volatile int failures;
                    Web(Worker worker) { this.worker = worker; }
                    @Scheduled(fixedRate = 1, timeUnit = TimeUnit.DAYS) void daily() { seen.add("daily"); }
                    @Scheduled(cron = "* * * * * *") void cron() { seen.add("cron"); }
                    @Scheduled(fixedDelay = 10) void failing() { if (++failures < 3) throw new IllegalStateException(); seen.add("again"); }
                    @GetMapping("/a") String get() { return seen + worker.thread().join(); }
                }"""));
        await().untilAsserted(() -> assertThat(get("/a")).startsWith("[again, cron, daily]lamella-"));
        assertThat(lamella.console("reload a").output()).contains("Reloaded").doesNotContain("dropped");
    }

    @Test
    void theApplicationsClientsDoNotRememberAModsClasses() {
        install(mod("a", """
        record Row(int n) {}
        @RestController class Web {
            final org.springframework.jdbc.core.simple.JdbcClient database; final org.springframework.web.client.RestClient rest;
            Web(org.springframework.jdbc.core.simple.JdbcClient database, org.springframework.web.client.RestClient.Builder rest) { this.database = database; this.rest = rest.build(); }
            @GetMapping("/row") Row row() { return database.sql("select 7 as n").query(Row.class).single(); }
            @GetMapping("/relay") int relay(@RequestHeader String host) { return rest.get().uri("http://" + host + "/row").retrieve().body(Row.class).n(); }
        }"""));
        assertThat(get("/relay")).isEqualTo("7");
    }

    @Test
    void aPoolOfTheApplicationThatAModStartsDoesNotHoldIt() {
        install(mod("a", """
                @Component class A {
                    A(@org.springframework.beans.factory.annotation.Qualifier("applicationTaskExecutor") Executor pool) { CompletableFuture.runAsync(() -> {}, pool).join(); }
                }"""));
        assertThat(application
                        .getBean("applicationTaskExecutor", ThreadPoolTaskExecutor.class)
                        .getPoolSize())
                .isPositive();
    }

    @Test
    void theModsFileBeatsTheApplicationWhichBeatsTheJar() {
        install(
                mod("shop", SETTINGS)
                        .resource(
                                "application.yml",
                                "shop: {name: jar, rate: 1, region: jar}\n---\nspring.config.activate.on-profile: live\nshop.rate: 2\n---\nspring.config.activate.on-profile: test\nshop.rate: 3\n---\nspring.config.activate.on-cloud-platform: heroku\nshop.rate: 4\n"));
        assertThat(get("/shop")).isEqualTo("the host's 2 north");
        TestFiles.write(
                home.resolve("mods/shop/config/application.properties"),
                "\uFEFFshop.name=Caf\u00e9\r\n# a comment\r\n");
        assertThat(lamella.mods().reload("shop").join().problems()).isEmpty();
        assertThat(get("/shop")).isEqualTo("Caf\u00e9 2 north");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "typo|shop.rate: ten|shop.rate",
                "range|shop.rate: 101|rate",
                "imports|spring.config.import: other.yml|a mod has no spring.config.import",
                "syntax|shop: [|config/application.yml cannot be read"
            })
    void aWrongSettingFailsTheReloadAndTheModRunsOn(String name, String setting, String message) {
        install(mod(name, SETTINGS));
        Path file = TestFiles.write(home.resolve("mods/" + name + "/config/application.yml"), setting);
        assertThat(lamella.mods().reload(name).join().problems())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains(message);
        assertThat(get("/shop")).isEqualTo("the host's 0 north");
        TestFiles.write(file, "shop.rate: 7");
        assertThat(lamella.mods().reload(name).join().problems()).isEmpty();
        assertThat(get("/shop")).isEqualTo("the host's 7 north");
    }

    @Test
    void actuatorShowsTheModsAndChangesNothingByDefault() {
        install(mod("a", ""));
        assertThat(get("/actuator/lamella")).contains("\"name\":\"a\"", "enabled");
        assertThat(post("/actuator/lamella", "{\"command\": \"disable a\"}")).isEqualTo("405");
        Object indicator = application.getBean("lamellaHealthIndicator");
        assertThat(SpringInternals.call(indicator, "health")).asString().startsWith("UP");
        mod("b", "", "missing").writeTo(home.resolve("mods/b.jar"));
        lamella.mods().load("b").join();
        assertThat(SpringInternals.call(indicator, "health")).asString().startsWith("DEGRADED");
        assertThat(get("/actuator/health")).contains("\"UP\"");
    }

    @Test
    void aModThatLacksTheTypeGetsAWarning() {
        var logger = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger("mod.untyped");
        var log = new ListAppender<ILoggingEvent>();
        log.start();
        logger.addAppender(log);
        install(mod("untyped", "@RestController class Web {}").resource("manifest.json", "{\"name\": \"untyped\"}"));
        logger.detachAppender(log);
        assertThat(log.list)
                .extracting(ILoggingEvent::getFormattedMessage)
                .anyMatch(line -> line.startsWith("untyped.Web is a Spring component, but never runs"));
    }

    @Test
    void theMetadataDescribesEachProperty() throws IOException {
        String metadata = Files.readString(Path.of("src/main/resources/META-INF/spring-configuration-metadata.json"));
        assertThat(Pattern.compile("\"lamella\\.([\\w-]+)\"")
                        .matcher(metadata)
                        .results()
                        .map(name -> name.group(1)))
                .containsExactlyElementsOf(Stream.of(LamellaProperties.class.getRecordComponents())
                        .map(part ->
                                org.springframework.boot.context.properties.bind.DataObjectPropertyName.toDashedForm(
                                        part.getName()))
                        .toList());
    }
}
