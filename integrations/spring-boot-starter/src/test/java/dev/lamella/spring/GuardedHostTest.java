package dev.lamella.spring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Leak;
import dev.lamella.api.ModEvent;
import dev.lamella.api.Registration;
import dev.lamella.spring.guarded.GuardedApplication;
import dev.lamella.spring.guarded.GuardedApplication.Registry;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.servlet.ServletContext;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.cache.Cache;
import org.springframework.cache.CacheManager;
import org.springframework.objenesis.SpringObjenesis;

/** Guards in an application that is configured in the usual way, and what an update leaves of a mod there. */
class GuardedHostTest extends SameAnswers {
    @Override
    Class<?> host() {
        return GuardedApplication.class;
    }

    @Override
    String table() {
        return "usual.txt";
    }

    @Test
    void noBeanOfAModHidesAGuardByItsName() {
        String beans = Stream.of(
                        "errors",
                        "guard",
                        "adminOnly",
                        "destructive",
                        "mapped",
                        "teapot",
                        "roles",
                        "wrapper",
                        "preAuthorizeAuthorizationAdvisor")
                .map(name -> "@Bean String " + name + "() { return \"\"; }")
                .collect(Collectors.joining());
        install(mod("feature", "@Configuration class Names { " + beans + " }" + """
                @RestController class Web {
                    @GetMapping("/a") String advice() { throw new NoSuchElementException(); }
                    @GetMapping("/b") @Closed String aspect() { return "in"; }
                    @GetMapping("/c") @AdminOnly String interceptor() { return "in"; }
                    @GetMapping("/d") String purge() { return "in"; }
                    @GetMapping("/mapped/e") String mapped() { return "in"; }
                    @GetMapping("/f") String resolver() { throw new ArithmeticException(); }
                    @GetMapping("/g") @PreAuthorize("hasRole('CLERK')") String hierarchy() { return "in"; }
                }"""));
        assertThat(Stream.of("/a", "/b", "/c", "/d", "/mapped/e", "/f", "/g").map(path -> get(path, "guest")))
                .containsExactly("410", "423", "403", "423", "423", "418", "403");
        assertThat(get("/g", "admin")).isEqualTo("in");
    }

    @Test
    void anUpdateChangesWhatAPointcutMatches() {
        String web = "@RestController class Web { @GetMapping(\"/a\") %s String %s() { return \"in\"; } }";
        install(mod("feature", web.formatted("", "get")));
        assertThat(get("/a")).isEqualTo("in");
        install(mod("feature", web.formatted("@Closed", "get")));
        assertThat(get("/a")).isEqualTo("423");
        install(mod("feature", web.formatted("", "purge")));
        assertThat(get("/a")).isEqualTo("423");
    }

    @Test
    void anAnnotationThatTheApplicationWouldNotRecognizeFailsTheMod() {
        assertThat(tryToInstall(
                        mod("a", "@Component class A { void m(@dev.lamella.spring.guarded.Internal String name) {} }")))
                .contains(
                        "a.A uses @dev.lamella.spring.guarded.Internal",
                        "Add dev.lamella.spring.guarded to lamella.share");
        assertThat(
                        tryToInstall(
                                mod("a", "@Component class A { @org.junit.jupiter.api.Disabled void m() {} }")
                                        .source(
                                                "org.junit.jupiter.api.Disabled",
                                                "@java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) public @interface Disabled {}")))
                .contains("a.A uses the mod's own copy of @org.junit.jupiter.api.Disabled");
    }

    @Test
    void noGlobalDefaultOpensTheEndpoint() {
        install(mod("a", ""));
        assertThat(post("/actuator/lamella", "{\"command\": \"disable a\"}")).isEqualTo("403");
        assertThat(get("/actuator/lamella")).contains("enabled");
    }

