package dev.lamella.stress.threads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lamella.api.Mod;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Mods;
import dev.lamella.api.Outcome;
import dev.lamella.api.Problem.Code;
import dev.lamella.api.Registration;
import dev.lamella.api.Reply;
import dev.lamella.core.Lamella;
import dev.lamella.stress.Puppets;
import dev.lamella.testkit.TestFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Every way into the runtime at once, from many threads, until a fixed number of operations is done. */
class StormTest {
    private static final int OPERATIONS_PER_THREAD = Integer.getInteger("stress.operations", 40);
    private static final List<String> MODS = List.of("base", "middle", "leaf", "loner");
    private static final Set<Code> RACES_LOST = Set.of(Code.IN_USE, Code.NOT_FOUND, Code.DEPENDENCY_DISABLED);

    private final BusyMod.Tally tally = new BusyMod.Tally();
    private final AtomicBoolean operating = new AtomicBoolean(true);
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private Lamella lamella;

    @Test
    @Timeout(value = 20, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void nothingRunsInADisabledModAndNothingDeadlocks(@TempDir Path home) throws Exception {
        // The runtime's own time-out must not come to the rescue of a deadlock.
        TestFiles.write(home.resolve("lamella.json"), "{\"callbackTimeoutSeconds\": 3600}");
        Puppets.write(home, "base");
        Puppets.write(home, "middle", "base");
        Puppets.write(home, "leaf", "middle");
        Puppets.write(home, "loner");
        lamella = Puppets.start(home, mod -> new BusyMod(mod.name(), tally));

        List<Future<?>> load = Stream.<Consumer<Random>>of(
                        this::publish,
                        this::publish,
                        this::command,
                        this::command,
                        this::lookUp,
                        this::watch,
                        this::loadClass)
                .<Future<?>>map(this::untilTheOperationsEnd)
                .toList();
        var operations = new Semaphore(0);
        List<Future<?>> operators = List.of(
                counted(1, this::operate, operations),
                counted(2, this::operate, operations),
                counted(3, this::reloadFromInside, operations),
                counted(4, this::reloadFromInside, operations));
        try {
            awaitProgress(operators, operations);
        } finally {
            operating.set(false);
            threads.shutdown();
        }
        for (Future<?> thread : load) {
            thread.get();
        }
        lamella.close();

        assertThat(tally.violations).isEmpty();
        assertThat(tally.offersHeld).as("services that watches still hold").hasValue(0);
        assertThat(tally.waysUsed).contains("listener", "command", "repeating task", "delayed task", "executed task");
    }

    private static void awaitProgress(List<Future<?>> operators, Semaphore operations) throws Exception {
        for (int i = 0; i < operators.size() * OPERATIONS_PER_THREAD; i++) {
            if (!operations.tryAcquire(1, TimeUnit.MINUTES)) {
                Thread.getAllStackTraces()
                        .forEach((thread, stack) -> System.err.println(thread + " " + List.of(stack)));
                throw new AssertionError("Deadlock; the output has the threads");
            }
        }
        for (Future<?> operator : operators) {
            operator.get();
        }
    }

    private Future<?> counted(long seed, Consumer<Random> action, Semaphore done) {
        return threads.submit(() -> {
            var random = new Random(seed);
            int count = 0;
            try {
                for (; count < OPERATIONS_PER_THREAD; count++) {
                    action.accept(random);
                    done.release();
                }
            } finally {
                done.release(OPERATIONS_PER_THREAD - count);
            }
        });
    }

    private Future<?> untilTheOperationsEnd(Consumer<Random> action) {
        return threads.submit(() -> {
            var random = new Random(0);
            while (operating.get()) {
                action.accept(random);
                LockSupport.parkNanos(100_000);
            }
        });
    }

    private void operate(Random random) {
        Mods mods = lamella.mods();
        String name = any(random);
        CompletableFuture<Outcome> outcome = switch (random.nextInt(10)) {
            case 0 -> mods.unload(name, true);
            case 1 -> mods.disable(name, random.nextBoolean());
            case 2, 3 -> mods.load(name);
            case 4, 5 -> mods.enable(name, true);
            case 6 -> mods.reactivate(name, true);
            default -> mods.reload(name);
        };
        assertThat(outcome.join().problems()).allMatch(problem -> RACES_LOST.contains(problem.code()));
    }

    private void reloadFromInside(Random random) {
        switch (random.nextInt(3)) {
            case 0 -> lamella.events().publish(new BusyMod.ReloadYourself(any(random)));
            case 1 -> expectNoFailure(lamella.commands().execute(any(random) + "-reload"));
            default -> expectNoFailure(lamella.console(any(random) + "-reload"));
        }
        lamella.mods().load(any(random)).join();
    }

    private void publish(Random unused) {
        lamella.events().publish(new BusyMod.Ping());
    }

    private void command(Random random) {
        String line = any(random) + (random.nextBoolean() ? "" : "-lasting");
        expectNoFailure(
                random.nextBoolean()
                        ? lamella.console(line)
                        : lamella.commands().execute(line));
    }

    private void lookUp(Random random) {
        lamella.services().find(BusyMod.Offer.class);
        assertThat(lamella.services().all(BusyMod.Offer.class)).hasSizeLessThanOrEqualTo(2 * MODS.size());
        assertThat(lamella.mods().all()).extracting(Mod::name).doesNotHaveDuplicates();
        assertThat(lamella.mods().statuses()).extracting(ModStatus::name).containsExactlyInAnyOrderElementsOf(MODS);
        for (String line : List.of("list", "graph", "help", "show " + any(random))) {
            assertThat(lamella.console(line).problems()).as(line).isEmpty();
        }
    }

    private void watch(Random random) {
        try (Registration watch = BusyMod.watch(lamella.services(), tally)) {
            LockSupport.parkNanos(random.nextInt(1_000_000));
        }
    }

    /** A mod that is unloaded meanwhile may refuse, but nothing else may go wrong. */
    private void loadClass(Random random) {
        lamella.mods().find("middle").ifPresent(mod -> {
            try {
                String owner = random.nextBoolean() ? "base" : "middle";
                Class<?> type = Class.forName(Puppets.exportedBy(owner), true, mod.classLoader());
                assertThat(type.getModule().getName()).endsWith(owner);
            } catch (IllegalStateException | ClassNotFoundException e) {
                assertThat(mod.state()).as("after %s", e).isEqualTo(ModState.UNLOADED);
            }
        });
    }

    /** A command may be gone or closed, but it never fails. */
    private static void expectNoFailure(Reply reply) {
        assertThat(reply.problems())
                .noneMatch(problem -> Set.of(Code.CALLBACK_FAILED, Code.TIMEOUT).contains(problem.code()));
    }

    private static String any(Random random) {
        return MODS.get(random.nextInt(MODS.size()));
    }
}
