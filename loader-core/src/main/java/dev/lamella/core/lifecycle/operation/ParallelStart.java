package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.LoadingPhase;
import dev.lamella.api.Manifest;
import dev.lamella.api.Problem;
import dev.lamella.core.lifecycle.callback.ParallelCallbacks;
import dev.lamella.core.lifecycle.callback.Transition;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.support.text.Rejection;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.function.BooleanSupplier;

/**
 * Runs one step of the start-up for many mods, some of which have {@code overlap}. A mod with {@code overlap} waits
 * only for the mods that must come before it. Any other mod waits for all the mods that precede it in the load order.
 */
final class ParallelStart {
    /** Begins the step of one mod. */
    interface Step {
        Transition begin(LoadedMod mod) throws Rejection;
    }

    private final ParallelCallbacks callbacks;
    private final Queue<LoadedMod> unfinished;
    private final Step step;
    private final Map<Transition, LoadedMod> running = new HashMap<>();
    private final List<Problem> problems = new ArrayList<>();

    /** {@code mods} are in load order. Each is taken out once its step has ended. */
    ParallelStart(ParallelCallbacks callbacks, Queue<LoadedMod> mods, Step step) {
        this.callbacks = callbacks;
        this.unfinished = mods;
        this.step = step;
    }

    /**
     * Runs the step, and returns when all the steps that it has begun have ended. Mods that would have to wait for a
     * failed mod stay in the queue. Once {@code stop} is true, all the remaining mods stay in the queue.
     */
    List<Problem> run(BooleanSupplier stop) {
        List<LoadedMod> all = List.copyOf(unfinished);
        all.forEach(mod -> mod.scope().setTurn(mod.scope().nextTurn()));
        while (true) {
            if (!stop.getAsBoolean()) {
                beginThoseThatMay();
            }
            if (callbacks.isIdle()) {
                all.forEach(mod -> mod.scope().setTurn(0));
                return problems;
            }
            ParallelCallbacks.Ended ended = callbacks.awaitAny();
            unfinished.remove(Objects.requireNonNull(running.remove(ended.transition())));
            try {
                ended.transition().finish(ended.failure());
            } catch (Rejection e) {
                problems.add(e.first());
            }
        }
    }

    private void beginThoseThatMay() {
        Set<String> earlier = new HashSet<>();
        problems.forEach(problem -> earlier.add(problem.mod()));
        Set<String> heldBack = new HashSet<>();
        LoadingPhase earliest = LoadingPhase.POST_DEFAULT;
        for (Iterator<LoadedMod> mods = unfinished.iterator(); mods.hasNext() && callbacks.hasRoom(); ) {
            LoadedMod mod = mods.next();
            Manifest manifest = mod.linked().manifest();
            boolean may = earlier.isEmpty()
                    || (manifest.overlap()
                            && manifest.loadingPhase().compareTo(earliest) <= 0
                            && !heldBack.contains(mod.name())
                            && Collections.disjoint(
                                    earlier, mod.linked().binding().all()));
            if (may && !running.containsValue(mod)) {
                try {
                    Transition transition = step.begin(mod);
                    running.put(transition, mod);
                    callbacks.start(transition);
                } catch (Rejection e) {
                    problems.add(e.first());
                    mods.remove();
                }
            }
            earlier.add(mod.name());
            manifest.loadBefore().forEach(later -> heldBack.add(later.name()));
            earliest = manifest.loadingPhase().compareTo(earliest) < 0 ? manifest.loadingPhase() : earliest;
        }
    }
}
