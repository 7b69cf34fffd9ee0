package dev.lamella.core.lifecycle.unload;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Mod;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModState;
import dev.lamella.core.Lamella;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestHome;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the JDK is known to keep a class loader in memory by, one way a case. */
class LeaksTest extends InAHome {
    private static final String MODULES =
            "requires java.desktop; requires java.logging; requires java.management; requires java.sql;";
    private static final String MEMBERS = """
            record Inner(int x) implements java.io.Serializable {}
            record Outer(Inner inner) {}
            public interface CounterMBean { int getCount(); }
            public static class Counter implements CounterMBean { public int getCount() { return 1; } }
            public static class Texts extends ListResourceBundle { protected Object[][] getContents() { return new Object[0][]; } }
            static final ThreadLocal<Object> LOCAL = new ThreadLocal<>();
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "java.lang.reflect.Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {CounterMBean.class}, (p, m, a) -> 1);",
                "new java.io.ObjectOutputStream(new java.io.ByteArrayOutputStream()).writeObject(new Inner(1));",
                "var outer = new Outer(new Inner(1)); trace(outer.toString() + outer.hashCode() + outer.equals(new Outer(null)));",
                "LOCAL.set(this);",
                "var done = new CountDownLatch(1); mod.scheduler().executor().execute(() -> { LOCAL.set(this); done.countDown(); }); done.await();",
                "CompletableFuture.runAsync(() -> {}, CompletableFuture.delayedExecutor(1, TimeUnit.MILLISECONDS)).join();",
                "java.util.stream.IntStream.range(0, 100).parallel().forEach(i -> new Inner(i));",
                "new ProcessBuilder(Path.of(System.getProperty(\"java.home\"), \"bin\", \"java\").toString(), \"-version\").start().waitFor();",
                "java.util.logging.Logger.getLogger(\"\").addHandler(new java.util.logging.StreamHandler() {});",
                "java.security.Security.addProvider(new java.security.Provider(\"Mine\", \"1\", \"\") {});",
                "java.beans.Introspector.getBeanInfo(m.a.api.Api.class);",
                "javax.imageio.ImageIO.getReaderFormatNames();",
                "System.setErr(new java.io.PrintStream(new java.io.ByteArrayOutputStream() {}));",
                "ResourceBundle.getBundle(Texts.class.getName());",
                "java.lang.management.ManagementFactory.getPlatformMBeanServer().registerMBean(new javax.management.StandardMBean(new Counter(), CounterMBean.class) {}, new javax.management.ObjectName(\"a:b=c\"));",
                "java.sql.DriverManager.registerDriver((java.sql.Driver) java.lang.reflect.Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {java.sql.Driver.class}, (p, m, a) -> null));",
                "Thread.class.getMethod(\"setDefaultUncaughtExceptionHandler\", Thread.UncaughtExceptionHandler.class).invoke(null, (Thread.UncaughtExceptionHandler) (thread, e) -> {});",
                "java.util.logging.Logger.class.getMethod(\"addHandler\", java.util.logging.Handler.class).invoke(java.util.logging.Logger.getLogger(\"\"), new java.util.logging.StreamHandler() {});",
                "java.security.Security.class.getMethod(\"addProvider\", java.security.Provider.class).invoke(null, new java.security.Provider(\"Mine\", \"1\", \"\") {});",
                "java.net.Authenticator.class.getMethod(\"setDefault\", java.net.Authenticator.class).invoke(null, new java.net.Authenticator() {});",
                "mod.logger().warn(\"oops\", new Exception() {});",
                "mod.events().on(Object.class, event -> {}); mod.events().publish(\"\"); mod.events().publish(new Inner(1));",
                "mod.services().provide(Runnable.class, () -> {}); mod.services().watch(Runnable.class, r -> {}, r -> {});",
                "mod.scheduler().after(Duration.ofDays(1), () -> {}); mod.types().implementing(ModEntry.class); mod.config(new Outer(new Inner(1)));",
                "var pool = Executors.newFixedThreadPool(1); pool.submit(() -> LOCAL.set(this)).get(); mod.own(pool::shutdown);"
            })
    void aModIsCollectedAfter(String java) {
        home.add(mod("a").module(MODULES).members(MEMBERS).onEnable(java));
        start();
        assertThat(states()).isEqualTo("a=enabled");
        Mod kept = lamella.mods().find("a").orElseThrow();
        WeakReference<ClassLoader> loader = loaderOf("a");
        run("unload a");
        awaitCollected(loader);
        assertThat(kept.state()).isEqualTo(ModState.UNLOADED);
        assertThat(log).noneMatch(line -> line.contains("failed"));
    }

    @Test
    void aModThatFailedIsCollected() {
        home.add(mod("a").onLoad("throw new RuntimeException(\"boom\") {};"));
        start();
        assertThat(states()).isEqualTo("a=failed");
        eventually(() -> assertThat(lamella.mods().leaks()).isEmpty());
    }

    @Test
    void aKeptUrlOfItsResourceKeepsNothingAndStillReads() throws IOException {
        home.add(mod("a").resource("note.txt", "text"));
        start();
        WeakReference<ClassLoader> loader = loaderOf("a");
        URL url = lamella.mods().find("a").orElseThrow().classLoader().getResource("note.txt");
        run("unload a");
        awaitCollected(loader);
        assertThat(url.openStream()).hasContent("text");
    }

    @Test
    void anotherModsThreadsKeepNothingOfIt() {
        home.add(mod("a").members("static final ThreadLocal<Object> LOCAL = new InheritableThreadLocal<>();")
                .onEnable("LOCAL.set(this);"));
        home.add(mod("pool")
                .api("public static final ExecutorService SHARED = Executors.newFixedThreadPool(2);")
                .onEnable("m.pool.api.Api.SHARED.submit(() -> {}).get(); mod.own(m.pool.api.Api.SHARED::shutdown);"));
        home.add(mod("user").needs("pool").onEnable("m.pool.api.Api.SHARED.submit(() -> {}).get();"));
        start();
        for (String name : List.of("a", "user")) {
            WeakReference<ClassLoader> loader = loaderOf(name);
            run("unload " + name);
            awaitCollected(loader);
        }
    }

    @Test
    void namesTheThreadThatHoldsAModAndWhatThatHoldsInTurn() {
        home.add(
                mod("base"),
                mod("sloppy")
                        .needs("base")
                        .onEnable("new Thread(() -> { " + hang("stop") + " }, \"price-poller\").start();"));
        start();
        run("unload base --cascade");

        assertThat(lamella.mods().leaks())
                .satisfiesExactly(
                        leak -> assertThat(leak.message())
                                .startsWith("base 1.0.0")
                                .contains("sloppy 1.0.0, which was bound to it"),
                        leak -> assertThat(leak.message())
                                .contains("\"price-poller\"", "at m.sloppy.Entry", "Entry.java:"));
        release("stop");
        eventually(() -> assertThat(run("leaks")).isEqualTo("No unloaded code is left in memory."));
    }

    @Test
    void namesATimerWithAPendingTask() {
        home.add(mod("a").onEnable("""
                var timer = new Timer("reminder", true);
                timer.schedule(new TimerTask() { public void run() {} }, 3_600_000);
                System.getProperties().put("cancel", (Runnable) timer::cancel);"""));
        start();
        run("unload a");
        assertThat(run("leaks")).contains("\"reminder\"", "the system property cancel");
        ((Runnable) System.getProperties().remove("cancel")).run();
    }

    @Test
    void blamesNoThreadOfANamesakeInAnotherRuntime() {
        var other = new TestHome(work.resolve("other"));
        other.add(mod("a").onEnable(
                        "new Thread(() -> { trace(\"running\"); " + hang("end") + " }, \"stranger\").start();"));
        home.add(mod("a"));
        try (Lamella second = Lamella.at(other.dir()).start()) {
            eventually(() -> assertThat(other.wholeTrace()).contains("running"));
            start();
            ClassLoader held = lamella.mods().find("a").orElseThrow().classLoader();
            run("unload a");
            assertThat(run("leaks")).contains("No holder was found").doesNotContain("stranger");
            assertThat(held.getName())
                    .isNotEqualTo(
                            second.mods().find("a").orElseThrow().classLoader().getName());

            release("end");
        }
    }

    @Test
    void saysSoWhereItFindsNoHolder() {
        home.add(mod("a").onEnable("mod.events().publish(this);"));
        List<ModEntry> kept = new ArrayList<>();
        lamella = builder()
                .beforeStart(host -> host.events().on(ModEntry.class, kept::add))
                .start();
        run("unload a");

        assertThat(run("leaks"))
                .endsWith(
                        "No holder was found among the threads and the JVM's settings. To find it, run: leaks --trace");
        kept.clear();
        eventually(() -> assertThat(lamella.mods().leaks()).isEmpty());
    }
}
