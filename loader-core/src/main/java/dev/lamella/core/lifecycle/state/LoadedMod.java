package dev.lamella.core.lifecycle.state;

import dev.lamella.api.Extender;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModEvent;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModState;
import dev.lamella.api.ModStatus;
import dev.lamella.api.Problem;
import dev.lamella.api.Registration;
import dev.lamella.core.facility.config.ModSettings;
import dev.lamella.core.facility.jvm.ModEffects;
import dev.lamella.core.facility.keep.KeptState;
import dev.lamella.core.facility.scope.CollectionRegistration;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.support.home.Home;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One load of a mod, from its preparation to its unload. Loads compare by their place in the load order. */
public final class LoadedMod implements Comparable<LoadedMod> {
    /**
     * The API's view of a loaded mod. Others may keep it for ever, so it drops its reference to the mod when the mod is
     * unloaded.
     */
    public interface Context extends ModContext {
        void release();
    }

    final LinkedMod linked;
    final Scope scope;
    final ModEffects effects;
    final List<Extender> extenders = new CopyOnWriteArrayList<>();
    /** The loaded mods that are bound to this one. */
    final Set<LoadedMod> dependents = ConcurrentHashMap.newKeySet();

    /** The frameworks that have extended it since it was last enabled. */
    final Set<String> extendedBy = new HashSet<>();

    /** The mods that it is bound to, once it is the current load. */
    List<LoadedMod> bound = List.of();

    /**
     * The lifecycle steps that this load has taken while its old version was running. They are announced after the old
     * version's steps. The field is {@code null} at other times.
     */
    @Nullable
    List<ModEvent.Step> unannounced;

    /**
     * Stops the old version that this load is starting beside, and takes the reason as its argument; {@code null}
     * outside such an update.
     */
    volatile @Nullable Consumer<String> takeOver;

    /** Whether its last {@code onReady} has registered something that callers reach. */
    boolean registersWhenReady;

    /** The lock that is held while the mod opens a resource that is kept across updates. */
    final Object opening = new Object();

    final Context context;
    private final Home home;
    private final KeptState keptState;
    private @Nullable ModSettings settings;

    volatile @Nullable ModEntry entry;
    /** The managers that it provides, by type. */
    volatile Map<String, ModManager> managers = Map.of();

    volatile ModState state = ModState.DISABLED;
    /** Why its last enable failed. */
    volatile @Nullable Problem problem;
    /** Whether it is disabled because an enable has failed, of this load or of one that it has replaced. */
    volatile boolean enableFailed;
    /** How long its load and its last enable took. */
    volatile long loadNanos;

    volatile long enableNanos;

    boolean begun;

    HealthChecks.@Nullable Check healthCheck;

    LoadedMod(LinkedMod linked, Scope scope, ModEffects effects, Home home, Function<LoadedMod, Context> contexts) {
        this.linked = linked;
        this.scope = scope;
        this.effects = effects;
        this.home = home;
        this.keptState = new KeptState(linked.layer().loader());
        this.context = contexts.apply(this);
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

    public ModContext context() {
        return context;
    }

    public synchronized ModSettings settings() {
        settings = settings != null
                ? settings
                : new ModSettings(scope, linked.candidate().modDir(), home);
        return settings;
    }

    public KeptState keptState() {
        return keptState;
    }

    /** Returns the kept state for the mod's own use. The state is complete only once the old version has stopped. */
    public KeptState inheritedState() {
        takeOver(name() + " has kept state or jobs");
        return keptState;
    }

    /** Stops the old version, if one is running beside this load. {@code reason} is a clause for the operator. */
    public void takeOver(String reason) {
        Consumer<String> request = takeOver;
        if (request != null) {
            request.accept(reason);
        }
    }

    /** Whether {@code onLoad} has been begun. */
    public boolean hasBegun() {
        return begun;
    }

    public Registration addExtender(Extender extender) {
        return scope.add(new CollectionRegistration<>(scope, "framework's extender", extenders, extender));
    }

    public Duration startTime() {
        return Duration.ofNanos(loadNanos + enableNanos);
    }

    /** The loaded mods that are bound to this one, in load order. */
    public List<LoadedMod> dependents() {
        return ModRegistry.inOrder(dependents);
    }

    public boolean isEnabled() {
        return state == ModState.ENABLED;
    }

    public boolean enableFailed() {
        return enableFailed;
    }

    /** Notes that somebody wants it disabled, whatever has failed before. */
    public void clearEnableFailure() {
        enableFailed = false;
    }

    /** Returns a thread's position in the mod's code, if the mod's entry is a {@link ModManager.PlaceFinder}. */
    public Optional<String> placeOf(Thread thread) {
        return entry instanceof ModManager.PlaceFinder finder ? finder.placeOf(thread) : Optional.empty();
    }

    ModEntry entry() {
        return Objects.requireNonNull(entry);
    }

    public ModStatus status() {
        return new ModStatus(name(), Optional.of(linked.manifest()), state, Optional.ofNullable(problem));
    }

    @Override
    public int compareTo(LoadedMod other) {
        return Long.compare(scope.rank(), other.scope.rank());
    }
}
