package dev.lamella.pf4j;

import dev.lamella.api.Mod;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.Version;
import dev.lamella.pf4j.ModWrapper.Driver;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.pf4j.Plugin;
import org.pf4j.PluginDependency;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginState;
import org.pf4j.PluginStateEvent;

/**
 * One load of a plugin: an enable is its {@code start}, and a disable its {@code stop}. If the runtime has asked for a step, this class
 * also changes the plugin's state and tells the listeners, as PF4J's manager does for its own steps.
 */
final class PluginEntry implements ModEntry {
    final ModContext mod;
    final ExtensionHandles handles;

    private final LamellaPluginManager manager;
    private volatile @Nullable ModWrapper wrapper;
    private volatile @Nullable Throwable failure;
    private @Nullable Set<String> index;
    /** The state that the listeners have last heard of, while they are behind. */
    private volatile @Nullable PluginState announced;
    /** Whether this version is starting beside an older one, which the manager still lists. */
    private volatile boolean isStaged;

    PluginEntry(LamellaPluginManager manager, ModContext mod) {
        this.manager = manager;
        this.mod = mod;
        this.handles = new ExtensionHandles(manager, this);
    }

    ModWrapper wrapper() {
        return Objects.requireNonNull(wrapper);
    }

    /** The names of its extensions' classes. */
    synchronized Set<String> index() {
        index = index != null ? index : ModExtensionFinder.indexOf(this);
        return index;
    }

    /** What the plugin has thrown in the step that PF4J has asked for. */
    @Nullable
    Throwable takeFailure() {
        Throwable thrown = failure;
        failure = null;
        return thrown;
    }

    /** Whether this version can see another's classes. */
    boolean sees(PluginEntry other) {
        return ancestors().contains(other.mod.classLoader());
    }

    /** The class loaders of the mods that it is bound to, however indirectly. */
    Set<ClassLoader> ancestors() {
        Set<ClassLoader> loaders = new HashSet<>();
        for (Deque<ModuleLayer> rest = new ArrayDeque<>(mod.layer().parents()); !rest.isEmpty(); ) {
            ModuleLayer layer = rest.remove();
            ClassLoader loader = layer.modules().stream()
                    .findAny()
                    .map(Module::getClassLoader)
                    .orElse(null);
            if (loader instanceof ModContext.Source && loaders.add(loader)) {
                rest.addAll(layer.parents());
            }
        }
        return loaders;
    }

    @Override
    public void onLoad(ModContext unused) {
        PluginDescriptor descriptor = new Descriptor(mod.manifest().extraInfo()).forPf4j();
        var listed = (ModWrapper) manager.getPlugin(descriptor.getPluginId());
        boolean isAwaited = listed != null && listed.entry().isEmpty() && listed.driver == Driver.NOBODY;
        if (!isAwaited) {
            requireVersions(descriptor);
        }
        ModWrapper plugin = isAwaited
                ? Objects.requireNonNull(listed)
                : (ModWrapper) manager.createPluginWrapper(descriptor, pluginPath(), null);
        wrapper = plugin;
        plugin.bind(this);
        manager.mods.entries.put(mod.classLoader(), this);
        if (!isAwaited) {
            isStaged = listed != null && listed.entry().isPresent();
            change(manager.mods.earlierStateOf(plugin.getPluginId()).orElseGet(() -> manager.stateAtLoad(plugin)));
            announce();
        }
    }

    /** As in PF4J, the path of a zipped plugin is a folder with its files. */
    private Path pluginPath() {
        return PluginsFolder.isZip(mod.location()) ? mod.codeDir() : mod.location();
    }

    private void requireVersions(PluginDescriptor descriptor) {
        for (PluginDependency needed : descriptor.getDependencies()) {
            Optional<String> version = mod.mods()
                    .find(Pf4jFormat.modName(needed.getPluginId()))
                    .map(Mod::manifest)
                    .flatMap(other -> new Descriptor(other.extraInfo())
                            .get("version")
                            .or(() -> other.version().map(Version::toString)));
            String range = needed.getPluginVersionSupport();
            if (!needed.isOptional()
                    && version.isPresent()
                    && !manager.getVersionManager().checkVersionConstraint(version.get(), range)) {
                throw new ModRefusal("it needs " + needed.getPluginId() + " in the range " + range
                        + ", and that plugin has the version " + version.get()
                        + ". Install versions that fit each other.");
            }
        }
    }

