package dev.lamella.core.lifecycle;

import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.loading.layer.ModLayer;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.Site;
import dev.lamella.core.loading.plan.Binding;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Rejection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An operation as a list of steps that each know their undo. A mod that has been unloaded comes back as another load,
 * so every undo finds its mod by name.
 */
public final class Transaction {
    /** A step, or the undo of one. */
    interface Step {
        void run() throws Rejection;
    }

    /** The steps of an operation. */
    interface Work {
        void run(Transaction transaction) throws Rejection;
    }

    private final Site site;
    private final ModRegistry registry;
    private final ModTransitions transitions;
    private final Deque<Step> undos = new ArrayDeque<>();

    private Transaction(Kernel kernel) {
        this.site = kernel.site();
        this.registry = kernel.registry();
        this.transitions = kernel.transitions();
    }

    /** Runs all of the work or, if a step fails, undoes those before it. */
    static void run(Kernel kernel, Work work) throws Rejection {
        var transaction = new Transaction(kernel);
        try {
            work.run(transaction);
        } catch (Rejection e) {
            List<Problem> problems = new ArrayList<>(e.problems());
            problems.addAll(transaction.rollBack());
            throw new Rejection(problems);
        } catch (RuntimeException | Error fault) {
            transaction.rollBack();
            throw fault;
        } finally {
            kernel.transitions().ready();
        }
    }

    /** Changes files that no loaded mod has to stop or start for. */
    public static void alone(DiskChange change) throws Rejection {
        boolean settled = false;
        try {
            change.apply();
            change.commit();
            settled = true;
        } catch (Rejection e) {
            settled = true;
            throw new Rejection(Stream.concat(e.problems().stream(), Stream.ofNullable(undo(change::undo)))
                    .toList());
        } finally {
            if (!settled) {
                undo(change::undo);
            }
        }
    }

    void apply(DiskChange change) throws Rejection {
        undos.push(change::undo);
        change.apply();
    }

    void step(Step forward, Step undo) throws Rejection {
        forward.run();
        undos.push(undo);
    }

    private List<Problem> rollBack() {
        List<Problem> problems = new ArrayList<>();
        while (!undos.isEmpty()) {
            Problem problem = undo(undos.pop());
            if (problem != null) {
                problems.add(problem);
                LoadedMod mod = registry.get(problem.mod());
                if (mod != null) {
                    mod.problem = problem;
                } else {
                    registry.fail(problem);
                }
            }
        }
        return problems;
    }

    /** Returns why the undo has failed, if it has. Whatever it throws, the other undos must still run. */
    private static @Nullable Problem undo(Step undo) {
        try {
            undo.run();
            return null;
        } catch (Rejection e) {
            String name = e.first().mod();
            return new Problem(
                    name,
                    Code.ROLLBACK_FAILED,
                    name + " could not be put back as it was: " + e.first().message());
        } catch (RuntimeException | Error fault) {
            Faults.log("a roll-back", fault);
            return new Problem(
                    "", Code.ROLLBACK_FAILED, "A step of the roll-back failed: " + ErrorText.describe(fault) + ".");
        }
    }

    void load(LoadedMod mod) throws Rejection {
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

    void enable(LoadedMod mod) throws Rejection {
        step(() -> transitions.enable(mod), () -> transitions.disable(mod));
    }

    /** Disables those of the mods that are enabled, the last first. */
    void disable(List<LoadedMod> mods) throws Rejection {
        for (int i = mods.size() - 1; i >= 0; i--) {
            LoadedMod mod = mods.get(i);
            String name = mod.name();
            if (mod.isEnabled()) {
                step(() -> transitions.disable(mod), () -> enableAgain(name));
            }
        }
    }

    /** Disables the mods, then unloads them, the last first. */
    void unload(List<LoadedMod> mods) throws Rejection {
        disable(mods);
        for (int i = mods.size() - 1; i >= 0; i--) {
            LoadedMod mod = mods.get(i);
            step(() -> transitions.unload(mod), () -> loadAgain(mod));
        }
    }

    private void enableAgain(String name) throws Rejection {
        LoadedMod mod = registry.get(name);
        if (mod != null) {
            transitions.enable(mod);
        }
    }

    /** Starts a mod from the snapshot that it had, in a fresh layer, since its old one has run and been unloaded. */
    private void loadAgain(LoadedMod old) throws Rejection {
        Binding was = old.linked.binding();
        for (String name : was.required()) {
            if (registry.get(name) == null) {
                throw new Rejection(
                        old.name(), Code.DEPENDENCY_FAILED, "it needs " + name + ", which could not either.");
            }
        }
        List<String> optional =
                was.optional().stream().filter(name -> registry.get(name) != null).toList();
        var binding = new Binding(was.name(), was.required(), optional, was.manager());
        List<ModLayer> parents = new ArrayList<>();
        for (String name : binding.all()) {
            parents.add(registry.require(name).linked.layer());
        }
        try {
            ModLayer layer = site.managers().layer(old.linked.snapshot(), parents, module -> null);
            LoadedMod again = transitions.create(new LinkedMod(old.linked.planInput(), binding, layer), old.scope.rank());
            again.problem = old.problem;
            transitions.load(again);
        } catch (BadInput e) {
            throw new Rejection(old.name(), Code.BAD_MODULE, e.getMessage());
        }
    }
}
