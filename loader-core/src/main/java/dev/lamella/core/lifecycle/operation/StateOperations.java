package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModChange;
import dev.lamella.api.ModChange.State;
import dev.lamella.api.ModChange.State.Kind;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem.Code;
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
import java.util.LinkedHashSet;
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

    /** Enables mods. A mod that was switched off is loaded, followed by the mods that were not loaded because of it. */
    List<ModChange> enable(List<String> names, boolean cascade) throws Rejection {
        List<LoadedMod> loaded = new ArrayList<>();
        List<String> toLoad = new ArrayList<>();
        List<ModChange> changes = new ArrayList<>();
        for (String name : new LinkedHashSet<>(names)) {
            ModStatus status = registry.status(name);
            if (registry.get(name) != null || !disabledMods.names().contains(name)) {
                loaded.add(registry.require(name));
            } else if (status != null
                    && status.manifest().filter(Manifest::isPreload).isEmpty()) {
                toLoad.add(name);
            } else {
                changes.add(change(Kind.SWITCHED_ON, name));
            }
        }
        for (LoadedMod mod : loaded) {
            if (!cascade && !mod.isEnabled()) {
                DependencyRules.requireDependencies(mod.linked(), registry, Set.copyOf(names));
            }
        }
        List<LoadedMod> disabled = withDisabledDependencies(loaded);
        changes.addAll(changes(
                Kind.ENABLED, disabled, loaded.stream().map(LoadedMod::name).toList()));
        transactions.run(transaction -> {
            for (LoadedMod next : disabled) {
                transaction.enable(next);
                switchOff(transaction, next.name(), false);
            }
            for (String name : names) {
                switchOff(transaction, name, false);
            }
            // This comes last, since it cannot be undone from here.
            changes.addAll(loads.load(toLoad, ModReplacer.Checks.AS_AT_A_START));
        });
        toLoad.forEach(name -> changes.addAll(loads.loadWaitingFor(name)));
        return changes;
    }

    private List<LoadedMod> withDisabledDependencies(List<LoadedMod> mods) throws Rejection {
        Set<LoadedMod> disabled = new HashSet<>();
        for (Deque<LoadedMod> queue = new ArrayDeque<>(mods); !queue.isEmpty(); ) {
            LoadedMod next = queue.remove();
            if (!next.isEnabled() && disabled.add(next)) {
                for (String name : next.linked().binding().required()) {
                    queue.add(registry.require(name));
                }
            }
        }
        return ModRegistry.inOrder(disabled);
    }

    /** Unloads a mod if it is loaded and nothing objects, and returns whether the mod was unloaded. */
    boolean tryUnload(String name) {
        try {
            return registry.get(name) != null && !unload(List.of(name), false).isEmpty();
        } catch (Rejection e) {
            return false;
        }
    }

    /** {@code keep} works for any mod, loaded or not. */
    List<ModChange> disable(List<String> asked, boolean cascade, boolean keep) throws Rejection {
        List<String> names = asked.stream().distinct().toList();
        List<LoadedMod> now = new ArrayList<>();
        for (String name : names) {
            LoadedMod loaded = registry.get(name);
            boolean onlyLater = keep
                    && registry.status(name) != null
                    && (loaded == null || loaded.linked().manifest().isPreload());
            if (!onlyLater) {
                now.add(registry.require(name));
            }
        }
        List<LoadedMod> affected = DependencyRules.affected(
                now.stream().filter(LoadedMod::isEnabled).toList(), true, cascade, keep ? "disable --keep" : "disable");
        transitions.askToStop(affected, false);
        transactions.run(transaction -> {
            for (String name : keep ? names : List.<String>of()) {
                switchOff(transaction, name, true);
            }
            transaction.disable(affected);
        });
        loaded(names).forEach(LoadedMod::clearEnableFailure);
        List<ModChange> changes = changes(
                Kind.DISABLED, affected, now.stream().map(LoadedMod::name).toList());
        if (keep) {
            names.forEach(name -> changes.add(change(Kind.SWITCHED_OFF, name)));
        }
        return changes;
    }

    private List<LoadedMod> loaded(List<String> names) {
        return names.stream()
                .distinct()
                .map(registry::get)
                .filter(Objects::nonNull)
                .toList();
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
            return enable(List.of(name), cascade);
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
        return changes(Kind.REACTIVATED, affected, List.of(name));
    }

    List<ModChange> unload(List<String> names, boolean cascade) throws Rejection {
        for (String name : names) {
            if (registry.status(name) == null) {
                throw registry.notFound(name);
            }
        }
        List<ModChange> changes = changes(
                Kind.UNLOADED,
                List.of(),
                names.stream()
                        .distinct()
                        .filter(name -> registry.get(name) == null)
                        .toList());
        changes.addAll(0, unload(names, cascade, "unload", null));
        return changes;
    }

    /** Unloads those of the mods that are loaded, and then makes any change of files. A refusal suggests {@code verb}. */
    List<ModChange> unload(List<String> names, boolean cascade, String verb, @Nullable DiskChange change)
            throws Rejection {
        List<LoadedMod> affected = DependencyRules.affected(loaded(names), false, cascade, verb);
        transitions.askToStop(affected, true);
        if (change != null && change.isDryRun()) {
            return changes(Kind.UNLOADED, affected, List.of());
        }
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

    /**
     * Returns a change for each of the mods, followed by an entry for each requested mod that already had that state.
     */
    private List<ModChange> changes(Kind kind, List<LoadedMod> mods, List<String> asked) {
        Set<String> unchanged = new LinkedHashSet<>(asked);
        List<ModChange> changes = new ArrayList<>();
        for (LoadedMod mod : mods) {
            changes.add(change(kind, mod.name()));
            unchanged.remove(mod.name());
        }
        unchanged.forEach(name -> changes.add(change(Kind.UNCHANGED, name)));
        return changes;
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
