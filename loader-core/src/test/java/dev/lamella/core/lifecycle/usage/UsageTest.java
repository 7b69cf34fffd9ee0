package dev.lamella.core.lifecycle.usage;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.lamella.api.ModUsage;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Reply;
import dev.lamella.api.UsageMXBean;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestMod;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The tests compare mods with each other, which holds on a machine of any speed and load. */
class UsageTest extends InAHome {
    private static final String SPIN = "while (!stop) { last = new byte[4096]; }";

    private static TestMod stoppable(String name) {
        return mod(name)
                .members("static volatile boolean stop; static volatile Object last;")
                .onDisable("stop = true;");
    }

    private Map<String, ModUsage> usage() {
        return lamella.mods().usage(Duration.ofMillis(400)).stream()
                .collect(Collectors.toMap(ModUsage::mod, row -> row));
    }

    private static void assertOnlyBusy(Map<String, ModUsage> usage, String busy) {
        ModUsage row = usage.get(busy);
        assertThat(row.cpuPercent()).as("%s", usage).isPositive();
        assertThat(usage.values())
                .filteredOn(other -> !other.equals(row))
                .isNotEmpty()
                .allSatisfy(other -> {
                    assertThat(other.cpuPercent()).isLessThan(row.cpuPercent() / 4);
                    assertThat(other.allocatedBytesPerSecond()).isLessThan(row.allocatedBytesPerSecond() / 4);
                });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "new Thread(work).start();",
                "Thread thread = new Thread(work); thread.setContextClassLoader(null); thread.start();",
                "Executors.newFixedThreadPool(1).execute(work);",
                "ForkJoinPool.commonPool().execute(work);",
                "mod.scheduler().every(Duration.ofMillis(5), () -> last = new byte[1 << 20]);"
            })
    void workIsChargedToItsModOnWhateverThread(String start) {
        home.add(
                stoppable("busy").onEnable("Runnable work = () -> { " + SPIN + " };" + start),
                mod("quiet").onEnable("mod.scheduler().every(Duration.ofMillis(50), () -> {});"));
        start();
        eventually(() -> assertOnlyBusy(usage(), "busy"));
    }

    @Test
    void aServiceOrAListenerPaysForItselfAndItsCallerDoesNot() {
        home.add(
                stoppable("provider")
                        .onEnable("mod.services().provide(Runnable.class, () -> last = new byte[1 << 20]);"),
                stoppable("listener").onEnable("mod.events().on(String.class, text -> last = new byte[1 << 20]);"),
                stoppable("caller")
                        .members("static volatile boolean publish;")
                        .command("publish", "publish = true")
                        .onReady("""
                            Runnable service = mod.services().find(Runnable.class).get();
                            new Thread(() -> { while (!stop) { if (publish) mod.events().publish("x"); else service.run(); } }).start();
                            """));
        start();
        eventually(() -> assertOnlyBusy(usage(), "provider"));
        run("publish");
        eventually(() -> assertOnlyBusy(usage(), "listener"));
    }

    @Test
    void aThreadThatCallsInATightLoopStaysItsMods() {
        home.add(
                mod("provider").onEnable("mod.services().provide(Runnable.class, () -> {});"),
                stoppable("caller").onReady("""
                        Runnable service = mod.services().find(Runnable.class).get();
                        new Thread(() -> { while (!stop) service.run(); }).start();"""));
        start();
        for (int i = 0; i < 5; i++) {
            eventually(() -> assertThat(usage().values()).hasSize(2).allMatch(row -> row.cpuPercent() > 0));
            assertThat(usage().values())
                    .hasSize(2)
                    .allMatch(row -> row.threads() == (row.mod().equals("caller") ? 1 : 0));
        }
    }

    @Test
    void aHostsPoolThatHasInheritedAModsLoaderIsNotThatMods() {
        var stop = new AtomicBoolean();
        ExecutorService pool = Executors.newFixedThreadPool(1);
        home.add(
                mod("waker").onEnable("mod.services().find(Executor.class).get().execute(() -> {});"),
                stoppable("busy").onEnable("new Thread(() -> { " + SPIN + " }).start();"));
        lamella = builder()
                .beforeStart(host -> host.services().provide(Executor.class, task -> {
                    Thread.currentThread().setContextClassLoader(task.getClass().getClassLoader());
                    pool.execute(task);
                }))
                .start();
        pool.execute(() -> {
            while (!stop.get()) {
                Thread.onSpinWait();
            }
        });
        try {
            eventually(() -> assertOnlyBusy(usage(), "busy"));
            assertThat(usage().get("waker").threads()).isZero();
        } finally {
            stop.set(true);
            pool.shutdown();
        }
    }

    @Test
    void itCountsThreadsClassesCallsAndErrorsAndFindsTheSlowestCall() throws Exception {
        home.add(
                mod("a").type("Second", "class Second {}")
                        .members("static void dawdle() { trace(\"inside\"); " + hang("go") + " }")
                        .onEnable("new Second(); for (int i = 0; i < 3; i++) new Thread(() -> { " + hang("go")
                                + " }).start();")
                        .onEnable("mod.events().on(String.class, text -> dawdle());")
                        .onEnable("mod.events().on(Integer.class, number -> { " + BOOM + " });"),
                mod("b"));
        start();
        lamella.events().publish(1);
        lamella.events().publish(2);
        var published = CompletableFuture.runAsync(() -> lamella.events().publish("x"), job -> new Thread(job).start());
        awaitTraced("inside");
        Map<String, ModUsage> usage = usage();
        release("go");
        published.get();
        assertThat(usage.get("a"))
                .extracting(ModUsage::threads, ModUsage::classes, ModUsage::callsInProgress, ModUsage::errors)
                .containsExactly(3, usage.get("b").classes() + 1, 1, 2L);
        assertThat(usage.get("a").slowestCallMillis()).isGreaterThanOrEqualTo(400);
        assertThat(usage.get("a").slowestCallPlace()).startsWith("m.a.Entry.dawdle");
        assertThat(usage.get("b")).isEqualTo(new ModUsage("b", 0, 0, 0, 2, 0, 0, 0, ""));
    }

    @Test
    void topListsTheBusiestFirstAsTextAndAsData() {
        home.add(mod("a"), stoppable("busy").onEnable("new Thread(() -> { " + SPIN + " }).start();"));
        start();
        Reply reply = lamella.console("top 1");
        assertThat(reply.output().lines().toList())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .matches("MOD +CPU +ALLOCATES +THREADS +CLASSES +CALLS +ERRORS +SLOWEST CALL"),
                        line -> assertThat(line).matches("busy +[0-9.]+% +[0-9.]+ MB/s +1 +2 +0 +0"),
                        line -> assertThat(line).matches("a +0.0% +0.0 MB/s +0 +2 +0 +0"),
                        line -> assertThat(line).startsWith("The whole process used "));
        assertThat(reply.data().get("usage").toString()).startsWith("[{mod=busy, version=1.0.0, cpuPercent=");
        refused("top 0", Code.BAD_COMMAND);
        refused("top 61", Code.BAD_COMMAND);
        assertThatIllegalArgumentException().isThrownBy(() -> lamella.mods().usage(Duration.ZERO));
    }

    @Test
    void anInterruptEndsTheWatchAndWatchingKeepsNoModInMemory() throws Exception {
        home.add(mod("a").onEnable("mod.scheduler().every(Duration.ofMillis(1), () -> {});"));
        start();
        var rows = new CompletableFuture<List<ModUsage>>();
        var watcher = new Thread(() -> rows.complete(lamella.mods().usage(Duration.ofDays(1))));
        watcher.start();
        var old = loaderOf("a");
        usage();
        run("reload a");
        awaitCollected(old);
        watcher.interrupt();
        assertThat(rows.get()).extracting(ModUsage::mod).containsExactly("a");
    }

    @Test
    void aSlowCallIsLoggedOnceWithItsPlaceAndRecordedAsEachOperationIs() throws Exception {
        home.add(
                mod("slow")
                        .members("static void dawdle() { " + hang("go") + " }")
                        .onEnable("mod.events().on(String.class, text -> dawdle());"),
                mod("caller").onReady("mod.scheduler().executor().execute(() -> mod.events().publish(\"x\"));"));
        Path file = work.resolve("recording.jfr");
        try (var recording = new Recording()) {
            recording.start();
            start();
            awaitLogged(
                    "A call into slow has run for over 5 s", "(caller: a task)", "It stands at m.slow.Entry.dawdle");
            assertThat(lamella.mods().usage(Duration.ofMillis(1200)).get(0).slowestCallMillis())
                    .isGreaterThan(6000);
            release("go");
            run("reload slow");
            refused("enable nobody", Code.NOT_FOUND);
            recording.dump(file);
        }
        assertThat(log).filteredOn(line -> line.contains("has run for over")).hasSize(1);
        Map<String, List<RecordedEvent>> events = RecordingFile.readAllEvents(file).stream()
                .collect(Collectors.groupingBy(event -> event.getEventType().getName()));
        assertThat(events.get("dev.lamella.SlowCall")).singleElement().satisfies(event -> {
            assertThat(event.getString("mod")).isEqualTo("slow");
            assertThat(event.getString("place")).startsWith("m.slow.Entry.dawdle");
        });
        assertThat(events.get("dev.lamella.Operation"))
                .extracting(event -> event.getString("command") + " " + event.getBoolean("ok"))
                .containsExactly("reload slow true", "enable nobody false");
    }

    @Test
    void theRuntimesThreadsShowWhoseWorkTheyDo() {
        home.add(mod("a").onEnable("trace(Thread.currentThread().getName());")
                .command("name", "Thread.currentThread().getName()"));
        start();
        assertThat(home.wholeTrace()).anyMatch(name -> name.matches("lamella-callbacks-\\d+ \\(a: onEnable\\)"));
        for (int i = 0; i < 3; i++) {
            assertThat(run("name")).matches("lamella-worker-\\d+ \\(a: the command name\\)");
        }
    }

    @Test
    void jmxHasTheFiguresWhileTheRuntimeRuns() throws Exception {
        home.add(mod("a"));
        start();
        MBeanServer server = ManagementFactory.getPlatformMBeanServer();
        var name = new ObjectName(
                "dev.lamella:type=Usage,home=" + ObjectName.quote(home.dir().toString()));
        eventually(() -> assertThat(server.isRegistered(name)).isTrue());
        assertThat(JMX.newMXBeanProxy(server, name, UsageMXBean.class).getUsage())
                .containsExactly(new ModUsage("a", 0, 0, 0, 2, 0, 0, 0, ""));
        lamella.close();
        assertThat(server.isRegistered(name)).isFalse();
    }

    @Test
    void aWatchKeepsNoThreadThatHasEnded() throws InterruptedException {
        home.add(mod("a").onEnable("mod.services().provide(Runnable.class, () -> {});"));
        start();
        var watch = new Thread(() -> lamella.mods().usage(Duration.ofHours(1)));
        watch.start();
        try {
            eventually(() -> assertThat(watch.getStackTrace())
                    .anyMatch(frame -> frame.getClassName().equals(Measurement.class.getName())
                            && frame.getMethodName().equals("run")));
            WeakReference<Thread> caller = callOnANewThread();
            eventually(() -> {
                System.gc();
                assertThat(caller.get()).isNull();
            });
        } finally {
            watch.interrupt();
        }
    }

    private WeakReference<Thread> callOnANewThread() throws InterruptedException {
        var caller = new Thread(lamella.services().find(Runnable.class).orElseThrow());
        caller.start();
        caller.join();
        return new WeakReference<>(caller);
    }
}
