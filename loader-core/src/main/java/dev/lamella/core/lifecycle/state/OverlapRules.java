package dev.lamella.core.lifecycle.state;

import dev.lamella.api.Extender;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Decides which mods of an update start beside their old versions, and whether the update must take over after that. */
final class OverlapRules {
    private final List<LoadedMod> old;
    private final List<LoadedMod> early = new ArrayList<>();
    /** Why the first of the remaining mods cannot start beside its old version. */
    private @Nullable String obstacle;

    OverlapRules(List<LoadedMod> old, List<LoadedMod> fresh, ModRegistry registry, List<Extender> hostExtenders) {
        this.old = old;
        for (LoadedMod mod : fresh) {
            LoadedMod was = registry.get(mod.name());
            if (was != null
                    && was.linked.manifest().dataVersion()
                            != mod.linked.manifest().dataVersion()) {
                obstacle = "the dataVersion of " + mod.name() + " changes";
                return;
            }
        }
        Set<String> staying = fresh.stream().map(LoadedMod::name).collect(Collectors.toSet());
        for (LoadedMod mod : old) {
            if (!staying.contains(mod.name())) {
                obstacle = mod.name() + " is removed";
                return;
            }
        }
        Set<LoadedMod> stopping = new HashSet<>(old);
        Set<String> late = new HashSet<>();
        for (LoadedMod mod : old.isEmpty() ? List.<LoadedMod>of() : fresh) {
            String own = obstacleOf(mod, stopping, registry, hostExtenders);
            if (own == null && Collections.disjoint(late, mod.linked.binding().all())) {
                early.add(mod);
            } else {
                late.add(mod.name());
                obstacle = obstacle != null ? obstacle : own;
            }
        }
    }

    /**
     * Returns why a mod cannot start beside its old version, if there is a reason. A framework that also restarts is
     * not checked, because each of its versions sees only one version of the mod.
     */
    private static @Nullable String obstacleOf(
            LoadedMod mod, Set<LoadedMod> stopping, ModRegistry registry, List<Extender> hostExtenders) {
        if (!mod.linked.manifest().overlap()) {
            return "the manifest of " + mod.name() + " does not have \"overlap\": true";
        }
        for (String name : mod.linked.binding().all()) {
            LoadedMod framework = registry.get(name);
            if (framework != null && !stopping.contains(framework) && !allowOverlap(framework.extenders)) {
                return "the framework " + name + " does not allow that for " + mod.name();
            }
        }
        return allowOverlap(hostExtenders) ? null : "an extender of the host does not allow that";
    }

    private static boolean allowOverlap(List<Extender> extenders) {
        return extenders.stream().allMatch(Extender.Overlapping.class::isInstance);
    }

    /** The mods that start beside their old versions, in load order. */
    List<LoadedMod> early() {
        return early;
    }

    /** Why callers cannot simply be switched to the early mods, as a clause; {@code null} if they can. */
    @Nullable
    String reasonToTakeOver() {
        if (obstacle != null) {
            return obstacle;
        }
        for (LoadedMod mod : old) {
            if (mod.keptState().isUsed()) {
                return mod.name() + " has kept state";
            } else if (mod.isEnabled() && mod.registersWhenReady) {
                // The new version's onReady comes after the switch, so callers would find nothing for a while.
                return mod.name() + " registers a service, a listener or a command in onReady";
            }
        }
        return null;
    }
}
