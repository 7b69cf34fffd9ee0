package dev.lamella.core.lifecycle.state;

import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.core.facility.config.ModSettings;
import dev.lamella.core.facility.config.SettingsSources;
import dev.lamella.core.facility.keep.KeptState;
import dev.lamella.core.loading.link.Linker;
import dev.lamella.core.support.home.DiskChange;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.thread.HeapReserve;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Runs an operation as a list of steps that can each be undone, so that the operation happens completely or not at all.
 */
public final class Transactions {
    /** A step, or the undo of one. */
    public interface Step {
        void run() throws Rejection;
    }

    /** The steps of an operation. */
    public interface Work {
        void run(Transaction transaction) throws Rejection;
    }

    private final ModRegistry registry;
    private final ModTransitions transitions;
    private final Linker linker;
    private final HeapReserve reserve;
    private final BooleanSupplier closing;
    /**
     * The nesting depth. A transaction may be the last step of another, and no mod is made ready before the outer
     * transaction has ended.
     */
    private int depth;

    public Transactions(
            ModRegistry registry,
            ModTransitions transitions,
            Linker linker,
            HeapReserve reserve,
            BooleanSupplier closing) {
        this.reserve = reserve;
        this.registry = registry;
        this.transitions = transitions;
        this.linker = linker;
        this.closing = closing;
    }

    /** Runs all of the work or, if a step fails, undoes those before it. Then the mods that it has enabled are ready. */
    public void run(Work work) throws Rejection {
        run(work, committed -> {}, () -> {});
    }

    /**
     * @param committed runs if the work has succeeded, when nothing can be undone any more
     * @param settled runs after that or after the roll-back, before any mod is made ready
     */
    void run(Work work, Consumer<Transaction> committed, Runnable settled) throws Rejection {
        var transaction = new Transaction();
        depth++;
        try {
            transaction.undos.runAll(() -> runWithReserve(work, transaction), this::noteFailedUndo);
            committed.accept(transaction);
        } catch (Rejection e) {
            throw transaction.withLostState(e);
        } finally {
            depth--;
            settled.run();
            for (Queue<LoadedMod> mods = transitions.awaitingReady();
                    depth == 0 && !mods.isEmpty() && !closing.getAsBoolean(); ) {
                transitions.ready(mods.remove());
            }
            transaction.reverted.forEach(ModSettings::followFile);
            transaction.restored.forEach(mod -> mod.keptState().dropRestored());
        }
    }

    /**
     * Runs the work and then releases the heap reserve, so that a roll-back has memory no matter who has filled the
     * heap.
     */
    private void runWithReserve(Work work, Transaction transaction) throws Rejection {
        try {
            work.run(transaction);
        } finally {
            reserve.release();
        }
    }

    private void noteFailedUndo(Problem problem) {
        LoadedMod mod = registry.get(problem.mod());
        if (mod != null) {
            mod.problem = problem;
        } else {
            registry.fail(problem);
        }
    }

    /** One operation's steps. A mod that has been unloaded comes back as another load, so each undo finds its mod by name. */
    public final class Transaction {
        private final UndoLog undos = new UndoLog();
        /** The state of the mods that it has unloaded, for their next load. */
        private final Map<String, KeptState.Saved> savedStates = new HashMap<>();

        private final List<LoadedMod> restored = new ArrayList<>();
        private final List<ModSettings> reverted = new ArrayList<>();

        /** Adds to the failure of an operation each key whose state the old code could not read back. */
        private Rejection withLostState(Rejection failure) {
            List<Problem> problems = new ArrayList<>(failure.problems());
            for (LoadedMod mod : restored) {
                for (String loss : mod.keptState().losses()) {
                    problems.add(new Problem(
                            mod.name(),
                            Problem.Code.ROLLBACK_FAILED,
                            mod.name() + " runs again, but one key has started from its initial value. " + loss));
                }
            }
            return new Rejection(problems);
        }

        public void step(Step forward, Step undo) throws Rejection {
            forward.run();
            undos.push(undo);
        }

