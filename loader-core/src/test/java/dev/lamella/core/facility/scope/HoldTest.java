package dev.lamella.core.facility.scope;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lamella.api.ModEvent;
import dev.lamella.api.Mods;
import dev.lamella.api.Outcome;
import dev.lamella.api.Priority;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Registration;
import dev.lamella.api.ServiceUnavailableException;
import dev.lamella.core.fixture.InAHome;
import dev.lamella.core.support.thread.RuntimeThreads;
import dev.lamella.testkit.TestMod;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Who waits for whom in a reload. The mods call {@code at("place")}, where a test stops them or runs code of its own. */
@SuppressWarnings("unchecked")
class HoldTest extends InAHome {
    private static final String AT = """
            static ModContext self;
            static void at(String place) { self.services().find(java.util.function.Consumer.class).get().accept(place); }
            static Object service() { return self.services().find(java.util.function.Supplier.class).get().get(); }""";

    private final Map<String, Runnable> places = new ConcurrentHashMap<>();

    /** A place at which the first thread to come stays until it is let go. */
    private final class Stop {
        private final CompletableFuture<Boolean> reached = new CompletableFuture<>();
        private final CompletableFuture<Boolean> released = new CompletableFuture<>();

        Stop(String place) {
            places.put(place, () -> {
                if (reached.complete(true)) {
                    released.join();
                }
            });
        }

        void await() {
            reached.join();
        }

        void release() {
            released.complete(true);
        }
    }

    /** A call of the host's, on a thread of its own. */
    private static final class Caller extends FutureTask<Object> {
        final Thread thread = new Thread(this);

        Caller(Callable<Object> call) {
            super(call);
            thread.start();
        }

        Caller held() {
            eventually(() -> assertThat(thread.getStackTrace())
                    .anyMatch(frame -> frame.getClassName().equals(Hold.class.getName())
                            && frame.getMethodName().equals("await")));
            return this;
        }
    }

    private static TestMod stoppable(String name, String onLoad) {
        return mod(name).members(AT).onLoad("self = mod; " + onLoad);
    }

    /** Has a service, a plain service, a command and a listener, which all give its version. */
    private static TestMod provider(String version, String onEnable) {
        return stoppable("provider", "at(\"load " + version + "\");")
                .onEnable("""
                        mod.services().provide(java.util.function.Supplier.class, () -> { at("service"); return "%1$s"; });
                        mod.services().provide(String.class, "%1$s");
                        mod.events().on(StringBuilder.class, text -> text.append("%1$s"));
                        """.formatted(version) + onEnable)
                .command("ping", "\"" + version + "\"");
    }

    @Override
    protected void start() {
        Consumer<String> at = place -> places.getOrDefault(place, () -> {}).run();
        lamella = builder()
                .beforeStart(host -> host.services().provide(Consumer.class, at))
                .start();
    }

    private Object callService() {
        return lamella.services().find(Supplier.class).orElseThrow().get();
    }

    private List<Caller> heldCallersOfEveryKind() {
        return Stream.<Callable<Object>>of(
                        this::callService,
                        () -> lamella.services().find(String.class).orElseThrow(),
                        () -> lamella.commands().execute("ping").output(),
                        () -> lamella.events().publish(new StringBuilder()).toString(),
                        () -> {
                            try (Registration call = lamella.mods().enter("provider")) {
                                return callService();
                            }
                        })
                .map(call -> new Caller(call).held())
                .toList();
    }

    @ParameterizedTest
    @CsvSource({"reload, false, two", "reload, true, one", "install, false, two", "install, true, one"})
    void everyKindOfCallWaitsAndThenReachesTheVersionThatRuns(String how, boolean fails, String runs) throws Exception {
        home.add(provider("one", ""));
        start();
        TestMod next = provider("two", fails ? "if (true) " + BOOM : "");
        var stop = new Stop("load two");
        Future<Outcome> operation =
                how.equals("reload") ? reload(next) : lamella.mods().install(List.of(home.build(next)));
        stop.await();

        assertThat(lamella.mods().tryEnter("provider")).isEmpty();
        assertThat(lamella.mods().tryEnter(Mods.EVERY_MOD)).isEmpty();
        List<Caller> callers = heldCallersOfEveryKind();
        stop.release();
        assertThat(operation.get().problems()).hasSize(fails ? 1 : 0);
        for (Caller caller : callers) {
            assertThat(caller.get()).isEqualTo(runs);
        }
    }

    private CompletableFuture<Outcome> reload(TestMod next) {
        home.add(next);
        return lamella.mods().reload("provider");
    }

