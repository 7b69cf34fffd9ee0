package dev.lamella.core.lifecycle.operation;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModChange;
import dev.lamella.api.ModChange.State;
import dev.lamella.api.ModChange.State.Kind;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.core.lifecycle.state.ModRegistry;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.support.home.DisabledMods;
import dev.lamella.core.support.home.DiskChange;
import dev.lamella.core.support.text.Rejection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Stops and starts the mods of a running home around a change of their files. */
public final class LiveUpdates implements RunningMods {
    private final ModRegistry registry;
    private final DisabledMods disabledMods;
    private final ModReplacer replacer;
    private final LoadOperations loads;
    private final StateOperations states;

    public LiveUpdates(
            ModRegistry registry,
            DisabledMods disabledMods,
            ModReplacer replacer,
            LoadOperations loads,
            StateOperations states) {
        this.registry = registry;
        this.disabledMods = disabledMods;
        this.replacer = replacer;
        this.loads = loads;
        this.states = states;
    }

    @Override
    public Map<String, LinkedMod> loaded() {
        return registry.linked();
    }

    @Override
    public boolean startsNow(Manifest mod) {
        boolean idle = mod.passive() || disabledMods.names().contains(mod.name());
        return !isPinned(mod) && (loaded().containsKey(mod.name()) || !idle);
    }

    @Override
    public boolean isEnabled(String mod) {
        return registry.isEnabled(mod);
    }

    private boolean isPinned(Manifest mod) {
        LinkedMod running = loaded().get(mod.name());
        return mod.isPreload() || (running != null && running.manifest().isPreload());
    }

    @Override
    public List<ModChange> replace(List<Manifest> mods, ModScan scan, DiskChange change, boolean force)
            throws Rejection {
        List<String> starting =
                mods.stream().filter(this::startsNow).map(Manifest::name).toList();
        List<ModChange> changes =
                new ArrayList<>(replacer.replace(starting, scan, change, ModReplacer.Checks.unless(force)));
        for (Manifest mod : mods) {
            if (isPinned(mod)) {
                changes.add(State.of(Kind.AWAITS_RESTART, mod));
            }
            if (!loaded().containsKey(mod.name())) {
                if (!change.isDryRun()) {
                    registry.note(new ModStatus(mod.name(), Optional.of(mod), ModState.UNLOADED, Optional.empty()));
                }
                if (disabledMods.names().contains(mod.name())) {
                    changes.add(State.of(Kind.STILL_SWITCHED_OFF, mod));
                }
            }
        }
        if (!change.isDryRun()) {
            change.removedMods().forEach(registry::forget);
            mods.forEach(mod -> changes.addAll(loads.loadWaitingFor(mod.name())));
        }
        return changes;
    }

    @Override
    public List<ModChange> remove(List<String> mods, boolean cascade, DiskChange change) throws Rejection {
        List<ModChange> changes = states.unload(mods, cascade, "remove", change);
        if (!change.isDryRun()) {
            mods.forEach(registry::forget);
        }
        return changes;
    }
}
