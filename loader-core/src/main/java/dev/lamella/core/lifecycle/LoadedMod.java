package dev.lamella.core.lifecycle;

import dev.lamella.api.Extender;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.core.facility.config.ModSettings;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.loading.link.LinkedMod;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** One load of a mod, from its preparation to its unload. Only the operation in progress changes it. */
public final class LoadedMod {
    final LinkedMod linked;
    final Scope scope;
    final Context context;
    final List<Extender> extenders = new CopyOnWriteArrayList<>();
    /** The loaded mods that are bound to this one. */
    final Set<LoadedMod> dependents = ConcurrentHashMap.newKeySet();

    /** The frameworks that have extended it since it was last enabled. */
    final Set<String> extendedBy = new HashSet<>();

    volatile @Nullable ModEntry entry;
    volatile ModState state = ModState.DISABLED;
    /** Why its last enable failed. */
    volatile @Nullable Problem problem;
    /** How long its load and its last enable took. */
    volatile long loadNanos;

    volatile long enableNanos;

    LoadedMod(LinkedMod linked, long rank, Kernel kernel) {
        this.linked = linked;
        this.scope = new Scope(linked.name(), rank, linked.layer().loader(), kernel.facilities().tracker);
        this.context = new Context(this, kernel);
    }

    public String name() {
        return linked.name();
    }

    public LinkedMod linked() {
        return linked;
    }

    public Scope scope() {
        return scope;
    }

    public Duration startTime() {
        return Duration.ofNanos(loadNanos + enableNanos);
    }

    /** The loaded mods that are bound to this one, in load order. */
    public List<LoadedMod> dependents() {
        return ModRegistry.inOrder(dependents);
    }

    /** This mod and all that are bound to it, however indirectly, in load order. */
    public List<LoadedMod> withDependents() {
        return Protection.withDependents(List.of(this), false);
    }

    public ModSettings settings() {
        return context.settings();
    }

    boolean isEnabled() {
        return state == ModState.ENABLED;
    }

    ModEntry entry() {
        return Objects.requireNonNull(entry);
    }

    /** Whether the entry leaves a callback as {@link ModEntry} has it, so that no thread need be woken for it. */
    boolean ignores(String callback) {
        Class<?> type = entry().getClass();
        try {
            // Reflection loads classes, which in a loader that is not ours would run somebody's code.
            return type.getClassLoader() instanceof ModClassLoader
                    && type.getMethod(callback, ModContext.class).getDeclaringClass() == ModEntry.class;
        } catch (NoSuchMethodException | LinkageError e) {
            return false;
        }
    }

    public ModStatus status() {
        return new ModStatus(name(), Optional.of(linked.manifest()), state, Optional.ofNullable(problem));
    }
}
