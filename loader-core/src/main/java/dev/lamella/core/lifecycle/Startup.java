package dev.lamella.core.lifecycle;

import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.StartupComplete;
import dev.lamella.core.discovery.Rejection;
import dev.lamella.core.layer.JarChecks;
import dev.lamella.core.link.Linked;
import dev.lamella.core.link.Linker;
import dev.lamella.core.link.Preview;
import dev.lamella.core.link.Survey;
import dev.lamella.core.text.Log;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;

/** The first operation. Unlike the others it undoes nothing: a failure stays with its mod and those that need it. */
final class Startup implements Runnable {
    private final Kernel kernel;
    private final Roster roster;
    private final Steps steps;
    private final Callbacks callbacks;
    private final Survey survey;
    private final Linker linker;
    private final Set<String> failed = new HashSet<>();
    private List<Linked> order = List.of();

    Startup(Kernel kernel) {
        this.kernel = kernel;
        this.roster = kernel.roster();
        this.steps = kernel.steps();
        this.callbacks = kernel.callbacks();
        this.survey = new Survey(kernel.site(), roster.linked());
        this.linker = new Linker(kernel.site(), survey, roster.linked());
    }

    @Override
    public void run() {
        try {
            try (survey) {
                survey.readAll();
                start();
            } catch (Rejection e) {
                Log.CORE.warn("{}", e.first().message());
                roster.note(new ModStatus(e.first().mod(), Optional.empty(), ModState.FAILED, Optional.of(e.first())));
            }
            if (!kernel.isClosing()) {
                steps.announce(new StartupComplete());
            }
        } finally {
            steps.settle();
        }
    }

    private void start() {
        roster.refresh(Preview.statuses(survey, List.of()));
        Linker.Result result = linker.linkAll();
        logAll(kernel.site().home().settings().warnings());
        for (Linked mod : result.order()) {
            logWarningsOf(mod);
        }
        logAll(result.warnings());
        follow(result);
        load(true);
        enable(true);
        load(false);
        enable(false);
        steps.ready();
    }

    static void logWarningsOf(Linked mod) {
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
            roster.fail(problem);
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
        for (Linked mod : order) {
            if (mod.manifest().isPreload() == preload) {
                queue.add(steps.loading(steps.create(mod, roster.nextRank())));
            }
        }
    }

    private void enable(boolean preload) {
        Queue<Callback> queue = new ArrayDeque<>();
        for (LoadedMod mod : roster.inOrder()) {
            if (mod.linked.manifest().isPreload() == preload) {
                queue.add(steps.enabling(mod));
            }
        }
        for (Problem problem = callbacks.runAll(queue); problem != null; problem = callbacks.runAll(queue)) {
            Log.CORE.warn("{}", problem.message());
        }
    }
}