        public void apply(DiskChange change) throws Rejection {
            undos.apply(change);
        }

        /** Runs steps that a roll-back undoes last, even after the steps that came before them. */
        void undoLast(Step steps) throws Rejection {
            undos.undoLast(steps);
        }

        void load(LoadedMod mod) throws Rejection {
            if (registry.get(mod.name()) == null) {
                ModStatus before = registry.status(mod.name());
                undos.push(() -> {
                    if (before == null) {
                        registry.forget(mod.name());
                    } else {
                        registry.note(before);
                    }
                });
            }
            step(() -> loadWithState(mod, false), () -> transitions.unload(mod));
        }

        private void loadWithState(LoadedMod mod, boolean rollingBack) throws Rejection {
            if (mod.scope.isStaged()) {
                transitions.take(transitions.beginLoad(mod));
                return;
            }
            inheritState(mod, rollingBack);
            transitions.take(transitions.beginLoad(mod));
            restored.add(mod);
        }

        private void inheritState(LoadedMod mod, boolean rollingBack) {
            mod.keptState().inherit(savedStates.getOrDefault(mod.name(), KeptState.Saved.NONE), rollingBack);
        }

        /** Gives a load that was staged the state of its old version, which has stopped by now. */
        void handStateTo(LoadedMod mod) {
            inheritState(mod, false);
            restored.add(mod);
        }

        public void enable(LoadedMod mod) throws Rejection {
            step(() -> transitions.enable(mod), () -> transitions.disable(mod));
        }

        /** Disables those of the mods that are enabled, in reverse order. */
        public void disable(List<LoadedMod> mods) throws Rejection {
            for (int i = mods.size() - 1; i >= 0; i--) {
                LoadedMod mod = mods.get(i);
                if (mod.isEnabled()) {
                    SettingsSources settings = mod.settings().sources();
                    step(() -> transitions.disable(mod), () -> enableAgain(mod.name(), settings));
                }
            }
        }

        /**
         * Disables the mods, and saves their state for their next load.
         *
         * @param required whether state that cannot be kept fails the step; false if only a roll-back would need the
         *     state
         */
        public void disableKeepingState(List<LoadedMod> mods, boolean required) throws Rejection {
            for (int i = mods.size() - 1; i >= 0; i--) {
                disable(mods.subList(i, i + 1));
                if (required) {
                    transitions.finishQueuedWork(mods.get(i));
                }
            }
            if (!required) {
                saveStateIfPossible(mods);
                return;
            }
            for (LoadedMod mod : mods) {
                savedStates.put(mod.name(), transitions.readState(mod, true));
            }
        }

        /** Saves what can be kept of the state of mods that have been disabled. */
        void saveStateIfPossible(List<LoadedMod> mods) {
            for (LoadedMod mod : mods) {
                try {
                    savedStates.put(mod.name(), transitions.readState(mod, false));
                } catch (Rejection e) {
                    Log.CORE.debug("{}", e.first().message());
                }
            }
        }

        /** Disables the mods, then unloads them, in reverse order. */
        public void unload(List<LoadedMod> mods) throws Rejection {
            disable(mods);
            for (int i = mods.size() - 1; i >= 0; i--) {
                LoadedMod mod = mods.get(i);
                step(() -> transitions.unload(mod), () -> loadAgain(mod));
            }
        }

        private void enableAgain(String name, SettingsSources settings) throws Rejection {
            LoadedMod mod = registry.get(name);
            if (mod != null) {
                revert(mod, settings);
                transitions.enable(mod);
            }
        }

        private void loadAgain(LoadedMod old) throws Rejection {
            LoadedMod again = transitions.create(linker.relink(old.linked, registry.linked()), old.scope.rank());
            again.problem = old.problem;
            again.enableFailed = old.enableFailed;
            revert(again, old.settings().sources());
            loadWithState(again, true);
        }

        /** Restores the settings that the old code had, whatever has been written to its file since. */
        private void revert(LoadedMod mod, SettingsSources settings) {
            mod.settings().revertTo(settings);
            reverted.add(mod.settings());
        }
    }
}
