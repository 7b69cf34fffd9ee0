package dev.lamella.core.lifecycle.state;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Every mod that has been found, loaded or not. Operations change it; anyone may read it, without waiting. */
public final class ModRegistry {

    private final Map<String, LoadedMod> loaded = new ConcurrentHashMap<>();
    /**
     * During an update with overlap, the load that is not current: the new load before the switch, and the old load
     * after it.
     */
    private final Map<String, LoadedMod> beside = new ConcurrentHashMap<>();

    private final Map<String, LinkedMod> linked = new ConcurrentHashMap<>();
    /** The status of each mod for when it is not loaded. A loaded mod keeps its entry, so that no query misses it. */
    private final Map<String, ModStatus> absent = new ConcurrentHashMap<>();

    /** The mods that have been unloaded on request, and have neither failed nor left the disk since. */
    private final Set<String> dismissed = ConcurrentHashMap.newKeySet();

    private List<String> toEnable = List.of();
    private long lastRank;

    public @Nullable LoadedMod get(String name) {
        return loaded.get(name);
    }

    /** Returns the loaded mod of that name, and rejects the operation if the mod is not loaded. */
    public LoadedMod require(String name) throws Rejection {
        LoadedMod mod = loaded.get(name);
        if (mod != null) {
            return mod;
        }
        throw absent.containsKey(name)
                ? new Rejection(name, Code.NOT_FOUND, name + " is not loaded. Run: load " + Text.word(name))
                : notFound(name);
    }

    public Rejection notFound(String name) {
        return new Rejection(
                name,
                Code.NOT_FOUND,
                "There is no mod " + Text.quote(name) + "." + Spelling.didYouMean(name, absent.keySet())
                        + " Type list to see them all.");
    }

    public List<LoadedMod> inOrder() {
        return inOrder(loaded.values());
    }

    public static List<LoadedMod> inOrder(Collection<LoadedMod> mods) {
        List<LoadedMod> sorted = new ArrayList<>(mods);
        Collections.sort(sorted);
        return sorted;
    }

    /** A live view of the loaded mods. */
    public Map<String, LinkedMod> linked() {
        return linked;
    }

    public @Nullable ModStatus status(String name) {
        LoadedMod mod = loaded.get(name);
        return mod != null ? mod.status() : absent.get(name);
    }

    public List<ModStatus> statuses() {
        Map<String, ModStatus> rest = new TreeMap<>(absent);
        List<ModStatus> statuses = new ArrayList<>();
        for (LoadedMod mod : inOrder()) {
            statuses.add(mod.status());
            rest.remove(mod.name());
        }
        statuses.addAll(rest.values());
        return Collections.unmodifiableList(statuses);
    }

    public boolean isDismissed(String name) {
        return dismissed.contains(name) && !loaded.containsKey(name);
    }

    public void dismiss(String name) {
        dismissed.add(name);
    }

    /** Whether the mod is loaded and enabled. */
    public boolean isEnabled(String name) {
        LoadedMod mod = get(name);
        return mod != null && mod.isEnabled();
    }

    /** Those of the mods that are loaded, with their dependents, in load order. */
    public List<LoadedMod> withDependents(Collection<String> names) {
        return DependencyRules.withDependents(
                names.stream().map(this::get).filter(Objects::nonNull).toList(), false);
    }

    /** Names the mods that an update enables although they are disabled, because their enable has failed. */
    public void enableAtNextUpdate(List<String> mods) {
        toEnable = mods;
    }

    public boolean isToBeEnabled(LoadedMod mod) {
        return mod.isEnabled() || (mod.enableFailed() && toEnable.contains(mod.name()));
    }

    public long nextRank() {
        return ++lastRank;
    }

    /** Notes a load that starts beside the current one. */
    void stage(LoadedMod mod) {
        beside.put(mod.name(), mod);
    }

    boolean isStaged(LoadedMod mod) {
        return beside.get(mod.name()) == mod && mod.scope.isStaged();
    }