    @Override
    public void onEnable(ModContext unused) {
        Driver driver = wrapper().driver;
        if (driver == Driver.RUNTIME && !manager.admit(wrapper())) {
            throw new ModRefusal("it requires the application in the version "
                    + wrapper().getDescriptor().getRequires() + ", and this is " + manager.getSystemVersion() + ".");
        }
        if (driver != Driver.NOBODY) {
            call(Plugin::start);
        }
        ExtensionServices.offer(manager, this);
        if (driver == Driver.RUNTIME) {
            wrapper().setFailedException(null);
            change(PluginState.STARTED);
        }
    }

    /** Only now can a listener call the plugin's extensions. */
    @Override
    public void onReady(ModContext unused) {
        if (wrapper().driver == Driver.RUNTIME) {
            announce();
            var unusedReloads = manager.mods.relinkOptionalUsersOf(wrapper());
        }
    }

    @Override
    public void onDisable(ModContext unused) {
        // Callers have switched to a successor that has started, so look-ups must find it from now on.
        successor().filter(next -> next.wrapper().getPluginState().isStarted()).ifPresent(PluginEntry::unstage);
        if (wrapper().driver != Driver.NOBODY) {
            call(Plugin::stop);
        }
        if (wrapper().driver == Driver.RUNTIME) {
            change(PluginState.STOPPED);
            announce();
        }
    }

    @Override
    public void onUnload(ModContext unused) {
        try {
            if (wrapper().driver == Driver.RUNTIME) {
                change(PluginState.UNLOADED);
                announce();
                successor().ifPresent(PluginEntry::succeed);
            }
        } finally {
            manager.mods.entries.remove(mod.classLoader());
            manager.removeListenersOf(mod.classLoader());
            handles.release();
            wrapper().unbind();
            SpringCaches.forget(mod.classLoader());
        }
    }

    private void call(Consumer<Plugin> step) {
        try {
            step.accept(plugin());
        } catch (Throwable e) {
            if (wrapper().driver == Driver.PF4J) {
                failure = e;
            } else {
                wrapper().setFailedException(e);
                change(PluginState.FAILED);
                announce();
            }
            throw e;
        }
    }

    private Plugin plugin() {
        Plugin plugin = wrapper().realPlugin();
        if (plugin == null) {
            throw new ModRefusal("its plugin class " + wrapper().getDescriptor().getPluginClass()
                    + " is missing or cannot be constructed, as the log tells. Correct the name in its descriptor,"
                    + " or give the manager a PluginFactory that can construct it.");
        }
        return plugin;
    }

    private Optional<PluginEntry> successor() {
        return isStaged
                ? Optional.empty()
                : manager.mods.entries.values().stream()
                        .filter(other -> !other.equals(this) && other.mod.name().equals(mod.name()))
                        .findAny();
    }

    private void unstage() {
        manager.record(wrapper());
    }

    /** The listeners hear of a version that has started beside its predecessor only once that one is gone. */
    private void succeed() {
        isStaged = false;
        unstage();
        PluginState state = wrapper().getPluginState();
        if (announced == PluginState.CREATED) {
            fire(new PluginStateEvent(manager, wrapper(), PluginState.CREATED) {
                @Override
                public PluginState getPluginState() {
                    return PluginState.RESOLVED;
                }
            });
            announced = state.isStarted() ? PluginState.RESOLVED : null;
        }
    }

    @SuppressWarnings("ReferenceEquality") // Two versions' wrappers are equal.
    private void change(PluginState state) {
        ModWrapper plugin = wrapper();
        announced = Objects.requireNonNullElse(announced, plugin.getPluginState());
        plugin.setPluginState(state);
        var listed = (ModWrapper) manager.getPlugin(plugin.getPluginId());
        if (listed == null || listed == plugin || listed.entry().isEmpty()) {
            manager.record(plugin);
        }
    }

    private void announce() {
        PluginState earlier = announced;
        if (earlier != null && !isStaged) {
            announced = null;
            fire(new PluginStateEvent(manager, wrapper(), earlier));
        }
    }

    /** A listener's failure must not fail the plugin's step. */
    private void fire(PluginStateEvent event) {
        try {
            manager.firePluginStateEvent(event);
        } catch (RuntimeException e) {
            mod.logger().error("A listener has failed on the state {}.", event.getPluginState(), e);
        }
    }
}
