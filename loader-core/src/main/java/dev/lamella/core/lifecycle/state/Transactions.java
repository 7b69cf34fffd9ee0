package dev.lamella.core.lifecycle.state;

import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.core.loading.link.Linker;
import dev.lamella.core.support.home.DiskChange;
import dev.lamella.core.support.text.Rejection;
import java.util.List;
import java.util.Queue;
import java.util.function.BooleanSupplier;

/** Runs an operation as a list of steps that each know their undo, so that it happens whole or not at all. */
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
    private final BooleanSupplier closing;

    public Transactions(ModRegistry registry, ModTransitions transitions, Linker linker, BooleanSupplier closing) {
        this.registry = registry;
        this.transitions = transitions;
        this.linker = linker;
        this.closing = closing;
    }

    /** Runs all of the work or, if a step fails, undoes those before it. Then the mods that it has enabled are ready. */
    public void run(Work work) throws Rejection {
        var transaction = new Transaction();
        try {
            transaction.undos.runAll(() -> work.run(transaction), this::noteFailedUndo);
        } finally {
            for (Queue<LoadedMod> mods = transitions.awaitingReady(); !mods.isEmpty() && !closing.getAsBoolean(); ) {
                transitions.ready(mods.remove());
            }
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

        public void step(Step forward, Step undo) throws Rejection {
            forward.run();
            undos.push(undo);
        }

        public void apply(DiskChange change) throws Rejection {
            undos.apply(change);
        }

        public void load(LoadedMod mod) throws Rejection {
            ModStatus before = registry.status(mod.name());
            undos.push(() -> {
                if (before == null) {
                    registry.forget(mod.name());
                } else {
                    registry.note(before);
                }
            });
            step(() -> transitions.load(mod), () -> transitions.unload(mod));
        }

        public void enable(LoadedMod mod) throws Rejection {
            step(() -> transitions.enable(mod), () -> transitions.disable(mod));
        }

        /** Disables those of the mods that are enabled, the last first. */
        public void disable(List<LoadedMod> mods) throws Rejection {
            for (int i = mods.size() - 1; i >= 0; i--) {
                LoadedMod mod = mods.get(i);
                if (mod.isEnabled()) {
                    step(() -> transitions.disable(mod), () -> enableAgain(mod.name()));
                }
            }
        }

        /** Disables the mods, then unloads them, the last first. */
        public void unload(List<LoadedMod> mods) throws Rejection {
            disable(mods);
            for (int i = mods.size() - 1; i >= 0; i--) {
                LoadedMod mod = mods.get(i);
                step(() -> transitions.unload(mod), () -> loadAgain(mod));
            }
        }
    }

    private void enableAgain(String name) throws Rejection {
        LoadedMod mod = registry.get(name);
        if (mod != null) {
            transitions.enable(mod);
        }
    }

    private void loadAgain(LoadedMod old) throws Rejection {
        LoadedMod again = transitions.create(linker.relink(old.linked, registry.linked()), old.scope.rank());
        again.problem = old.problem;
        transitions.load(again);
    }
}
