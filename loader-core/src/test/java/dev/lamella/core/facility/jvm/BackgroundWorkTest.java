package dev.lamella.core.facility.jvm;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.core.fixture.InAHome;
import dev.lamella.testkit.TestMod;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BackgroundWorkTest extends InAHome {
    private static final String TASK = "new TimerTask() { public void run() { %s } }";
    private static final String SLEEP =
            "try { new CountDownLatch(1).await(); } catch (InterruptedException e) { trace(\"interrupted\"); }";

    private WeakReference<ClassLoader> unload(TestMod mod) {
        home.add(mod);
        start();
        assertThat(states()).doesNotContain("failed", "disabled");
        WeakReference<ClassLoader> loader = loaderOf("a");
        run("unload a");
        return loader;
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Executors.newFixedThreadPool(2).submit(() -> {}).get();",
                "Executors.newCachedThreadPool(Thread::new).submit(() -> {}).get();",
                "Executors.newSingleThreadExecutor().submit(() -> {}).get();",
                "Executors.newWorkStealingPool().submit(() -> {}).get();",
                "new ForkJoinPool(2) {}.submit(() -> {}).get();",
                "new ThreadPoolExecutor(1, 1, 5L, TimeUnit.DAYS, new LinkedBlockingQueue<>()) {}.prestartAllCoreThreads();",
                "Executors.newSingleThreadScheduledExecutor().scheduleAtFixedRate(() -> {}, 0, 1, TimeUnit.MILLISECONDS);",
                "new ScheduledThreadPoolExecutor(1).scheduleWithFixedDelay(() -> {}, 1, 1, TimeUnit.HOURS);",
                "Executors.newScheduledThreadPool(1).schedule(() -> {}, 1, TimeUnit.HOURS).cancel(false);",
                "java.util.function.Supplier<ExecutorService> pools = Executors::newCachedThreadPool; pools.get().submit(() -> {}).get();",
                "new Timer().schedule(new TimerTask() { public void run() {} }, 3_600_000, 3_600_000);",
                "class Own extends Timer { Own() { scheduleAtFixedRate(new TimerTask() { public void run() {} }, 0, 1); } } new Own();",
                "java.util.function.Supplier<Timer> timers = Timer::new; KEPT.add(timers.get());",
                "var timer = new Timer(); var task = new TimerTask() { public void run() {} }; KEPT.add(task); timer.schedule(task, 3_600_000); timer.cancel();",
                "var thread = new Thread(new ThreadGroup(\"own\") {}, () -> {}); thread.start(); thread.join();"
            })
    void whatIsIdleOrPeriodicEndsLongBeforeTheTimeOut(String java) {
        timeout(3600);

        awaitCollected(unload(mod("a").members("static final List<Object> KEPT = new ArrayList<>();")
                .onEnable(java)));
        assertThat(log).noneMatch(line -> line.startsWith("mod.a "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Executors.newSingleThreadExecutor().execute(task);",
                "new Timer().schedule(task, 0);",
                "new Timer().schedule(task, 0, 1);"
            })
    void aTimerOrAnExecutorThatIsDroppedLosesItsThreadWhileTheModRuns(String java) {
        home.add(mod("a").members("""
                static volatile Thread worker;
                static final TimerTask task = new TimerTask() { public void run() { worker = Thread.currentThread(); cancel(); } };""").onEnable(java).command("worker", "worker == null ? null : worker.getState()"));
        start();
        eventually(() -> {
            System.gc();
            assertThat(run("worker")).isEqualTo("TERMINATED");
        });
    }

    @Test
    void aCallerIsRewrittenForTheCalleeThatItHasNow() {
        String caller = "class User { static String go() { new Jobs().schedule(" + TASK.formatted("")
                + ", 1L); return \"ok\"; } }";
        home.add(mod("a").type("User", caller)
                .type("Jobs", "class Jobs extends Timer {}")
                .command("go", "User.go()"));
        start();
        assertThat(run("go")).isEqualTo("ok");
        home.add(mod("a").type("User", caller)
                .type("Jobs", "class Jobs { void schedule(TimerTask task, long delay) {} }")
                .command("go", "User.go()"));
        run("reload a");
        assertThat(run("go")).isEqualTo("ok");
    }

    @Test
    void aHostCanTurnTheRedirectsOff() {
        home.add(mod("a").command("local", "new ThreadLocal<>().getClass().getSimpleName()"));
        start();
        assertThat(run("local")).isEqualTo("ModThreadLocal");
        lamella.close();
        lamella = builder().withoutRedirects().start();
        assertThat(run("local")).isEqualTo("ThreadLocal");
    }

    @Test
    void queuedWorkRunsAfterTheUnloadAndMayFeedAnotherPool() {
        timeout(3600);
        WeakReference<ClassLoader> loader =
                unload(mod("a").members("static final ThreadLocal<String> NOTE = new ThreadLocal<>();")
                        .onEnable("""
                var first = Executors.newSingleThreadExecutor();
                var second = Executors.newSingleThreadScheduledExecutor();
                var timer = new Timer();
                first.execute(() -> { NOTE.set("saved"); %s });
                first.execute(() -> { String note = NOTE.get(); second.schedule(() -> timer.schedule(%s, 30), 30, TimeUnit.MILLISECONDS); });
                """.formatted(hang("go"), TASK.formatted("trace(note);"))));
        assertThat(run("leaks")).contains("interrupted in 3");

        release("go");

        awaitTraced("saved");
        awaitCollected(loader);
    }

    @Test
    void aShutdownWaitsForQueuedWork() {
        home.add(mod("a").onUnload("""
                var pool = Executors.newSingleThreadExecutor();
                for (int i = 0; i < 20; i++) { pool.execute(() -> { java.util.concurrent.locks.LockSupport.parkNanos(5_000_000); trace("a:saved"); }); }"""));
        start();

        lamella.close();

        assertThat(home.trace("saved")).hasSize(20);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "new Thread(() -> { %2$s }).start();",
                "new Thread() { public void run() { %2$s } }.start();",
                "Executors.defaultThreadFactory().newThread(() -> { %2$s }).start();",
                "Executors.newFixedThreadPool(1, Thread::new).execute(() -> { %s });",
                "Executors.newFixedThreadPool(1).execute(() -> { %s });",
                "new ForkJoinPool(1).execute(() -> { %s });",
                "new Timer().schedule(new TimerTask() { public void run() { %s } }, 0);"
            })
    void whatStillRunsAtTheTimeOutIsNamedAndInterrupted(String java) {
        timeout(1.5);

        awaitCollected(unload(mod("a").onEnable(java.formatted(
                SLEEP, "while (!Thread.interrupted()) Thread.yield(); trace(\"interrupted\");"))));

        assertThat(home.wholeTrace()).contains("interrupted");
        awaitLogged("mod.a The thread", "at m.a.Entry", "is interrupted");
    }

    @Test
    @EnabledForJreRange(minVersion = 21)
    void soAreVirtualThreads() {
        timeout(1.5);
        String task = "() -> { " + SLEEP + " }";
        // The JVM collects a parked virtual thread whose executor nobody has.
        home.add(mod("a").members("static Executor kept;")
                .onEnable(
                        "Thread.ofVirtual().start(%s); Thread.startVirtualThread(%<s); (kept = Executors.newVirtualThreadPerTaskExecutor()).execute(%<s);"
                                .formatted(task)));
        start();
        WeakReference<ClassLoader> loader = loaderOf("a");

        run("unload a");

        awaitCollected(loader);
        assertThat(home.wholeTrace()).filteredOn("interrupted"::equals).hasSize(3);
        awaitLogged("mod.a The thread VirtualThread");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "new Runnable() { public void run() { CompletableFuture.delayedExecutor(1, TimeUnit.MILLISECONDS).execute(this); } }.run();",
                "java.nio.channels.AsynchronousChannelGroup.withFixedThreadPool(1, Thread::new);",
                "jdk.jfr.FlightRecorder.getFlightRecorder();",
                "m.base.api.Api.addHook();"
            })
    void norDoesAThreadOfTheJdksOrOfAnotherModKeepIt(String java) {
        timeout(1.5);
        home.add(mod("base")
                .api("public static void addHook() { Runtime.getRuntime().addShutdownHook(new Thread()); }"));

        awaitCollected(unload(mod("a").plain().needs("base").onEnable(java)));
    }

    @Test
    void aTaskForMuchLaterIsDroppedAtTheTimeOutAndCounted() {
        timeout(1.5);

        awaitCollected(unload(mod("a").onEnable(
                        "Executors.newScheduledThreadPool(1).schedule(() -> {}, 1, TimeUnit.HOURS); new Timer().schedule("
                                + TASK.formatted("") + ", 3_600_000);")));

        awaitLogged("mod.a", "dropped: 2");
    }

    @Test
    void anotherModsPoolAndTimerGoOnWithoutItsPeriodicTasks() {
        timeout(1.5);
        home.add(mod("base").api("""
                public static final ScheduledExecutorService POOL = Executors.newScheduledThreadPool(1);
                public static final Timer TIMER = new Timer();""").command("work", """
                { var timed = new CompletableFuture<String>();
                m.base.api.Api.TIMER.schedule(%s, 0);
                return m.base.api.Api.POOL.submit(() -> "pool").get() + " " + timed.get(); }""".formatted(TASK.formatted("timed.complete(\"timer\");"))));

        awaitCollected(unload(mod("a").needs("base").members("""
                static class Wrapper extends AbstractExecutorService {
                    public void execute(Runnable task) { m.base.api.Api.POOL.execute(task); }
                    public void shutdown() { m.base.api.Api.POOL.shutdown(); }
                    public List<Runnable> shutdownNow() { return m.base.api.Api.POOL.shutdownNow(); }
                    public boolean isShutdown() { return false; }
                    public boolean isTerminated() { return false; }
                    public boolean awaitTermination(long time, TimeUnit unit) { return false; }
                }
                static final Wrapper WRAPPER = new Wrapper();""").onEnable("""
                m.base.api.Api.POOL.scheduleAtFixedRate(() -> {}, 0, 1, TimeUnit.HOURS);
                m.base.api.Api.TIMER.schedule(%s, 0, 3_600_000);
                new Thread(() -> { %s }).start();""".formatted(TASK.formatted(""), SLEEP))));

        assertThat(run("work")).isEqualTo("pool timer");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "new ThreadLocal<>()",
                "ThreadLocal.withInitial(Entry::new)",
                "new InheritableThreadLocal<>()",
                "new ThreadLocal<>() { public void set(Object value) { super.set(List.of(value)); } }"
            })
    void aThreadLocalKeepsNothingOnTheHostsThread(String local) {
        home.add(mod("a").members("static final ThreadLocal<Object> LOCAL = " + local + ";")
                .command("work", "{ LOCAL.set(this); return LOCAL.get() != null; }"));
        start();
        WeakReference<ClassLoader> loader = loaderOf("a");
        assertThat(lamella.commands().execute("work").output()).isEqualTo("true");

        run("unload a");

        awaitCollected(loader);
    }

    @Test
    void aClassValueKeepsNeitherItsModNorTheModOfItsKey() {
        home.add(
                mod("base")
                        .api(
                                "public static final ClassValue<Object> CACHE = new ClassValue<>() { protected Object computeValue(Class<?> type) { return List.of(type, new Api()); } };"));

        awaitCollected(unload(mod("a").needs("base")
                .onEnable("m.base.api.Api.CACHE.get(Entry.class); m.base.api.Api.CACHE.get(BitSet.class);")));

        WeakReference<ClassLoader> base = loaderOf("base");
        run("unload base");
        awaitCollected(base);
    }
}
