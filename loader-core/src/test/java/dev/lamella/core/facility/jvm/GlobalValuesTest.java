package dev.lamella.core.facility.jvm;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.core.Lamella;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestHome;
import dev.lamella.testkit.TestMod;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.net.Authenticator;
import java.net.CookieHandler;
import java.net.ProxySelector;
import java.net.URI;
import java.security.Security;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.logging.Handler;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.stream.Stream;
import javax.management.ObjectName;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class GlobalValuesTest extends InAHome {
    private static final String PROVIDER = "new java.security.Provider(\"Mine\", \"1\", mod.name()) {}";

    static Stream<Arguments> defaults() {
        return Stream.of(
                value(() -> System.in, "System.setIn(new java.io.ByteArrayInputStream(new byte[0]));"),
                value(
                        () -> System.err,
                        "System.setErr(new java.io.PrintStream(new java.io.ByteArrayOutputStream() {}));"),
                value(
                        () -> System.err,
                        "System.class.getMethod(\"setErr\", java.io.PrintStream.class).invoke(null, new java.io.PrintStream(new java.io.ByteArrayOutputStream() {}));"),
                value(
                        Thread::getDefaultUncaughtExceptionHandler,
                        "new Thread() {{ setDefaultUncaughtExceptionHandler((thread, e) -> {}); }};"),
                value(
                        Authenticator::getDefault,
                        "Optional.of(new java.net.Authenticator() {}).ifPresent(java.net.Authenticator::setDefault);"),
                value(CookieHandler::getDefault, "java.net.CookieManager.setDefault(new java.net.CookieManager());"),
                value(ProxySelector::getDefault, "java.net.ProxySelector.setDefault(java.net.ProxySelector.of(null));"),
                value(
                        () -> Locale.getDefault() + " " + Locale.getDefault(Locale.Category.FORMAT),
                        "Locale.setDefault(Locale.forLanguageTag(\"x\" + mod.name()));"),
                value(TimeZone::getDefault, "TimeZone.setDefault(new SimpleTimeZone(0, mod.name()));"),
                value(
                        SSLContext::getDefault,
                        "var tls = javax.net.ssl.SSLContext.getInstance(\"TLS\"); tls.init(null, null, null); javax.net.ssl.SSLContext.setDefault(tls);"),
                value(
                        HttpsURLConnection::getDefaultHostnameVerifier,
                        "javax.net.ssl.HttpsURLConnection.setDefaultHostnameVerifier((host, session) -> true);"),
                value(
                        () -> Logger.getLogger("").getLevel(),
                        "java.util.logging.Logger.getLogger(\"\").setLevel(new java.util.logging.Level(mod.name(), mod.name().hashCode()) {});"),
                value(
                        () -> Security.getProvider("Mine"),
                        "java.security.Security.removeProvider(\"Mine\"); var own = " + PROVIDER
                                + "; own.put(\"of\", mod.name()); java.security.Security.addProvider(own);"));
    }

    private static Arguments value(Callable<Object> getter, String setter) {
        return Arguments.of(setter, getter);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("defaults")
    void theNewestValueOfTheHostOrOfAModThatStaysApplies(String setter, Callable<Object> getter) throws Exception {
        Object ofHost = getter.call();
        Stream.of("a", "b", "c")
                .forEach(
                        name -> home.add(mod(name).plain().with("passive", true).onEnable(setter)));
        start();
        List<Object> values = new ArrayList<>();
        for (String name : List.of("a", "b", "c")) {
            run("load " + name);
            values.add(getter.call());
        }
        assertThat(values).doesNotHaveDuplicates().doesNotContain(ofHost);

        run("unload b");
        assertThat(getter.call()).isEqualTo(values.get(2));
        run("unload c");
        assertThat(getter.call()).isEqualTo(values.get(0));
        WeakReference<ClassLoader> loader = loaderOf("a");
        run("unload a");
        assertThat(getter.call()).isEqualTo(ofHost);
        values.clear();
        awaitCollected(loader);
    }

    @Test
    void aValueThatTheHostSetsLaterStays() {
        Thread.UncaughtExceptionHandler before = Thread.getDefaultUncaughtExceptionHandler();
        Thread.UncaughtExceptionHandler later = (thread, e) -> {};
        home.add(mod("a").onEnable("Thread.setDefaultUncaughtExceptionHandler((thread, e) -> {});"));
        start();
        Thread.setDefaultUncaughtExceptionHandler(later);

        run("unload a");

        assertThat(Thread.getDefaultUncaughtExceptionHandler()).isSameAs(later);
        Thread.setDefaultUncaughtExceptionHandler(before);
    }

    @Test
    void aModThatPutsBackAnotherModsValueDoesNotKeepItThere() {
        PrintStream ofHost = System.err;
        String replace =
                "before = System.err; System.setErr(new java.io.PrintStream(new java.io.ByteArrayOutputStream()));";
        home.add(mod("a").members("java.io.PrintStream before;").onEnable(replace));
        home.add(mod("b").members("java.io.PrintStream before;")
                .onEnable(replace)
                .onDisable("System.setErr(before);"));
        start();

        run("disable b");
        run("unload a");

        assertThat(System.err).isSameAs(ofHost);
    }

    @Test
    void theModsOfTwoRuntimesTakeTurnsToo() {
        var other = new TestHome(work.resolve("other"));
        Stream.of(home, other)
                .forEach(each -> each.add(
                        mod("a").plain().onEnable("java.net.CookieHandler.setDefault(new java.net.CookieManager());")));
        start();

        try (Lamella second = Lamella.at(other.dir()).start()) {
            CookieHandler ofSecond = CookieHandler.getDefault();
            run("unload a");
            assertThat(CookieHandler.getDefault()).isNotNull().isSameAs(ofSecond);
        }

        assertThat(CookieHandler.getDefault()).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "LogManager.getLogManager().reset();",
                "LogManager.getLogManager().readConfiguration(new java.io.ByteArrayInputStream(\"handlers=java.util.logging.ConsoleHandler\\n.level=OFF\\nlater.level=OFF\".getBytes()));",
                "LogManager.getLogManager().updateConfiguration(new java.io.ByteArrayInputStream(\".level=OFF\\nlater.level=OFF\".getBytes()), null);",
                "for (var handler : Logger.getLogger(\"\").getHandlers()) { Logger.getLogger(\"\").removeHandler(handler); }",
                "for (var handler : Logger.getLogger(\"\").getHandlers()) { handler.setLevel(Level.OFF); handler.setFilter(line -> false); }",
                "for (var handler : Logger.getLogger(\"\").getHandlers()) { handler.setFormatter(new java.util.logging.SimpleFormatter() {}); handler.setErrorManager(new java.util.logging.ErrorManager() {}); }",
                "LogManager.getLogManager().addConfigurationListener(() -> {});",
                "Logger.getLogger(\"later\").setUseParentHandlers(false); Logger.getLogger(\"\").addHandler(new FileHandler(mod.dataDir() + \"/log\"));"
            })
    void theHostsLoggingIsAsBefore(String java) {
        List<String> heard = new CopyOnWriteArrayList<>();
        Handler handler = new Handler() {
            @Override
            public void publish(LogRecord line) {
                if (isLoggable(line)) {
                    heard.add(line.getMessage());
                }
            }

            @Override
            public void flush() {}

            @Override
            public void close() {
                heard.add("closed");
            }
        };
        Logger root = Logger.getLogger("");
        root.addHandler(handler);
        List<Handler> before = List.of(root.getHandlers());
        home.add(mod("a").plain()
                .onEnable(java.replaceAll("\\b(?=LogManager|Logger\\.|Level\\.|FileHandler)", "java.util.logging.")));
        start();
        assertThat(states()).isEqualTo("a=enabled");

        WeakReference<ClassLoader> loader = loaderOf("a");
        run("unload a");
        Logger.getLogger("later").info("heard");
        awaitCollected(loader);

        assertThat(root.getHandlers()).containsExactlyInAnyOrderElementsOf(before);
        root.removeHandler(handler);
        assertThat(heard).containsExactly("heard");
        assertThat(LogManager.getLogManager().getProperty("later.level")).isNull();
        assertThat(TestFiles.under(home.dir()))
                .noneMatch(file -> file.toString().endsWith(".lck"));
    }

    @Test
    void aSecondModsProviderTakesThePlaceOfTheFirstsAndTheLastIsNamed() {
        Stream.of("a", "b")
                .forEach(name -> home.add(mod(name).onEnable("java.security.Security.addProvider(" + PROVIDER + ");")));
        start();

        run("unload a");
        assertThat(Security.getProvider("Mine").getInfo()).isEqualTo("b");
        run("unload b");

        assertThat(Security.getProvider("Mine")).isNull();
        assertThat(log)
                .filteredOn(line -> line.contains("provider \"Mine\""))
                .singleElement()
                .asString()
                .startsWith("mod.b");
    }

    @Test
    void theNextVersionRegistersTheSameMBeanAndListensAgain() throws Exception {
        home.add(mod("a").plain().onEnable("""
                var server = java.lang.management.ManagementFactory.getPlatformMBeanServer();
                server.registerMBean(new javax.management.timer.Timer(), new javax.management.ObjectName("shop:type=Timer"));
                server.addNotificationListener(javax.management.MBeanServerDelegate.DELEGATE_NAME, (event, back) -> {}, null, null);
                ((javax.management.NotificationEmitter) java.lang.management.ManagementFactory.getMemoryMXBean()).addNotificationListener((event, back) -> {}, null, null);
                javax.management.MBeanServerFactory.createMBeanServer().registerMBean(new javax.management.timer.Timer() {}, new javax.management.ObjectName("a:b=c"));
                jdk.jfr.FlightRecorder.addListener(new jdk.jfr.FlightRecorderListener() {});"""));
        start();
        WeakReference<ClassLoader> loader = loaderOf("a");

        run("reload a");
        run("unload a");

        awaitCollected(loader);
        assertThat(ManagementFactory.getPlatformMBeanServer().isRegistered(new ObjectName("shop:type=Timer")))
                .isFalse();
    }

    @Test
    void aBeanThatHasTakenOverANameStays() throws Exception {
        var name = new ObjectName("shop:type=Taken");
        Stream.of("a", "b").forEach(mod -> home.add(mod(mod).plain().onEnable("""
                var server = java.lang.management.ManagementFactory.getPlatformMBeanServer();
                var name = new javax.management.ObjectName("shop:type=Taken");
                if (server.isRegistered(name)) { server.unregisterMBean(name); }
                server.registerMBean(new javax.management.timer.Timer(), name);""")));
        start();

        run("unload a");
        assertThat(ManagementFactory.getPlatformMBeanServer().isRegistered(name))
                .isTrue();
        run("unload b");
        assertThat(ManagementFactory.getPlatformMBeanServer().isRegistered(name))
                .isFalse();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "java.security.Security.insertProviderAt(moved, 1);",
                "java.security.Security.addProvider(moved);",
                ""
            })
    void aProviderOfTheJdkGoesBackToItsPlace(String java) {
        List<String> before = SecurityProviders.names();
        home.add(mod("a").onEnable(
                        "var moved = java.security.Security.getProvider(\"SunEC\"); java.security.Security.removeProvider(\"SunEC\");"
                                + java));
        start();
        assertThat(SecurityProviders.names()).isNotEqualTo(before);

        run("unload a");

        assertThat(SecurityProviders.names()).isEqualTo(before);
    }

    @Test
    void eachVersionAndEachModHasItsOwnProtocols() {
        Function<String, TestMod> pantry = name -> mod(name)
                .onLoad("""
                java.net.URL.setURLStreamHandlerFactory(scheme -> !scheme.equals("pantry") ? null : new java.net.URLStreamHandler() {
                    protected java.net.URLConnection openConnection(java.net.URL url) { return new java.net.URLConnection(url) {
                        public void connect() {}
                        public Object getContent() { return m.%s.api.Api.id() + " " + url.getPath() + " " + url.getQuery(); } }; } });""".formatted(name))
                .command(
                        name,
                        "new java.net.URL(new java.net.URL(\"pantry://shelf/top/jam\"), \"bread?fresh\").getContent()");
        home.add(pantry.apply("a"), pantry.apply("b"));
        start();
        WeakReference<ClassLoader> loader = loaderOf("a");
        assertThat(run("a")).isEqualTo("a /top/bread fresh");

        home.add(pantry.apply("a").tag("a2"));
        run("reload a");

        assertThat(List.of(run("a"), run("b"))).containsExactly("a2 /top/bread fresh", "b /top/bread fresh");
        awaitCollected(loader);
        lamella.close();
        assertThatThrownBy(() -> URI.create("pantry://shelf/").toURL()).hasMessageContaining("unknown protocol");
    }
}