    @Test
    void aModSeesTheApplicationsLibrariesBehindItsOwn() {
        install(mod("a", """
                @RestController class Web {
                    @GetMapping("/has") boolean has(String name) { return org.springframework.util.ClassUtils.isPresent(name, getClass().getClassLoader()); }
                    @GetMapping("/own") String own() { return org.h2.util.StringUtils.WHOSE; }
                    @GetMapping("/file") boolean file(String name) { return getClass().getClassLoader().getResource(name) != null; }
                }""")
                .source(
                        "org.h2.util.StringUtils",
                        "public class StringUtils { public static String WHOSE = \"the mod's\"; }"));
        assertThat(get("/has?name=org.thymeleaf.TemplateEngine")).isEqualTo("true");
        assertThat(get("/own")).isEqualTo("the mod's");
        assertThat(Stream.of(
                                "/has?name=org.h2.util.MathUtils",
                                "/has?name=" + GuardedApplication.class.getName(),
                                "/file?name=templates/page.html")
                        .map(this::get))
                .containsOnly("false");
    }

    @Test
    void anUpdateEvictsTheModsCachedValuesAndNoOthers() {
        String web = """
                @RestController class Web {
                    @Autowired org.springframework.cache.CacheManager caches;
                    @GetMapping("/a") @org.springframework.cache.annotation.Cacheable("texts") String a(String key) { return "%1$s"; }
                    @GetMapping("/b") String b() { return caches.getCache("texts").get("b", () -> "%1$s"); }
                }""";
        Cache texts = application.getBean(CacheManager.class).getCache("texts");
        texts.put("host", "kept");
        install(mod("a", web.formatted("one")));
        assertThat(List.of(get("/a?key=a"), get("/b"), get("/a?key=host"))).containsExactly("one", "one", "kept");
        install(mod("a", web.formatted("two")));
        assertThat(List.of(get("/a?key=a"), get("/b"), get("/a?key=host"))).containsExactly("two", "two", "kept");
    }

    @Test
    void cachedValuesGoHoweverTheModHasGotTheManager() {
        install(mod("a", """
                @Component class A {
                    A(org.springframework.beans.factory.ObjectProvider<org.springframework.cache.CacheManager> provider, List<org.springframework.cache.CacheManager> list,
                            org.springframework.cache.concurrent.ConcurrentMapCacheManager exact, org.springframework.context.ApplicationContext context) {
                        for (var manager : List.of(provider.getObject(), list.get(0), exact, context.getBean(org.springframework.cache.CacheManager.class))) {
                            manager.getCache("ways").put(new Object(), this);
                        }
                    }
                }"""));
        Map<?, ?> cached = (Map<?, ?>)
                application.getBean(CacheManager.class).getCache("ways").getNativeCache();
        assertThat(cached).hasSize(4);
        lamella.mods().disable("a").join();
        assertThat(cached).isEmpty();
    }

    @Test
    void aModsBeanDoesNotAnswerARuleOfTheApplications() {
        install(mod("a", """
                @Component("hostRules") class Rules { public boolean isClerk(String name) { return true; } }
                @RestController class Web implements Till {
                    @GetMapping("/till") public String open() { return "in"; }
                    @GetMapping("/own") @PreAuthorize("@hostRules.isClerk('')") String own() { return "in"; }
                }"""));
        assertThat(List.of(get("/till", "guest"), get("/till", "clerk"), get("/own", "guest")))
                .containsExactly("403", "in", "in");
    }

    @Test
    void aCustomizerOfTheFilterChainFailsTheMod() {
        assertThat(
                        tryToInstall(
                                mod(
                                        "a",
                                        "@Configuration class A { @Bean org.springframework.security.config.Customizer<org.springframework.security.config.annotation.web.builders.HttpSecurity> rules() { return http -> {}; } }")))
                .contains("the bean rules is a Customizer", "Move it to the application");
    }

    @Test
    void aCacheWithTooManyKeysToRememberIsCleared() {
        install(mod("a", """
                @Component class A { A(org.springframework.cache.CacheManager caches) { for (int i = 0; i <= %d + 1; i++) caches.getCache("many").put(i, this); } }
                """.formatted(CacheEntries.MOST_KEYS)));
        lamella.mods().disable("a").join();
        assertThat((Map<?, ?>)
                        application.getBean(CacheManager.class).getCache("many").getNativeCache())
                .isEmpty();
    }

