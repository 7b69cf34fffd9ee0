package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.lifecycle.operation.ModChange.State;
import dev.lamella.core.lifecycle.operation.ModChange.State.Kind;
import dev.lamella.core.lifecycle.state.DependencyRules;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.lifecycle.state.ModTransitions;
import dev.lamella.core.lifecycle.state.TextFileCheck;
import dev.lamella.core.lifecycle.state.Transactions;
import dev.lamella.core.support.home.DisabledMods;
import dev.lamella.core.support.home.DiskChange;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The operations on loaded mods that read nothing from the disk: {@code enable}, {@code disable}, {@code reactivate} and {@code unload}. */
public final class StateOperations {
    private final ModRegistry registry;
    private final ModTransitions transitions;
    private final Transactions transactions;
    private final DisabledMods disabledMods;
    private final LoadOperations loads;
    private final TextFileCheck textFiles;

    public StateOperations(
            ModRegistry registry,
            ModTransitions transitions,
            Transactions transactions,
            DisabledMods disabledMods,
            LoadOperations loads,
            TextFileCheck textFiles) {
        this.textFiles = textFiles;
        this.registry = registry;
        this.transitions = transitions;
        this.transactions = transactions;
        this.disabledMods = disabledMods;
        this.loads = loads;
    }

    List<ModChange> enable(String name, boolean cascade) throws Rejection {
        if (registry.get(name) == null && disabledMods.names().contains(name)) {
            return switchOn(name);
        }
        LoadedMod mod = registry.require(name);
        if (!cascade && !mod.isEnabled()) {
            DependencyRules.requireDependencies(mod.linked(), registry, Set.of());
        }
        List<LoadedMod> disabled = withDisabledDependencies(mod);
        transactions.run(transaction -> {
            for (LoadedMod next : disabled) {
                transaction.enable(next);
                switchOff(transaction, next.name(), false);
            }
            switchOff(transaction, name, false);
        });
        return changes(Kind.ENABLED, disabled, name);
    }

    private List<LoadedMod> withDisabledDependencies(LoadedMod mod) throws Rejection {
        Set<LoadedMod> disabled = new HashSet<>();
        for (Deque<LoadedMod> queue = new ArrayDeque<>(List.of(mod)); !queue.isEmpty(); ) {
            LoadedMod next = queue.remove();
            if (!next.isEnabled() && disabled.add(next)) {
                for (String name : next.linked().binding().required()) {
                    queue.add(registry.require(name));
                }
            }
        }
        return ModRegistry.inOrder(disabled);
    }

    /** Loads a mod that was switched off, and then the mods that were off because of it. */
    private List<ModChange> switchOn(String name) throws Rejection {
        ModStatus status = registry.status(name);
        boolean now =
                status != null && status.manifest().filter(Manifest::isPreload).isEmpty();
        List<ModChange> changes = new ArrayList<>();
        transactions.run(transaction -> {
            switchOff(transaction, name, false);
            // As a start would, for enable has no --force, and load refuses a mod that is switched off.
            changes.addAll(now ? loads.load(name, true) : List.of(change(Kind.SWITCHED_ON, name)));
        });
        changes.addAll(now ? loads.loadWaitingFor(name) : List.of());
        return changes;
    }

    /** {@code keep} works for any mod, loaded or not. */
    List<ModChange> disable(String name, boolean cascade, boolean keep) throws Rejection {
        LoadedMod loaded = registry.get(name);
        boolean onlyLater = keep
                && registry.status(name) != null
                && (loaded == null || loaded.linked().manifest().isPreload());
        List<LoadedMod> affected = onlyLater || !registry.require(name).isEnabled()
                ? List.of()
                : DependencyRules.affected(
                        List.of(registry.require(name)), true, cascade, keep ? "disable --keep" : "disable");
        transitions.askToStop(affected, false);
        transactions.run(transaction -> {
            if (keep) {
                switchOff(transaction, name, true);
            }
            transaction.disable(affected);
        });
        if (loaded != null) {
            loaded.clearEnableFailure();
        }
        List<ModChange> changes = new ArrayList<>(onlyLater ? List.of() : changes(Kind.DISABLED, affected, name));
        changes.addAll(keep ? List.of(change(Kind.SWITCHED_OFF, name)) : List.of());
        return changes;
    }

    private void switchOff(Transactions.Transaction transaction, String name, boolean off) throws Rejection {
        boolean was = disabledMods.names().contains(name);
        if (off || was) {
            transaction.step(() -> record(name, off), () -> record(name, was));
        }
    }

    private void record(String name, boolean off) throws Rejection {
        try {
            disabledMods.set(name, off);
        } catch (BadInput e) {
            throw new Rejection(name, Code.REFUSED, e.getMessage());
        }
    }

    List<ModChange> reactivate(String name, boolean cascade) throws Rejection {
        LoadedMod mod = registry.require(name);
        if (!mod.isEnabled()) {
            return enable(name, cascade);
        }
        List<LoadedMod> affected = DependencyRules.affected(List.of(mod), true, cascade, "reactivate");
        textFiles.require(affected, List.of());
        transitions.askToStop(affected, false);
        transactions.run(transaction -> {
            transaction.disable(affected);
            for (LoadedMod next : affected) {
                transaction.enable(next);
            }
        });
        return changes(Kind.REACTIVATED, affected, name);
    }

    List<ModChange> unload(String name, boolean cascade) throws Rejection {
        if (registry.status(name) == null) {
            throw registry.notFound(name);
        }
        return registry.get(name) == null
                ? List.of(change(Kind.UNCHANGED, name))
                : unload(List.of(name), cascade, "unload", null);
    }

    /** Unloads those of the mods that are loaded, and then makes any change of files. A refusal suggests {@code verb}. */
    List<ModChange> unload(List<String> names, boolean cascade, String verb, @Nullable DiskChange change)
            throws Rejection {
        List<LoadedMod> mods =
                names.stream().map(registry::get).filter(Objects::nonNull).toList();
        List<LoadedMod> affected = DependencyRules.affected(mods, false, cascade, verb);
        transitions.askToStop(affected, true);
        transactions.run(transaction -> {
            if (change != null) {
                transaction.disableKeepingState(affected, false);
            }
            transaction.unload(affected);
            if (change != null) {
                transaction.apply(change);
            }
        });
        affected.forEach(mod -> registry.dismiss(mod.name()));
        return affected.stream().map(mod -> change(Kind.UNLOADED, mod.name())).toList();
    }

    private List<ModChange> changes(Kind kind, List<LoadedMod> mods, String asked) {
        return mods.isEmpty()
                ? List.of(change(Kind.UNCHANGED, asked))
                : mods.stream().map(mod -> change(kind, mod.name())).toList();
    }

    private ModChange change(Kind kind, String name) {
        return new State(
                kind,
                name,
                "",
                Optional.ofNullable(registry.status(name))
                        .flatMap(ModStatus::manifest)
                        .map(Text::version)
                        .orElse(""));
    }
}
