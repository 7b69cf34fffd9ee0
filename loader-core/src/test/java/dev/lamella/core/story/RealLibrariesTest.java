package dev.lamella.core.story;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.LeakTrace;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestFiles;
import dev.lamella.testkit.TestJar;
import dev.lamella.testkit.TestMod;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Popular libraries as Maven ships them: each does real work, does it again after a reload, and is then collected. */
class RealLibrariesTest extends InAHome {
    private static final String QUERY = """
            static int query(String url) throws Exception {
                try (var db = java.sql.DriverManager.getConnection(url); var rows = db.createStatement().executeQuery("select 6 * 7")) {
                    rows.next();
                    return rows.getInt(1);
                }
            }""";

    private static Path[] jars(String... names) {
        return Stream.of(names)
                .map(name -> Path.of("target/test-libraries", name + ".jar"))
                .toArray(Path[]::new);
    }

    private void assertWorks(TestMod mod, String expected) {
        useAndUnload(mod, expected);
        eventually(() -> assertThat(lamella.mods().leaks()).isEmpty());
        assertThat(copies()).isEmpty();
    }

    private void useAndUnload(TestMod mod, String expected) {
        timeout(4);
        home.add(mod);
        start();
        assertThat(lamella.mods().statuses())
                .isNotEmpty()
                .allMatch(status -> status.problem().isEmpty());
        assertThat(run("work")).isEqualTo(expected);
        run("reload a");
        assertThat(run("work")).isEqualTo(expected);
        run("unload a");
    }

    @Test
    void jacksonBindsARecordThatIsNotExported() {
        assertWorks(
                mod("a").libs(jars("jackson-databind", "jackson-core", "jackson-annotations"))
                        .module("requires com.fasterxml.jackson.databind;")
                        .members("private record Point(int x) {}")
                        .command(
                                "work",
                                "new com.fasterxml.jackson.databind.ObjectMapper().readValue(\"{\\\"x\\\": 7}\", Point.class)"),
                "Point[x=7]");
    }

    @Test
    void driverManagerFindsH2() {
        assertWorks(
                mod("a").libs(jars("h2"))
                        .module("requires java.sql;")
                        .members(QUERY)
                        .command("work", "query(\"jdbc:h2:mem:kept;DB_CLOSE_DELAY=-1\")"),
                "42");
    }

    @Test
    void sqliteLoadsItsNativeCodeAgain() {
        home.add(mod("a").plain()
                .libs(jars("sqlite-jdbc", "slf4j-api"))
                .members(QUERY)
                .command("work", "query(\"jdbc:sqlite::memory:\")"));
        start();
        for (int i = 0; i < 2; i++) {
            assertThat(run("work")).isEqualTo("42");
            run("reload a");
        }
    }

    @Test
    void guavaRunsBesideTwoJarsThatSplitAPackage() {
        TestFiles.copy(jars("javax.annotation-api")[0], home.file("mods/a/lib/annotations.jar"));
        assertWorks(
                mod("a").libs(jars("guava", "failureaccess", "jsr305"))
                        .module("requires com.google.common;")
                        .command("work", """
                                com.google.common.collect.ImmutableList.of(sees("javax.annotation.Nonnull"), sees("javax.annotation.PostConstruct"))"""),
                "[true, true]");
    }

    @Test
    void twoModsWithOneLargeLibraryOutliveEachOthersCopy() {
        List.of("a", "b")
                .forEach(name -> home.add(mod(name)
                        .plain()
                        .libs(jars("guava", "failureaccess"))
                        .command(name, "mod.mods().owner(com.google.common.math.IntMath.class).get()")));
        start();
        for (List<String> names : List.of(List.of("a", "b"), List.of("b", "a"))) {
            run("unload " + names.get(0));
            run("reload " + names.get(1));
            assertThat(run(names.get(1))).isEqualTo(names.get(1));
            run("load " + names.get(0));
        }
    }