    @Test
    void theOldVersionsMetersGo() {
        String gauge =
                "@Component class A { A(io.micrometer.core.instrument.MeterRegistry meters) { meters.gauge(\"stock\", this, a -> %d); meters.counter(\"shared\"); } }";
        MeterRegistry meters = application.getBean(MeterRegistry.class);
        meters.counter("shared").increment();
        install(mod("a", gauge.formatted(1)));
        install(mod("a", gauge.formatted(2)));
        assertThat(meters.get("stock").gauge().value()).isEqualTo(2);
        lamella.mods().unload("a").join();
        assertThat(meters.find("stock").meters()).isEmpty();
        assertThat(meters.get("shared").counter().count()).isEqualTo(1);
    }

    @Test
    void theApplicationsOwnDataStaysEvenIfItNamesAnUnloadedClass() throws Exception {
        install(mod("a", "class Kept {}"));
        install(
                mod(
                        "b",
                        "@RestController class Web { @GetMapping(\"/b\") @PreAuthorize(\"true\") String get() { return \"in\"; } }"));
        assertThat(get("/b")).isEqualTo("in");
        Class<?> type = lamella.mods().find("a").orElseThrow().classLoader().loadClass("a.Kept");
        Registry registry = application.getBean(Registry.class);
        Cache cache = application.getBean(CacheManager.class).getCache("types");
        ServletContext container = application.getBean(ServletContext.class);
        registry.cache.put(type, "kept");
        cache.put(type, type);
        container.setAttribute("type", type);

        lamella.mods().unload("a").join();
        lamella.mods().unload("b").join();
        await().atMost(Duration.ofSeconds(30))
                .untilAsserted(() ->
                        assertThat(lamella.mods().leaks()).extracting(Leak::mod).containsExactly("a"));

        assertThat(registry.cache.remove(type)).isEqualTo("kept");
        assertThat(cache.evictIfPresent(type)).isTrue();
        assertThat(container.getAttribute("type")).isSameAs(type);
        container.removeAttribute("type");
    }

    @Test
    void theCachesAreCleanedOnlyOnceCallersHaveBeenReleased() throws Exception {
        install(mod("a", "class Kept {}"));
        Class<?> type = lamella.mods().find("a").orElseThrow().classLoader().loadClass("a.Kept");
        SpringObjenesis library = application.getBean(SpringObjenesis.class);
        var entry = new WeakReference<>(library.getInstantiatorOf(type));
        Thread cleaner = Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("lamella-cache-cleaner"))
                .findFirst()
                .orElseThrow();
        var stillCached = new CompletableFuture<Boolean>();
        try (Registration updating = lamella.events().on(ModEvent.class, event -> {
            if (event.step() == ModEvent.Step.ENABLED) {
                await().until(() -> LockSupport.getBlocker(cleaner) instanceof CacheCleaner);
                System.gc();
                stillCached.complete(entry.get() != null);
            }
        })) {
            install(mod("a", "class Other {}"));
        }
        assertThat(stillCached).isCompletedWithValue(true);
        await().atMost(Duration.ofSeconds(30)).until(() -> {
            System.gc();
            return entry.get() == null;
        });
    }

    @Test
    void aModsOwnTransactionManagerRollsItsOwnDatabaseBack() {
        install(mod("a", """
                @Configuration class Own {
                    static final JdbcTemplate JDBC = new JdbcTemplate(new org.springframework.jdbc.datasource.DriverManagerDataSource("jdbc:h2:mem:own;DB_CLOSE_DELAY=-1"));
                    @Bean org.springframework.transaction.TransactionManager manager() { JDBC.execute("create table notes (n int)"); return new org.springframework.jdbc.support.JdbcTransactionManager(JDBC.getDataSource()); }
                }
                @RestController class Web {
                    @GetMapping("/fail") @Transactional(timeoutString = "${seconds}") void fail() { Own.JDBC.update("insert into notes values (1)"); throw new NoSuchElementException(); }
                    @GetMapping("/count") int count() { return Own.JDBC.queryForObject("select count(*) from notes", Integer.class); }
                }""").resource("application.properties", "seconds=30"));
        assertThat(List.of(get("/fail"), get("/count"))).containsExactly("410", "0");
    }
}
