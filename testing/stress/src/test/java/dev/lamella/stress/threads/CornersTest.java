package dev.lamella.stress.threads;

import static dev.lamella.testkit.TestMod.mod;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Mod;
import dev.lamella.api.ModState;
import dev.lamella.api.Outcome;
import dev.lamella.api.Registration;
import dev.lamella.core.Lamella;
import dev.lamella.testkit.TestHome;
import dev.lamella.testkit.TestMod;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Orders of events that random runs hardly ever reach. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CornersTest {
    @TempDir
    Path work;

    private TestHome home;
    private Lamella lamella;

    @BeforeEach
    void makeHome() {
        home = new TestHome(work);
    }

    private void start(int timeoutSeconds, TestMod... mods) {
        home.write("lamella.json", "{\"callbackTimeoutSeconds\": " + timeoutSeconds + "}");
        lamella = Lamella.at(home.add(mods).dir()).start();
    }

    @AfterEach
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void stop() {
        lamella.close();
    }

    @Test
    void aCommandMayWaitForAChainOfOperationsThatStopsItsOwnMod() {
        start(
                3600,
                mod("other"),
                mod("admin")
                        .command(
                                "both",
                                "mod.mods().reload(\"other\").thenCompose(first -> mod.mods().reload(\"admin\")).join().ok()"));
        assertThat(lamella.commands().execute("both").output()).isEqualTo("true");
    }

    @Test
    void anEntryWhoseConstructorWasAbandonedIsNeverLoaded() {
        start(1, mod("slow").members("""
                public Entry() {
                    Thread abandoned = Thread.currentThread();
                    try { new CountDownLatch(1).await(); } catch (InterruptedException timeOut) { }
                    new Thread(() -> { try { abandoned.join(); } catch (InterruptedException e) { } trace("ended"); }).start();
                }"""));
        await().until(() -> home.wholeTrace().contains("ended"));
        assertThat(home.wholeTrace()).containsExactly("ended");
    }

    @Test
    void declaredServicesThatLookEachOtherUpDoNotDeadlock() throws Exception {
        String service = """
                public class %s implements %s {
                    public %1$s() throws Exception {
                        Entry.BOTH.countDown();
                        Entry.BOTH.await();
                        ModContext.current().services().find(%s.class);
                    }
                    public void %s() {}
                }""";
        start(
                3600,
                mod("pair")
                        .members("static final CountDownLatch BOTH = new CountDownLatch(2);")
                        .type("One", service.formatted("One", "Runnable", "AutoCloseable", "run"))
                        .type("Two", service.formatted("Two", "AutoCloseable", "Runnable", "close"))
                        .module("provides java.lang.Runnable with m.pair.One;")
                        .module("provides java.lang.AutoCloseable with m.pair.Two;"));
        var other = CompletableFuture.supplyAsync(() -> lamella.services().find(Runnable.class));
        assertThat(lamella.services().find(AutoCloseable.class)).isPresent();
        assertThat(other.get()).isPresent();
    }

    @Test
    void aRollBackTakesBackWhatAFrameworkAddedToAModThatStaysEnabled() {
        start(
                3600,
                mod("framework").onLoad("mod.extend(user -> user.services().provide(String.class, user.name()));"),
                mod("casual").wants("framework"),
                mod("broken").needs("framework").onEnable("throw new ModRefusal(\"no\");"));
        lamella.mods().disable("framework", true).join();
        lamella.mods().enable("casual").join();

        assertThat(lamella.mods().enable("broken", true).join().ok()).isFalse();
        List<String> afterRollBack = lamella.services().all(String.class);
        lamella.mods().enable("framework").join();

        assertThat(List.of(afterRollBack, lamella.services().all(String.class)))
                .isEqualTo(List.of(List.of(), List.of("casual")));
    }

    @Test
    void aRepeatingTaskThatReactivatesItsModDoesNotOverlapItself() {
        start(
                3600,
                mod("ticker")
                        .members("final AtomicInteger runs = new AtomicInteger();")
                        .onLoad("""
                var second = new CompletableFuture<Boolean>();
                mod.scheduler().every(Duration.ofMillis(1), () -> {
                    switch (runs.incrementAndGet()) {
                        case 1 -> {
                            mod.mods().reactivate("ticker").join();
                            trace("overlapped " + second.completeOnTimeout(false, 300, TimeUnit.MILLISECONDS).join());
                        }
                        case 2 -> second.complete(true);
                        default -> {}
                    }
                });"""));
        await().until(() -> home.wholeTrace().stream().anyMatch(line -> line.startsWith("overlapped")));
        assertThat(home.wholeTrace()).contains("overlapped false");
    }

    @Test
    void aListenerThatHangsOnAnEventOfTheRuntimeStopsNoOther() {
        start(
                1,
                mod("a").onEnable(
                                "mod.events().on(StartupComplete.class, event -> new Semaphore(0).acquireUninterruptibly());"),
                mod("b").onEnable("mod.events().on(StartupComplete.class, event -> trace(\"heard\"));"));
        assertThat(home.wholeTrace()).contains("heard");
    }

    @Test
    void whatAFailedOnReadyCameToOwnIsClosedAtOnce() {
        start(3600, mod("a").onReady("mod.own(() -> trace(\"closed\")); throw new ModRefusal(\"no\");"));
        assertThat(home.wholeTrace()).contains("closed");
    }

    @Test
    void aDisableWaitsForATaskThatOnlyAskedForALaterOperation() throws Exception {
        start(3600, mod("other"), mod("a").onEnable("""
                mod.scheduler().after(Duration.ZERO, () -> {
                    trace("begun");
                    while (mod.state() == ModState.ENABLED) { Thread.yield(); }
                    mod.mods().reload("other");
                    java.util.concurrent.locks.LockSupport.parkNanos(400_000_000);
                    trace("ended");
                });"""));
        await().until(() -> home.wholeTrace().contains("begun"));
        lamella.mods().disable("a").get();
        await().until(() -> home.wholeTrace().contains("ended"));
        assertThat(home.wholeTrace()).containsSubsequence("ended", "a:disable");
    }

    @Test
    void aWatchMayWaitForAnOperationOnAProvider() {
        start(3600, mod("a").onEnable("mod.services().provide(String.class, \"a\");"));
        var once = new AtomicBoolean();
        lamella.services()
                .watch(
                        String.class,
                        added -> {
                            if (!once.getAndSet(true)) {
                                lamella.mods().disable("a").join();
                            }
                        },
                        removed -> {});
        assertThat(lamella.services().all(String.class)).isEmpty();
    }

    @Test
    void aDisableWaitsForAWatchThatIsClosing() throws Exception {
        start(
                3600,
                mod("a").onEnable("mod.services().provide(String.class, \"a\");"),
                mod("b").onEnable("mod.services().provide(String.class, \"b\");"));
        var disabling = new CompletableFuture<CompletableFuture<Outcome>>();
        var disabledBeforeHeard = new CompletableFuture<Boolean>();
        Registration watch = lamella.services().watch(String.class, added -> {}, removed -> {
            if (removed.equals("a")) {
                disabling.complete(CompletableFuture.supplyAsync(
                                () -> List.of(lamella.mods().disable("b")))
                        .join()
                        .get(0));
                await().until(() -> home.wholeTrace().contains("b:disable") || isWaitingForAWatch());
            } else {
                disabledBeforeHeard.complete(home.wholeTrace().contains("b:disable"));
            }
        });

        watch.close();

        assertThat(disabling.get().get().ok()).isTrue();
        assertThat(disabledBeforeHeard).isCompletedWithValue(false);
    }

    private static boolean isWaitingForAWatch() {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(thread -> thread.getKey().getName().startsWith("lamella-callbacks"))
                .flatMap(thread -> Stream.of(thread.getValue()))
                .anyMatch(frame -> frame.getClassName().endsWith("ServiceWatch"));
    }

    /** The window is a few instructions wide, so more threads than cores look, to be preempted in it. */
    @Test
    void aLookUpThatRacesADisableDoesNotUseUpADeclaredService() {
        start(
                3600,
                mod("a").type("Job", "public class Job implements Runnable { public void run() {} }")
                        .module("provides java.lang.Runnable with m.a.Job;"));
        var racing = new AtomicBoolean(true);
        for (int i = 0; i < 6; i++) {
            new Thread(() -> {
                        while (racing.get()) {
                            lamella.services().find(Runnable.class);
                        }
                    })
                    .start();
        }
        try {
            for (int round = 0; round < 150; round++) {
                lamella.mods().reactivate("a").join();
                assertThat(lamella.services().find(Runnable.class))
                        .as("in round %d", round)
                        .isPresent();
            }
        } finally {
            racing.set(false);
        }
    }

    @Test
    void aDisableWaitsUntilAWatchThatIsBusyOnAnotherThreadHasLetGo() {
        start(3600, mod("a").onEnable("mod.services().provide(String.class, \"a\");"));
        Mod provider = lamella.mods().find("a").orElseThrow();
        List<String> beforeRemoved = new ArrayList<>();
        lamella.services()
                .watch(
                        String.class,
                        added -> {
                            new Thread(() -> lamella.mods().disable("a").join()).start();
                            await().until(() -> provider.state() == ModState.DISABLED);
                            // Gives a disable that does not wait the time to show it.
                            LockSupport.parkNanos(300_000_000);
                        },
                        removed -> beforeRemoved.addAll(home.wholeTrace()));
        assertThat(beforeRemoved).contains("a:enable").doesNotContain("a:disable");
    }

    @ParameterizedTest
    @ValueSource(strings = {"config a most 2", "world other"})
    void aListenerThatHangsDoesNotTakeTheConsoleWithIt(String line) {
        start(1, mod("a").members("record Settings(@Live int most) {}").onEnable("""
                Runnable hang = () -> { trace("hanging"); new Semaphore(0).acquireUninterruptibly(); };
                mod.config(new Settings(1)).onChange(settings -> hang.run());
                mod.events().on(WorldChanged.class, event -> hang.run());"""));
        lamella.console(line);
        assertThat(home.wholeTrace()).contains("hanging");
        assertThat(lamella.console("list").output()).containsPattern("(?m)^a .* enabled");
    }
}
