package dev.lamella.core.lifecycle.state;

import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The rules that keep a mod from being stopped while other mods use it. */
public final class DependencyRules {
    private DependencyRules() {}

    public static void requireUnpinned(LoadedMod mod) throws Rejection {
        if (mod.linked.manifest().isPreload()) {
            throw new Rejection(pinned(mod.name()));
        }
    }

    public static Problem pinned(String mod) {
        return new Problem(
                mod,
                Code.PINNED,
                mod
                        + " is a preload mod, which starts and stops only with the runtime. Restart the runtime to change it.");
    }

    /**
     * Returns the mods and the dependents that block an operation on them, in load order.
     *
     * @param onlyEnabled whether only the enabled dependents block the operation, or all the loaded ones
     * @param verb the command that the refusal suggests to run again with {@code --cascade}
     */
    public static List<LoadedMod> affected(List<LoadedMod> mods, boolean onlyEnabled, boolean cascade, String verb)
            throws Rejection {
        for (LoadedMod mod : mods) {
            requireUnpinned(mod);
        }

        List<LoadedMod> affected = withDependents(mods, onlyEnabled);
        List<LoadedMod> others =
                affected.stream().filter(mod -> !mods.contains(mod)).toList();
        for (LoadedMod mod : cascade ? List.<LoadedMod>of() : mods) {
            List<String> users = mod.dependents().stream()
                    .filter(others::contains)
                    .map(LoadedMod::name)
                    .toList();
            if (!users.isEmpty()) {
                List<String> rest = withDependents(List.of(mod), onlyEnabled).stream()
                        .filter(user -> !mods.contains(user) && !users.contains(user.name()))
                        .map(LoadedMod::name)
                        .toList();
                String further = rest.isEmpty()
                        ? ""
                        : " (and through " + (users.size() == 1 ? "it" : "them") + " by " + Text.list(rest) + ")";
                throw new Rejection(
                        mod.name(),
                        Code.IN_USE,
                        mod.name() + " is in use by " + Text.list(users) + further + ". To take "
                                + (others.size() == 1 ? "it" : "them") + " along, run: " + verb + " "
                                + Text.words(mods.stream().map(LoadedMod::name).toList()) + " --cascade");
            }
        }
        return affected;
    }

    /** The mods and all that are bound to them, however indirectly, in load order. */
    public static List<LoadedMod> withDependents(Collection<LoadedMod> mods, boolean onlyEnabled) {
        Set<LoadedMod> reached = new HashSet<>(mods);
        for (Deque<LoadedMod> queue = new ArrayDeque<>(mods); !queue.isEmpty(); ) {
            LoadedMod mod = queue.remove();
            for (LoadedMod dependent : mod.dependents) {
                if ((!onlyEnabled || (dependent.isEnabled() && !runsOnWithout(dependent, mod)))
                        && reached.add(dependent)) {
                    queue.add(dependent);
                }
            }
        }
        return ModRegistry.inOrder(reached);
    }

    /** A mod that was written for a plain class loader expects to go on running when an optional dependency stops. */
    private static boolean runsOnWithout(LoadedMod dependent, LoadedMod stopping) {
        return dependent.linked.candidate().layout().classPath().isPresent()
                && !dependent.linked.binding().required().contains(stopping.name());
    }

    /** Refuses to enable a mod unless each of its required dependencies is enabled, or is among those {@code coming}. */
    public static void requireDependencies(LinkedMod mod, ModRegistry registry, Set<String> coming) throws Rejection {
        List<String> disabled = new ArrayList<>();
        String cause = "";
        for (String name : mod.binding().required()) {
            LoadedMod dependency = registry.newest(name);
            if (!coming.contains(name) && (dependency == null || !dependency.isEnabled())) {
                disabled.add(name);
                Problem problem = dependency == null ? null : dependency.problem;
                cause = cause.isEmpty() && problem != null && problem.code() != Code.DEPENDENCY_DISABLED
                        ? " " + problem.message()
                        : cause;
            }
        }
        if (!disabled.isEmpty()) {
            String wayOut = registry.get(mod.name()) == null ? Text.word(disabled.get(0)) : Text.word(mod.name());
            throw new Rejection(
                    mod.name(),
                    Code.DEPENDENCY_DISABLED,
                    mod.name() + " needs " + Text.list(disabled) + ", which " + (disabled.size() == 1 ? "is" : "are")
                            + " disabled." + cause + " Run: enable " + wayOut + " --cascade");
        }
    }
}