    /** Begins a reload, and returns once it holds its callers. */
    private CompletableFuture<Outcome> reloadUntilItDrains(TestMod next) {
        var reload = reload(next);
        eventually(() -> assertThat(Thread.getAllStackTraces().values())
                .anyMatch(stack -> Arrays.stream(stack)
                        .anyMatch(frame -> frame.getClassName().equals(Drain.class.getName()))));
        return reload;
    }

    @Test
    void aModThatTheReloadDoesNotRestartIsNotHeld() throws Exception {
        home.add(
                provider("one", ""),
                mod("other")
                        .command("other", "1")
                        .onEnable("mod.events().on(java.io.StringWriter.class, event -> event.append(\"heard\"));"));
        start();
        var stop = new Stop("load two");
        var reload = reload(provider("two", ""));
        stop.await();
        assertThat(run("other")).isEqualTo("1");
        assertThat(lamella.events().publish(new StringWriter())).hasToString("heard");
        lamella.mods().tryEnter("other").orElseThrow().close();
        stop.release();
        assertThat(reload.get().problems()).isEmpty();
    }

    @Test
    void aPublishUnderWayIsHeardWholeByTheOldVersion() throws Exception {
        home.add(provider("one", ""));
        start();
        lamella.events()
                .on(
                        StringBuilder.class,
                        Priority.FIRST,
                        text -> places.get("first").run());
        var stop = new Stop("first");
        var publisher =
                new Caller(() -> lamella.events().publish(new StringBuilder()).toString());
        stop.await();
        var reload = reloadUntilItDrains(provider("two", ""));
        stop.release();
        assertThat(publisher.get()).isEqualTo("one");
        assertThat(reload.get().problems()).isEmpty();
    }

    @Test
    void aDrainingCallStillReachesTheDependentsAndItsTasksRun() throws Exception {
        home.add(
                provider("one", """
                        mod.services().provide(Callable.class, () -> {
                            at("draining");
                            for (int i = 0; i < 100; i++) mod.scheduler().executor().execute(() -> trace("provider:written"));
                            return mod.events().publish(new StringBuilder()).toString();
                        });"""),
                mod("filter")
                        .needs("provider")
                        .onEnable("mod.events().on(StringBuilder.class, text -> text.append(\" filtered\"));"));
        start();
        var stop = new Stop("draining");
        var caller = new Caller(lamella.services().find(Callable.class).orElseThrow());
        stop.await();
        var reload = reloadUntilItDrains(provider("two", ""));
        stop.release();
        assertThat(caller.get()).isEqualTo("one filtered");
        reload.get();
        assertThat(home.trace("written", "disable")).hasSize(102).endsWith("filter:disable", "provider:disable");
    }

    @Test
    void aStalledDrainLetsThroughACallerWhoseLockItNeeds() throws Exception {
        home.add(provider("one", ""));
        start();
        var lock = new Object();
        var taken = new AtomicInteger();
        var inside = new CountDownLatch(1);
        Thread tester = Thread.currentThread();
        places.put("service", () -> {
            if (Thread.currentThread() != tester) {
                inside.countDown();
                synchronized (lock) {
                    taken.incrementAndGet();
                }
            }
        });
        Caller draining;
        Future<Outcome> reload;
        synchronized (lock) {
            draining = new Caller(this::callService);
            inside.await();
            reload = reloadUntilItDrains(provider("two", ""));
            assertThat(callService()).isEqualTo("one");
            assertThat(taken).hasValue(0);
        }
        assertThat(draining.get()).isEqualTo("one");
        assertThat(reload.get().problems()).isEmpty();
        assertThat(callService()).isEqualTo("two");
        assertThat(log).noneMatch(line -> line.contains("did not finish"));
    }

    @Test
    void aCallThatNeverEndsIsNamedAndTheReloadGoesOn() throws Exception {
        timeout(1);
        home.add(provider("one", ""));
        start();
        var stop = new Stop("service");
        var stuck = new Caller(this::callService);
        stop.await();
        var reload = reload(provider("two", ""));
        List<String> answers = new ArrayList<>();
        while (!reload.isDone()) {
            answers.add((String) callService());
        }
        assertThat(answers).isSubsetOf("one", "two").isSorted();
        assertThat(callService()).isEqualTo("two");
        assertThat(log)
                .filteredOn(line -> line.contains("did not finish a call"))
                .singleElement()
                .asString()
                .contains(stuck.thread.getName());
        stop.release();
    }

