package dev.lamella.stress.threads;

import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lamella.api.Mods;
import dev.lamella.api.Outcome;
import dev.lamella.api.Problem;
import dev.lamella.api.Registration;
import dev.lamella.core.Lamella;
import dev.lamella.stress.Puppets;
import dev.lamella.stress.threads.CountingMod.Failure;
import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every kind of caller at once, none of which may notice the reloads, installs and roll-backs that go on meanwhile. */
@Timeout(value = 20, unit = MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReloadStormTest {
    private static final int OPERATIONS = Integer.getInteger("stress.operations", 40);
    private static final long SEED = Long.getLong("stress.seed", 1);
    private static final List<String> MODS = List.of("base", "middle", "loner");

    private record Caller(Future<?> thread, AtomicLong calls) {}

    private final CountingMod.Ledger ledger = new CountingMod.Ledger();
    private final Map<String, Counter> handles = new HashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Caller> callers = new ArrayList<>();
    private final Object lock = new Object();
    private volatile boolean operating = true;
    private Path packages;
    private Lamella lamella;

    enum Kind {
        STOPPING_FIRST,
        TAKING_OVER,
        OVERLAPPING
    }

    @TempDir
    Path work;

    private void start(Kind kind) {
        boolean overlap = kind != Kind.STOPPING_FIRST;
        ledger.keepsState = kind != Kind.OVERLAPPING;
        Path home = work.resolve("home");
        packages = work.resolve("packages");
        // The runtime's own time-out must not come to the rescue of a deadlock.
        TestFiles.write(home.resolve("lamella.json"), "{\"callbackTimeoutSeconds\": 3600}");
        for (Path folder : List.of(home, packages)) {
            Puppets.write(folder, "base", overlap);
            Puppets.write(folder, "middle", overlap, "base");
            Puppets.write(folder, "loner", overlap);
        }
        lamella = Puppets.start(home, mod -> new CountingMod(mod.name(), ledger));
        lamella.services().all(Counter.class).forEach(handle -> handles.put(handle.mod(), handle));
        ledger.started = true;
    }

    @AfterEach
    void stopCalling() {
        operating = false;
        ledger.ticking = false;
        threads.shutdownNow();
    }

    @ParameterizedTest
    @EnumSource
    void noCallFailsOrIsSkippedAndTheKeptCountEndsExact(Kind kind) throws Exception {
        start(kind);
        keepCalling(random -> call(any(random), () -> {}));
        keepCalling(random -> call("middle", () -> call("base", () -> {})));
        keepCalling(this::lookUp);
        keepCalling(this::command);
        keepCalling(random -> publish());
        keepCalling(this::publishToFilter);
        keepCalling(this::enter);
        keepCalling(this::planJob);
        keepCalling(this::awaitFuture);

        operate(3 * OPERATIONS);

        assertThatNobodyNoticed();
    }

    @ParameterizedTest
    @EnumSource
    void aHeldCallerMayHaveALockThatAnotherCallNeeds(Kind kind) throws Exception {
        start(kind);
        keepCalling(random -> underLock(() -> call(any(random), () -> {})));
        keepCalling(random -> underLock(this::publish));
        keepCalling(random -> call(any(random), () -> underLock(() -> {})));

        operate(OPERATIONS / 2);

        assertThatNobodyNoticed();
    }

    private void keepCalling(Consumer<Random> action) {
        var random = new Random(SEED + 1 + callers.size());
        var calls = new AtomicLong();
        Future<?> thread = threads.submit(() -> {
            while (operating) {
                action.accept(random);
                calls.incrementAndGet();
                LockSupport.parkNanos(random.nextInt(400_000));
            }
        });
        callers.add(new Caller(thread, calls));
    }

    private void operate(int count) throws Exception {
        var random = new Random(SEED);
        Mods mods = lamella.mods();
        for (int i = 0; i < count; i++) {
            awaitACallOfEach();
            String mod = any(random);
            ledger.failsLate = random.nextInt(10) == 0;
            switch (random.nextInt(10)) {
                case 0 -> {
                    Path folder = packages.resolve("mods").resolve(mod);
                    TestFiles.write(folder.resolve("build.txt"), "build " + i);
                    assertThat(problemsOf(mods.install(List.of(folder)))).isEmpty();
                    assertThat(problemsOf(mods.rollback(List.of(mod)))).isEmpty();
                }
                case 1, 2, 3 -> {
                    String failing = mod.equals("base") && random.nextBoolean() ? "middle" : mod;
                    ledger.nextFailure.set(new Failure(failing, random.nextBoolean()));
                    assertThat(problemsOf(mods.reload(mod)))
                            .extracting(Problem::code)
                            .containsExactly(Problem.Code.CALLBACK_FAILED);
                }
                default -> assertThat(problemsOf(mods.reload(mod))).isEmpty();
            }
        }
    }

    /** So no operation finds a caller that has not begun, and a caller's failure ends the test at once. */
    private void awaitACallOfEach() throws Exception {
        long ticks = ledger.ticks.get();
        List<Long> before = callers.stream().map(caller -> caller.calls().get()).toList();
        for (int i = 0; i < callers.size(); i++) {
            Caller caller = callers.get(i);
            long calls = before.get(i);
            await().pollInSameThread()
                    .pollInterval(Duration.ofMillis(1))
                    .atMost(1, MINUTES)
                    .until(() ->
                            caller.thread().isDone() || (caller.calls().get() > calls && ledger.ticks.get() > ticks));
            if (caller.thread().isDone()) {
                caller.thread().get();
            }
        }
    }

    private static List<Problem> problemsOf(CompletableFuture<Outcome> operation) throws Exception {
        return operation.get(1, MINUTES).problems();
    }

    private void assertThatNobodyNoticed() throws Exception {
        operating = false;
        ledger.ticking = false;
        for (Caller caller : callers) {
            caller.thread().get(1, MINUTES);
        }
        assertThat(ledger.violations).isEmpty();
        // The last tasks may still be queued.
        await().untilAsserted(() -> handles.forEach((mod, handle) -> assertThat(handle.total())
                .as("the calls that %s has counted", mod)
                .isEqualTo(ledger.askedOf(mod).get())));
        ledger.started = false;
        lamella.close();
        assertThat(ledger.violations).isEmpty();
    }

    private void call(String mod, Runnable inside) {
        ledger.askedOf(mod).incrementAndGet();
        handles.get(mod).count(inside);
    }

    private void lookUp(Random unused) {
        assertThat(lamella.services().all(Counter.class)).containsExactlyInAnyOrderElementsOf(handles.values());
        assertThat(lamella.services().find(Counter.class)).containsSame(handles.get("base"));
    }

    private void command(Random random) {
        String mod = any(random);
        ledger.askedOf(mod).addAndGet(2);
        var reply =
                random.nextBoolean() ? lamella.console(mod) : lamella.commands().execute(mod);
        assertThat(reply.output()).as("%s", reply).isEqualTo("counted");
    }

    private void planJob(Random random) {
        String mod = any(random);
        ledger.askedOf(mod).incrementAndGet();
        assertThat(lamella.commands()
                        .execute(mod + (random.nextBoolean() ? "-job" : "-job pool"))
                        .output())
                .isEqualTo("planned");
    }

    private void awaitFuture(Random random) {
        List<CountingMod.Later> services = lamella.services().all(CountingMod.Later.class);
        String mod = services.get(random.nextInt(MODS.size())).count().join();
        ledger.askedOf(mod).incrementAndGet();
    }

    private void publish() {
        MODS.forEach(mod -> ledger.askedOf(mod).incrementAndGet());
        assertThat(lamella.events()
                        .publish(new CountingMod.RollCall(new ArrayList<>()))
                        .present())
                .as("who heard an event")
                .containsExactlyInAnyOrderElementsOf(MODS);
    }

    private void publishToFilter(Random random) {
        String mod = any(random);
        ledger.askedOf(mod).incrementAndGet();
        assertThat(lamella.events().publish(new CountingMod.Forbidden(mod)).isCancelled())
                .as("cancelled by %s", mod)
                .isTrue();
    }

    private void enter(Random random) {
        String mod = any(random);
        ledger.askedOf(mod).incrementAndGet();
        try (Registration call = lamella.mods().enter(random.nextBoolean() ? mod : Mods.EVERY_MOD)) {
            ledger.running
                    .get(lamella.mods().find(mod).orElseThrow().classLoader())
                    .count(() -> {});
        }
    }

    private void underLock(Runnable action) {
        synchronized (lock) {
            action.run();
        }
    }

    private static String any(Random random) {
        return MODS.get(random.nextInt(MODS.size()));
    }
}
