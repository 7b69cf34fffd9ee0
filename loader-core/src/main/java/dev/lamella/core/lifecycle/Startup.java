package dev.lamella.core.lifecycle;

import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.StartupComplete;
import dev.lamella.core.loading.layer.JarChecks;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.Linker;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.link.StartPreview;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Rejection;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/** The first operation. Unlike the others it undoes nothing: a failure stays with its mod and those that need it. */
final class Startup implements Runnable {
    private final Kernel kernel;
    private final ModRegistry registry;
    private final ModTransitions transitions;
    private final Callbacks callbacks;
    private final ModScan scan;
    private final Linker linker;
    private final Set<String> failed = new HashSet<>();
    private List<LinkedMod> order = List.of();

    Startup(Kernel kernel) {
        this.kernel = kernel;
        this.registry = kernel.registry();
        this.transitions = kernel.transitions();
        this.callbacks = kernel.callbacks();
        this.scan = new ModScan(kernel.site(), registry.linked());
        this.linker = new Linker(kernel.site(), scan, registry.linked());
    }

    @Override
    public void run() {
        try {
            try (scan) {
                scan.readAll();
                start();
            } catch (Rejection e) {
                Log.CORE.warn("{}", e.first().message());
                registry.note(new ModStatus(e.first().mod(), Optional.empty(), ModState.FAILED, Optional.of(e.first())));
            }
            if (!kernel.isClosing()) {
                transitions.announce(new StartupComplete());
            }
        } finally {
            transitions.settle();
        }
    }

    private void start() {
        registry.refresh(StartPreview.statuses(scan, List.of()));
        Linker.Result result = linker.linkAll();
        logAll(kernel.site().home().settings().warnings());
        for (LinkedMod mod : result.order()) {
            logWarningsOf(mod);
        }
        logAll(result.warnings());
        follow(result);
        load(true);
        enable(true);
        load(false);
        enable(false);
        transitions.ready();
    }

    static void logWarningsOf(LinkedMod mod) {
        logAll(mod.candidate().warnings());
        Optional<String> forgotten = JarChecks.forgottenEntry(mod.snapshot());
        logAll(forgotten.isPresent() ? List.of(forgotten.get()) : List.of());
    }

    static void logAll(List<String> warnings) {
        for (String warning : warnings) {
            Log.CORE.warn("{}", warning);
        }
    }

    /** Takes a plan on. Its rejections stand in later plans too, so that conflicts are judged once. */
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
            linker.exclude(problem);
        }
    }

    private void load(boolean preload) {
        Queue<Callback> queue = new ArrayDeque<>();
        refill(queue, preload);
        for (Problem problem = callbacks.runAll(queue); problem != null; problem = callbacks.runAll(queue)) {
            fail(problem);
            String lost = problem.mod();
            if (order.stream().anyMatch(later -> later.binding().all().contains(lost))) {
                follow(linker.linkAll());
                refill(queue, preload);
            }
        }
    }

    /** An abandoned thread keeps the queue for good, so there is only one, and it ends empty. */
    private void refill(Queue<Callback> queue, boolean preload) {
        queue.clear();
        for (LinkedMod mod : order) {
            if (mod.manifest().isPreload() == preload) {
                queue.add(transitions.loading(transitions.create(mod, registry.nextRank())));
            }
        }
    }

    private void enable(boolean preload) {
        Queue<Callback> queue = new ArrayDeque<>();
        for (LoadedMod mod : registry.inOrder()) {
            if (mod.linked.manifest().isPreload() == preload) {
                queue.add(transitions.enabling(mod));
            }
        }
        for (Problem problem = callbacks.runAll(queue); problem != null; problem = callbacks.runAll(queue)) {
            Log.CORE.warn("{}", problem.message());
        }
    }
}