    @Test
    void anInterruptEndsTheWaitAndSkipsNoListener() throws Exception {
        home.add(provider("one", ""));
        start();
        var stop = new Stop("load two");
        var reload = reload(provider("two", ""));
        stop.await();
        Thread.currentThread().interrupt();
        assertThatThrownBy(this::callService).isInstanceOf(ServiceUnavailableException.class);
        assertThatThrownBy(() -> lamella.events().publish(new StringBuilder()))
                .hasMessage("The call was interrupted while it waited for the reload of provider.");
        assertThat(lamella.commands().execute("ping").problems())
                .extracting(Problem::mod)
                .containsExactly("provider");
        assertThat(Thread.interrupted()).isTrue();
        stop.release();
        assertThat(reload.get().problems()).isEmpty();
    }

    @Test
    void nobodyWaitsWhomTheReloadWaitsFor() {
        String everywhere = """
                trace(service() + ":callback");
                var own = new Thread(() -> trace(service() + ":thread")); own.start(); own.join();
                trace(CompletableFuture.supplyAsync(() -> service()).get() + ":common");
                var pool = Executors.newSingleThreadExecutor();
                java.util.function.Supplier<?> handle = mod.services().find(java.util.function.Supplier.class).get();
                trace(CompletableFuture.supplyAsync(handle, pool).get() + ":pool"); pool.shutdown();
                """;
        home.add(
                provider("one", ""),
                stoppable("user", "")
                        .needs("provider")
                        .onEnable(
                                "trace(CompletableFuture.supplyAsync(() -> service(), mod.scheduler().executor()).get() + \":task\");")
                        .onReady(
                                "var timed = new CompletableFuture<Object>();"
                                        + "mod.scheduler().after(Duration.ZERO, () -> timed.complete(service())); trace(timed.get() + \":timer\");")
                        .onDisable(everywhere));
        start();
        home.trace();
        home.add(provider("two", ""));
        run("reload provider");
        assertThat(home.trace("callback", "thread", "common", "pool", "task", "timer"))
                .containsExactly("one:callback", "one:thread", "one:common", "one:pool", "two:task", "two:timer");
    }

    @Test
    void aThreadOfTheHostWaitsThoughAModHasWokenIt() throws Exception {
        home.add(provider("one", "").onDisable("at(\"disable\");"));
        start();
        ClassLoader loader = lamella.mods().find("provider").orElseThrow().classLoader();
        var stop = new Stop("disable");
        var reload = reload(provider("two", ""));
        stop.await();

        var caller = new Caller(() -> {
                    Thread.currentThread().setContextClassLoader(loader);
                    return callService();
                })
                .held();
        stop.release();
        assertThat(caller.get()).isEqualTo("two");
        reload.get();
    }

    @Test
    void theCallThatAskedFailsIfTheReloadWaitsForIt() throws Exception {
        home.add(provider("one", ""));
        start();
        var stop = new Stop("load two");
        lamella.commands().register("update", "Asks for a reload", args -> {
            var reload = reload(provider("two", ""));
            stop.await();
            assertThatThrownBy(() -> lamella.services().all(Supplier.class))
                    .hasMessageContaining("may be waiting for this thread");
            stop.release();
            reload.get();
            return String.valueOf(callService());
        });
        assertThat(run("update")).isEqualTo("two");
    }

    @Test
    void aTimedTaskOfTheNewCodeRunsOnlyOnceThatIsThereToStay() throws Exception {
        home.add(provider("one", ""), stoppable("user", "").needs("provider").onEnable("at(\"user\");"));
        start();
        var stop = new Stop("user");
        var reload = reload(provider(
                "two",
                "mod.scheduler().after(Duration.ZERO, () -> trace(\"two:timer\"));"
                        + "mod.scheduler().executor().execute(() -> trace(\"two:task\"));"));
        stop.await();
        awaitTraced("two:task");
        assertThat(home.wholeTrace()).doesNotContain("two:timer");
        stop.release();
        reload.get();
        awaitTraced("two:timer");
    }

    @Test
    void aFrameworkGivesUpItsLockWhileAThreadWaits() throws Exception {
        home.add(provider("one", ""));
        start();
        List<String> steps = new CopyOnWriteArrayList<>();
        lamella.mods().whileWaiting(() -> {
            steps.add("released");
            return () -> steps.add("resumed");
        });
        var stop = new Stop("load two");
        var reload = reload(provider("two", ""));
        stop.await();
        var caller = new Caller(this::callService);
        eventually(() -> assertThat(steps).containsExactly("released"));
        stop.release();
        assertThat(caller.get()).isEqualTo("two");
        assertThat(steps).containsExactly("released", "resumed");
        reload.get();
    }