    @Test
    void theSignedBouncyCastleServesAsASecurityProvider() {
        assertWorks(
                mod("a").libs(jars("bcprov-jdk18on"))
                        .module("requires org.bouncycastle.provider;")
                        .onEnable(
                                "java.security.Security.addProvider(new org.bouncycastle.jce.provider.BouncyCastleProvider());")
                        .command(
                                "work",
                                "java.security.MessageDigest.getInstance(\"RIPEMD160\", \"BC\").digest().length + \" \" + javax.crypto.Cipher.getInstance(\"Twofish\", \"BC\").getBlockSize()"),
                "20 16");
    }

    @Test
    void okHttpOnKotlinTalksToTheModsOwnServer() {
        home.add(mod("a").plain()
                .libs(jars("okhttp-jvm", "okio-jvm", "kotlin-stdlib"))
                .command("work", """
                { var server = com.sun.net.httpserver.HttpServer.create(new java.net.InetSocketAddress("127.0.0.1", 0), 0);
                server.createContext("/", exchange -> { exchange.sendResponseHeaders(418, -1); exchange.close(); });
                server.start();
                var request = new okhttp3.Request.Builder().url("http://127.0.0.1:" + server.getAddress().getPort()).build();
                try (var response = new okhttp3.OkHttpClient().newCall(request).execute()) { return response.code(); } finally { server.stop(0); } }"""));
        start();
        assertThat(run("work")).isEqualTo("418");
        run("reload a");
        assertThat(run("work")).isEqualTo("418");
    }

    @Test
    void log4jAddsAHook() {
        assertWorks(
                mod("a").plain()
                        .libs(jars("log4j-core", "log4j-api"))
                        .command("work", "org.apache.logging.log4j.LogManager.getLogger(\"a\").getLevel()"),
                "ERROR");
    }

    @Test
    void mySqlStartsAThread() {
        assertWorks(
                mod("a").plain()
                        .libs(jars("mysql-connector-j"))
                        .command("work", "com.mysql.cj.jdbc.AbandonedConnectionCleanupThread.isAlive()"),
                "true");
    }

    @Test
    void jnaLoadsItsNativeCodeByPathAndStartsACleaner() {
        assertWorks(mod("a").plain().libs(jars("jna")).command("work", "new com.sun.jna.Memory(8).size()"), "8");
    }

    @Test
    void nettysEventLoopIgnoresItsInterrupt() {
        assertWorks(
                mod("a").plain()
                        .libs(jars("netty-common"))
                        .command(
                                "work",
                                "new io.netty.util.concurrent.DefaultEventExecutorGroup(2).submit(() -> 42).get()"),
                "42");
    }

    @Test
    void groovyCachesOnTheJdksClasses() {
        useAndUnload(
                mod("a").plain()
                        .libs(jars("groovy"))
                        .command(
                                "work", "new groovy.lang.GroovyShell().evaluate(\"[1, 2].collect { it * 14 }.sum()\")"),
                "42");
        // Java 25 caches the last conversion of its own method handles softly, and that may be Groovy's.
        eventually(() ->
                assertThat(lamella.mods().traceLeaks()).allMatch(leak -> leak.strength() == LeakTrace.Strength.SOFT));
    }

    @Test
    void codeThatConfiguresLogbackGetsItsOwn() {
        assertWorks(
                mod("a").plain()
                        .libs(
                                TestJar.locationOf(ch.qos.logback.classic.Logger.class),
                                TestJar.locationOf(ch.qos.logback.core.Context.class))
                        .command("work", """
                { org.slf4j.LoggerFactory.getLogger("library").info("heard");
                return ((ch.qos.logback.classic.LoggerContext) org.slf4j.LoggerFactory.getILoggerFactory()).getName(); }"""),
                "default");
        awaitLogged("library heard");
    }

    @Test
    void anOldCopyOfSlf4jIsPassedOver() {
        assertWorks(
                mod("a").plain()
                        .libs(jars("slf4j-api"))
                        .command(
                                "work",
                                "{ org.slf4j.LoggerFactory.getLogger(\"library\").info(\"heard\"); return org.slf4j.Logger.class.isInstance(mod.logger()); }"),
                "true");
        awaitLogged("library heard");
    }
}
