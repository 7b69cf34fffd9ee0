package dev.lamella.core.lifecycle.state;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Every mod that has been found, loaded or not. Operations change it; anyone may read it, without waiting. */
public final class ModRegistry {

    private final Map<String, LoadedMod> loaded = new ConcurrentHashMap<>();
    private final Map<String, LinkedMod> linked = new ConcurrentHashMap<>();
    /** The status of each mod for when it is not loaded. A loaded mod keeps its entry, so that no query misses it. */
    private final Map<String, ModStatus> absent = new ConcurrentHashMap<>();

    /** The mods that have been unloaded on request, and have neither failed nor left the disk since. */
    private final Set<String> dismissed = ConcurrentHashMap.newKeySet();

    private long lastRank;

    public @Nullable LoadedMod get(String name) {
        return loaded.get(name);
    }

    /** The loaded mod, for an operation that needs it so. */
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

    public long nextRank() {
        return ++lastRank;
    }

    void add(LoadedMod mod) {
        loaded.put(mod.name(), mod);
        linked.put(mod.name(), mod.linked);
        absent.putIfAbsent(mod.name(), unloaded(mod.linked.manifest()));
        for (String name : mod.linked.binding().all()) {
            Objects.requireNonNull(loaded.get(name)).dependents.add(mod);
        }
    }

    void remove(LoadedMod mod) {
        absent.put(mod.name(), unloaded(mod.linked.manifest()));
        loaded.remove(mod.name());
        linked.remove(mod.name());
        for (String name : mod.linked.binding().all()) {
            Objects.requireNonNull(loaded.get(name)).dependents.remove(mod);
        }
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

    /** Takes in a new reading of all that is not loaded. A mod that was known and readable keeps its state. */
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