    @ParameterizedTest
    @CsvSource({"provider", "*"})
    void aReloadWaitsForACallThatTheHostHasEntered(String mod) throws Exception {
        home.add(provider("one", ""));
        start();
        Future<Outcome> reload;
        try (Registration call = lamella.mods().enter(mod)) {
            // Another thread asks, since a reload does not wait for the call that has asked for it.
            reload = CompletableFuture.supplyAsync(() -> List.of(reloadUntilItDrains(provider("two", ""))))
                    .get()
                    .get(0);
            assertThat(callService()).isEqualTo("one");
            var elsewhere = new Caller(Executors.callable(call::close));
            assertThatThrownBy(elsewhere::get).hasMessageContaining("on the thread that entered it");
        }
        assertThat(reload.get().problems()).isEmpty();
        run("disable provider");
        assertThatThrownBy(() -> lamella.mods().enter("provider")).hasMessage("The mod \"provider\" is not enabled.");
    }

    @Test
    void aTaskThatACallbackWaitsForFailsInsteadOfMissingAListener() {
        home.add(
                mod("writer")
                        .onEnable(
                                "mod.services().provide(Callable.class, () -> CompletableFuture.supplyAsync("
                                        + "() -> mod.events().publish(new StringBuilder(\"saved\")), mod.scheduler().executor()).get());"),
                provider("one", "")
                        .onDisable(
                                "try { mod.services().find(Callable.class).get().call(); } catch (ExecutionException e) { trace(e.getCause().getClass().getSimpleName() + \":last\"); }"));
        start();
        run("reload provider");
        assertThat(home.trace("last")).containsExactly("ServiceUnavailableException:last");
    }

    @Test
    void tasksThatFollowEachOtherAllRunButAnEndlessSeriesStopsNoReload() {
        home.add(provider("one", """
                Executor executor = mod.scheduler().executor();
                new Runnable() { public void run() { executor.execute(this); } }.run();
                mod.services().provide(Runnable.class, () -> CompletableFuture.runAsync(() -> at("first"), executor)
                        .thenRunAsync(() -> {}, executor).thenRunAsync(() -> trace("one:third"), executor));"""));
        start();
        var stop = new Stop("first");
        lamella.services().find(Runnable.class).orElseThrow().run();
        stop.await();
        var reload = reloadUntilItDrains(provider("two", ""));
        stop.release();
        assertThat(reload.join().problems()).isEmpty();
        assertThat(home.trace("third", "disable")).containsExactly("one:third", "provider:disable");
    }

    /** Begins a reload, and calls the service under a lock while the reload is stopped in the old code's onDisable. */
    private Caller callUnderLockDuringReload(Object lock) {
        var stop = new Stop("disable");
        var reload = reload(provider("two", ""));
        stop.await();
        var caller = new Caller(() -> {
                    synchronized (lock) {
                        return callService();
                    }
                })
                .held();
        stop.release();
        assertThat(reload.join().problems()).isEmpty();
        assertThat(log).noneMatch(line -> line.contains("did not finish"));
        return caller;
    }

    @Test
    void aWatcherAndAListenerThatNeedAWaitingCallersLockHearAfterwards() throws Exception {
        home.add(provider("one", "").onDisable("at(\"disable\");"));
        start();
        List<String> heard = Collections.synchronizedList(new ArrayList<>());
        lamella.services().watch(Supplier.class, added -> heard.add("added"), removed -> heard.add("removed"));
        lamella.events().on(ModEvent.class, event -> heard.add(event.step().name()));
        assertThat(callUnderLockDuringReload(heard).get()).isEqualTo("two");
        eventually(() -> assertThat(List.copyOf(heard))
                .containsExactlyInAnyOrder(
                        "added", "removed", "DISABLED", "UNLOADED", "LOADED", "added", "ENABLED", "READY"));
    }

    @Test
    void aCallerWhoseLockARestartingModNeedsFailsAtOnce() {
        home.add(provider("one", "").onDisable("at(\"disable\");"));
        start();
        List<String> steps = Collections.synchronizedList(new ArrayList<>());
        places.put("load two", () -> steps.add("loaded"));
        assertThatThrownBy(callUnderLockDuringReload(steps)::get)
                .hasMessageContaining("needs a lock that this thread has");
        assertThat(steps).containsExactly("loaded");
    }

    @Test
    void aCallbackThatWaitsForAHeldThreadIsToldSoAndTheRollBackSucceeds() {
        timeout(1);
        home.add(provider("one", "at(\"enable\");"));
        start();
        places.put("enable", () -> {
            var pool = new Thread(() -> lamella.events().publish(new StringBuilder()), "host-pool");
            pool.start();
            RuntimeThreads.join(pool, System.nanoTime() + TimeUnit.MINUTES.toNanos(1));
        });
        refused("reload provider", Code.TIMEOUT).mentioning("as \"host-pool\" did");
        assertThat(states()).isEqualTo("provider=enabled");
    }
}