    /** The load that new code is bound to: a staged one, or else the current one. */
    @Nullable
    LoadedMod newest(String name) {
        LoadedMod other = beside.get(name);
        return other != null && other.scope.isStaged() ? other : loaded.get(name);
    }

    /**
     * Returns the load that a name refers to for this caller. While two versions overlap, old code sees the old load
     * and new code sees the new load.
     */
    public @Nullable LoadedMod seenBy(Scope caller, String name) {
        LoadedMod other = beside.get(name);
        return other != null && caller.update().isOnSideOf(other.scope.gate(), caller) ? other : loaded.get(name);
    }

    /** The loaded mods in load order, each as {@link #seenBy} returns it. */
    public List<LoadedMod> allSeenBy(Scope caller) {
        Set<String> names = new HashSet<>(loaded.keySet());
        names.addAll(beside.keySet());
        return inOrder(names.stream()
                .map(name -> seenBy(caller, name))
                .filter(Objects::nonNull)
                .toList());
    }

    /** The current load, and any that overlaps with it. */
    public Stream<LoadedMod> loadsOf(String name) {
        return Stream.of(loaded, beside).map(loads -> loads.get(name)).filter(Objects::nonNull);
    }

    /** Makes a load the current one. The load that it replaces stays known until it is removed. */
    void add(LoadedMod mod) {
        LoadedMod replaced = loaded.put(mod.name(), mod);
        if (replaced != null) {
            beside.put(mod.name(), replaced);
            replaced.bound.forEach(parent -> parent.dependents.remove(replaced));
        }
        beside.remove(mod.name(), mod);
        linked.put(mod.name(), mod.linked);
        absent.putIfAbsent(mod.name(), unloaded(mod.linked.manifest()));
        mod.bound = new ArrayList<>();
        for (String name : mod.linked.binding().all()) {
            LoadedMod parent = Objects.requireNonNull(loaded.get(name));
            parent.dependents.add(mod);
            mod.bound.add(parent);
        }
    }

    /** Forgets a load, and tells whether it was the current one. */
    boolean remove(LoadedMod mod) {
        beside.remove(mod.name(), mod);
        if (loaded.get(mod.name()) != mod) {
            return false;
        }
        absent.put(mod.name(), unloaded(mod.linked.manifest()));
        loaded.remove(mod.name());
        linked.remove(mod.name());
        mod.bound.forEach(parent -> parent.dependents.remove(mod));
        return true;
    }

    private static ModStatus unloaded(Manifest manifest) {
        return new ModStatus(manifest.name(), Optional.of(manifest), ModState.UNLOADED, Optional.empty());
    }

    /** Marks a known mod that is not loaded as failed. */
    public void fail(Problem problem) {
        ModStatus known = absent.get(problem.mod());
        if (known != null) {
            dismissed.remove(problem.mod());
            note(new ModStatus(problem.mod(), known.manifest(), ModState.FAILED, Optional.of(problem)));
        }
    }

    /** Records a mod that is on disk. */
    public void note(ModStatus status) {
        absent.put(status.name(), status);
    }

    /** Forgets a mod that has left the disk, unless it is still loaded. */
    public void forget(String name) {
        if (!loaded.containsKey(name)) {
            absent.remove(name);
            dismissed.remove(name);
        }
    }

    /**
     * Updates the statuses of the mods that are not loaded, from a new scan of the disk. A mod that was known and
     * readable keeps its state.
     */
    public void refresh(Map<String, ModStatus> found) {
        for (String name : absent.keySet()) {
            if (!found.containsKey(name)) {
                forget(name);
            }
        }
        for (ModStatus fresh : found.values()) {
            ModStatus known = absent.get(fresh.name());
            boolean keeps = known != null
                    && known.manifest().isPresent()
                    && fresh.manifest().isPresent();
            note(
                    known != null && keeps
                            ? new ModStatus(fresh.name(), fresh.manifest(), known.state(), known.problem())
                            : fresh);
        }
    }
}
