package dev.lamella.core.loading.manager;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModType;
import dev.lamella.core.loading.discovery.LaunchPath;
import dev.lamella.core.loading.layer.ModLayer;
import dev.lamella.core.loading.layer.ModuleOwners;
import dev.lamella.core.loading.layer.SharedModules;
import dev.lamella.core.loading.layer.Snapshot;
import dev.lamella.core.support.home.TempCopies;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Text;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Maps each manifest type to its manager. It is the one place where a mod gets its layer and its entry. */
public final class ModManagerRegistry {
    private static final Set<String> NATIVE_TYPES = Set.of(Manifest.NATIVE, Manifest.PRELOAD_NATIVE);

    private final SharedModules shared;
    private final @Nullable TempCopies tempCopies;
    private final Map<String, ModManager> builtIn = new ConcurrentHashMap<>();
    /** The managers of each loaded mod that has some, by type. */
    private final Map<String, Map<String, ModManager>> fromMods = new ConcurrentHashMap<>();

    /** A stack frame knows its loader only by name, so no runtime in this JVM may use another's names. */
    private final String runtimeTag = "#" + Integer.toString(System.identityHashCode(this), Character.MAX_RADIX) + "-";

    private long layers;
    private @Nullable ClassLoader unsearched;

    /** Registers the native managers and the host's. More are looked for with this thread's class loader, once needed. */
    public ModManagerRegistry(SharedModules shared, @Nullable TempCopies tempCopies, List<ModManager> hosts) {
        this.shared = shared;
        this.tempCopies = tempCopies;
        this.unsearched = LaunchPath.loader();
        for (String type : NATIVE_TYPES) {
            builtIn.put(type, new NativeManager());
        }
        for (ModManager manager : hosts) {
            builtIn.putIfAbsent(typeOf(manager.getClass()), manager);
        }
    }

    /**
     * The type that a manager's class is marked with.
     *
     * @throws IllegalArgumentException if it has none
     */
    public static String typeOf(Class<?> manager) {
        ModType type = manager.getAnnotation(ModType.class);
        if (type == null || type.value().isBlank()) {
            throw new IllegalArgumentException(
                    "The manager " + manager.getName() + " names no type. Mark it with @ModType.");
        }
        return Text.fold(type.value().strip());
    }

    /** The types that need no mod; with {@code nativeOnly}, those that also need no search. */
    public synchronized Set<String> builtInTypes(boolean nativeOnly) {
        if (nativeOnly) {
            return NATIVE_TYPES;
        }
        if (unsearched != null) {
            LaunchPath.services(ModManager.class, unsearched).forEach(this::registerFound);
            unsearched = null;
        }
        return Set.copyOf(builtIn.keySet());
    }

    private void registerFound(ModManager manager) {
        try {
            builtIn.putIfAbsent(typeOf(manager.getClass()), manager);
        } catch (IllegalArgumentException e) {
            Log.CORE.warn("A manager on the launch path is passed over: {}", ErrorText.describe(e));
        }
    }

    /** The types that have a manager now. */
    public Set<String> types() {
        Set<String> types = new TreeSet<>(builtInTypes(false));
        fromMods.values().forEach(managers -> types.addAll(managers.keySet()));
        return Collections.unmodifiableSet(types);
    }

    /** Defines a mod's layer over its snapshot, with the layers of the mods that it is bound to as parents. */
    public ModLayer layer(Snapshot snapshot, List<ModLayer> bound, ModuleOwners owners) throws BadInput {
        layers++;
        ModManager manager = builtIn.get(snapshot.manifest().type());
        ClassLoader libraries = manager == null ? null : manager.libraries().orElse(null);
        String loaderName = snapshot.name() + runtimeTag + layers;
        return new ModLayer(snapshot, bound, shared, libraries, owners, tempCopies, loaderName);
    }

    /** Whether a mod that has not been loaded before is to be enabled with its load. */
    public boolean enablesAtLoad(Manifest manifest) {
        ModManager manager = builtIn.get(manifest.type());
        return manager == null || manager.enablesAtLoad(manifest);
    }

    /** The mod that a loader of that name was made for. */
    public static String modOfLoader(String loaderName) {
        return loaderName.substring(0, Math.max(0, loaderName.lastIndexOf('#')));
    }

    /** Whether the name is that of a loader of one of this runtime's mods. */
    public boolean hasLoader(@Nullable String loaderName) {
        return loaderName != null && loaderName.contains(runtimeTag);
    }

    /**
     * Asks the manager of the mod's type for its entry. This runs mod code.
     *
     * @param provider the loaded mod that provides the manager, if a mod does
     * @param provided the managers of that mod
     */
    public ModEntry entry(ModContext mod, ModLayer layer, @Nullable ModLayer provider, Map<String, ModManager> provided)
            throws Exception {
        Map<String, ModManager> managers = builtIn;
        if (provider != null) {
            managers = provided;
            layer.openTo(provider);
        }
        ModManager manager = Objects.requireNonNull(managers.get(mod.manifest().type()), "its type has no manager");
        if (provider == null && !mod.manifest().isNative()) {
            layer.openToHost(manager.getClass().getModule());
        }
        return Objects.requireNonNull(manager.load(mod), "its manager returned no entry");
    }

    /** Makes the managers that a mod provides. This runs mod code. */
    public static Map<String, ModManager> managersOf(ModLayer layer) throws Exception {
        Map<String, ModManager> managers = new HashMap<>();
        for (Map.Entry<String, String> provided : layer.snapshot().managers().entrySet()) {
            managers.put(provided.getKey(), layer.instantiate(ModManager.class, provided.getValue()));
        }
        return managers;
    }

    public void register(String mod, Map<String, ModManager> managers) {
        if (managers.isEmpty()) {
            withdraw(mod);
        } else {
            fromMods.put(mod, managers);
        }
    }

    public void withdraw(String mod) {
        fromMods.remove(mod);
    }
}
