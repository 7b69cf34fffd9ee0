package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.StartupComplete;
import dev.lamella.core.lifecycle.callback.CallbackExecutor;
import dev.lamella.core.lifecycle.callback.InternalErrors;
import dev.lamella.core.lifecycle.callback.ParallelCallbacks;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.lifecycle.state.ModTransitions;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.Linker;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.link.ModScanner;
import dev.lamella.core.loading.link.ParallelReader;
import dev.lamella.core.support.home.DataVersions;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.ModsLock;
import dev.lamella.core.support.home.UnprovenInstalls;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.thread.RuntimeThreads;
import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The first operation. Unlike the others it undoes nothing: a failure affects only the failed mod and the mods that
 * need it.
 */
public final class Startup implements Runnable {
    private final Home home;
    private final Operations operations;
    private final OperationQueue queue;
    private final ModRegistry registry;
    private final ModTransitions transitions;
    private final CallbackExecutor callbacks;
    private final Linker linker;
    private final RuntimeThreads threads;
    private final ModScan scan;

    private final Linker.Session linking;
    private final Set<String> failed = new HashSet<>();
    private List<LinkedMod> order = List.of();
    private ModsLock.@Nullable Held reading;

    public Startup(
            Home home,
            Operations operations,
            OperationQueue queue,
            ModRegistry registry,
            ModTransitions transitions,
            CallbackExecutor callbacks,
            ModScanner scanner,
            Linker linker,
            RuntimeThreads threads) {
        this.home = home;
        this.operations = operations;
        this.queue = queue;
        this.registry = registry;
        this.transitions = transitions;
        this.callbacks = callbacks;
        this.linker = linker;
        this.threads = threads;
        this.scan = scanner.begin(registry.linked());

        this.linking = linker.begin(scan, registry.linked());
    }

    /** Starts the mods on the operation thread, and returns when they run. It closes the lock once it has read them. */
    public void runAndWait(ModsLock.Held lock) {
        try (lock) {
            reading = lock;
            RuntimeThreads.await(queue.start(this));
        }
    }

    @Override
    public void run() {
        try {
            try (scan) {
                ParallelReader.readAll(scan, linker, threads);
                start();
            } catch (Rejection e) {
                Objects.requireNonNull(reading).close();
                Log.CORE.warn("{}", e.first().message());
                registry.note(
                        new ModStatus(e.first().mod(), Optional.empty(), ModState.FAILED, Optional.of(e.first())));
            }
            if (!queue.isClosing() && !home.settings().probation().isZero() && Files.exists(home.probationFile())) {
                InternalErrors.runOrLog("a probation", () -> operations.resumeProbations(UnprovenInstalls.read(home)));
            }
            if (!queue.isClosing()) {
                transitions.announce(new StartupComplete());
            }
        } finally {
            transitions.endOperation();
        }
    }

    private void start() {
        registry.refresh(scan.statuses());
        Linker.Result result = linking.linkAll();
        Objects.requireNonNull(reading).close();
        for (String warning : scan.misplacedMods()) {
            Log.CORE.warn("{}", warning);
        }
        result.logWarnings(Set.of());
        follow(result);
        if (Files.exists(home.dataVersionsFile())) {
            refuseOlderCode();
        }
        var ahead = new LoadAhead(home, threads);
        load(true);
        enable(true, ahead);
        load(false);
        enable(false, ahead);
        noteDataVersions();
        Queue<LoadedMod> enabled = new ArrayDeque<>(ModRegistry.inOrder(transitions.awaitingReady()));
        transitions.awaitingReady().clear();
        takeStep(enabled, transitions::beginReady);
        ahead.end(registry.inOrder());
    }

    /** Somebody may have copied an older version in by hand. */
    private void refuseOlderCode() {
        DataVersions versions = DataVersions.readOrWarn(home);
        int before = failed.size();
        for (LinkedMod mod : order) {
            try {
                versions.requireReadable(mod.manifest(), mod.candidate().modDir(), 0);
            } catch (Rejection e) {
                fail(e.first());
            }
        }
        if (failed.size() > before) {
            follow(linking.linkAll());
        }
    }

    private void noteDataVersions() {
        List<Manifest> versioned = new ArrayList<>();
        for (LoadedMod mod : transitions.awaitingReady()) {
            if (mod.linked().manifest().dataVersion() > 0) {
                versioned.add(mod.linked().manifest());
            }
        }
        if (!versioned.isEmpty()) {
            DataVersions.note(home, versioned);
        }
    }

    /** Adopts a plan. Its rejections also apply to later plans, so that each conflict is decided only once. */
    private void follow(Linker.Result result) {
        order = result.order();
        Set<String> failedBefore = Set.copyOf(failed);
        for (Problem problem : result.problems()) {
            if (!failedBefore.contains(problem.mod())) {
                fail(problem);
            }
        }
    }

    private void fail(Problem problem) {
        Log.CORE.warn("{}", problem.message());
        if (failed.add(problem.mod())) {
            registry.fail(problem);
            linking.exclude(problem);
        }
    }

    private void load(boolean preload) {
        Queue<LoadedMod> mods = new ArrayDeque<>();
        refill(mods, preload);
        while (!mods.isEmpty() && !queue.isClosing()) {
            List<Problem> problems = takeStep(mods, transitions::beginFirstLoad);
            problems.forEach(this::fail);
            List<String> lost = problems.stream().map(Problem::mod).toList();
            if (!lost.isEmpty()
                    && order.stream()
                            .anyMatch(later ->
                                    !Collections.disjoint(later.binding().all(), lost))) {
                follow(linking.linkAll());
                refill(mods, preload);
            }
        }
    }

    /**
     * Refills the queue. An abandoned thread keeps its reference to the queue for ever, so a single queue is reused,
     * and it is empty at the end.
     */
    private void refill(Queue<LoadedMod> mods, boolean preload) {
        mods.clear();
        for (LinkedMod mod : order) {
            if (mod.manifest().isPreload() == preload) {
                mods.add(transitions.create(mod, registry.nextRank()));
            }
        }
    }

    private void enable(boolean preload, LoadAhead ahead) {
        Queue<LoadedMod> mods = new ArrayDeque<>();
        for (LoadedMod mod : registry.inOrder()) {
            if (mod.linked().manifest().isPreload() == preload && transitions.enablesAtLoad(mod.linked())) {
                mods.add(mod);
            }
        }
        ahead.begin(mods);
        while (!mods.isEmpty() && !queue.isClosing()) {
            takeStep(mods, transitions::beginEnable).forEach(problem -> Log.CORE.warn("{}", problem.message()));
        }
    }

    /**
     * Runs a step for each mod, and removes the mod from the queue. If mods fail, this method returns early with their
     * problems.
     */
    private List<Problem> takeStep(Queue<LoadedMod> mods, ParallelStart.Step step) {
        for (LoadedMod mod : mods) {
            if (mod.linked().manifest().overlap() && mods.size() > 1) {
                try (ParallelCallbacks parallel = callbacks.inParallel()) {
                    return new ParallelStart(parallel, mods, step).run(queue::isClosing);
                }
            }
        }
        // An abandoned thread keeps the lambda, which therefore must not refer to this object and its plan.
        ModTransitions steps = transitions;
        Problem problem = callbacks.runBatch(mods, mod -> steps.take(step.begin(mod)), queue::isClosing);
        return problem == null ? List.of() : List.of(problem);
    }
}
