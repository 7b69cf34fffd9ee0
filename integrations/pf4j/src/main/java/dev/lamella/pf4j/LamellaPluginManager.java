package dev.lamella.pf4j;

import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import dev.lamella.core.Lamella;
import dev.lamella.core.LamellaBuilder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.pf4j.CompoundPluginDescriptorFinder;
import org.pf4j.DefaultExtensionFinder;
import org.pf4j.DefaultPluginManager;
import org.pf4j.ExtensionFinder;
import org.pf4j.ExtensionWrapper;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginDescriptorFinder;
import org.pf4j.PluginLoader;
import org.pf4j.PluginState;
import org.pf4j.PluginStateEvent;
import org.pf4j.PluginStatusProvider;
import org.pf4j.PluginWrapper;

/**
 * PF4J's own {@link DefaultPluginManager}, whose plugins run as Lamella's mods. Use it where you would use that class.
 *
 * <p>PF4J's code decides the states, the events, the dependencies and the extensions. Lamella makes the class loaders and runs {@code start}
 * and {@code stop}. Through {@link #lamella()} a plugin can also be updated as one transaction, which the listeners of this manager hear of.
 */
public class LamellaPluginManager extends DefaultPluginManager implements AutoCloseable {
    // PF4J's constructor calls initialize(), which sets these before any field initializer would run.
    @SuppressWarnings("NullAway.Init")
    PluginMods mods;

    @SuppressWarnings("NullAway.Init")
    ModExtensionFinder finder;

    /** The plugins whose {@link #startPlugin} is under way. */
    private final Set<String> starting = ConcurrentHashMap.newKeySet();

    /** For the folders that PF4J uses by default. */
    public LamellaPluginManager() {}

    /** For these folders of plugins. */
    public LamellaPluginManager(Path... pluginsRoots) {
        super(pluginsRoots);
    }

    /** For these folders of plugins. */
    public LamellaPluginManager(List<Path> pluginsRoots) {
        super(pluginsRoots);
    }

    /** Lamella's threads change the plugins too, so PF4J's plain collections are replaced. The map keeps its order. */
    @Override
    protected void initialize() {
        mods = new PluginMods(this);
        finder = new ModExtensionFinder(this);
        SpringCaches.prepare();
        super.initialize();
        plugins = Collections.synchronizedMap(plugins);
        pluginClassLoaders = Collections.synchronizedMap(pluginClassLoaders);
        unresolvedPlugins = new CopyOnWriteArrayList<>();
        resolvedPlugins = new CopyOnWriteArrayList<>();
        startedPlugins = new CopyOnWriteArrayList<>();
        pluginStateListeners = new CopyOnWriteArrayList<>(pluginStateListeners);
        if (!extensionFinder.equals(finder)) {
            throw new IllegalStateException(
                    "createExtensionFinder() must return the finder that super.createExtensionFinder() gives,"
                            + " because a new one would not find the plugins' files. Add your own finders to that one.");
        }
    }

    /** The runtime that the plugins run in. If this manager has its own, this starts it. */
    public final Lamella lamella() {
        return mods.lamella();
    }

    /**
     * The choices for this manager's own runtime. By default its home is the first folder of plugins, which only one runtime can use at a
     * time. Override this to choose another home, or to watch the files.
     */
    protected LamellaBuilder createRuntime() {
        return Lamella.at(getPluginsRoot());
    }

    /** Stops and unloads the plugins, and ends this manager's own runtime. A runtime that it was attached to goes on. */
    @Override
    public void close() {
        mods.closeOwnRuntime();
    }

    /** It gives no class loader. A plugin gets its mod's once its dependencies have been resolved. */
    @Override
    protected final PluginLoader createPluginLoader() {
        return new PluginLoader() {
            @Override
            public boolean isApplicable(Path plugin) {
                return true;
            }

            @Override
            public @Nullable ClassLoader loadPlugin(Path plugin, PluginDescriptor descriptor) {
                return null;
            }
        };
    }

    @Override
    protected final PluginWrapper createPluginWrapper(
            PluginDescriptor descriptor, Path path, @Nullable ClassLoader none) {
        return new ModWrapper(this, descriptor, path, getPluginFactory());
    }

    @Override
    protected PluginDescriptorFinder createPluginDescriptorFinder() {
        return new CompoundPluginDescriptorFinder()
                .add(new Descriptor.Finder())
                .add(super.createPluginDescriptorFinder());
    }

    @Override
    protected PluginStatusProvider createPluginStatusProvider() {
        String folder = System.getProperty(PLUGINS_DIR_CONFIG_PROPERTY_NAME);
        return new StatusFiles(folder != null ? Path.of(folder) : getPluginsRoot());
    }

    /** It is a {@link DefaultExtensionFinder}, to which a subclass may add others. */
    @Override
    protected ExtensionFinder createExtensionFinder() {
        addPluginStateListener(finder);
        return finder;
    }

    /** A plugin that an update has unloaded for the moment is waited for. */
    @Override
    public PluginWrapper getPlugin(String id) {
        PluginWrapper plugin = listed(id);
        if (plugin != null || Thread.currentThread() instanceof Mods.NeverWaits) {
            return plugin;
        }
        try (Registration lookUp = mods.keepUpdatesOut()) {
            return listed(id);
        }
    }

    PluginWrapper listed(String id) {
        return super.getPlugin(id);
    }

    @Override
    public @Nullable ClassLoader getPluginClassLoader(String id) {
        PluginWrapper plugin = getPlugin(id);
        return plugin == null ? null : plugin.getPluginClassLoader();
    }

    @Override
    public @Nullable PluginWrapper whichPlugin(Class<?> type) {
        return ExtensionHandle.pluginOf(type)
                .map(this::getPlugin)
                .or(() -> mods.entryOf(type.getClassLoader()).map(PluginEntry::wrapper))
                .orElse(null);
    }

    /** For an interface, each plugin's extension comes as a handle, whose calls wait out an update and then reach the new version. */
    @Override
    public <T> List<T> getExtensions(Class<T> type) {
        try (Registration lookUp = mods.keepUpdatesOut()) {
            List<T> extensions = new ArrayList<>();
            for (ExtensionWrapper<T> found : extensionFinder.find(type)) {
                Class<?> source = found.getDescriptor().extensionClass;
                Optional<PluginEntry> plugin = mods.entryOf(source.getClassLoader());
                List<T> made = getExtensions(List.of(found));
                if (made.isEmpty()) {
                    // PF4J only logs this, and a probation must hear of it.
                    plugin.ifPresent(
                            entry -> entry.mod.countCall(0, "the extension " + source.getName() + " cannot be made"));
                }
                for (T extension : made) {
                    extensions.add(plugin.map(entry -> entry.handles.of(type, source, extension))
                            .orElse(extension));
                }
            }
            return extensions;
        }
    }

    /** Each plugin whose dependencies are there gets its mod before PF4J announces it as resolved. */
    @Override
    protected void resolvePlugins() {
        List<ModWrapper> arriving = resolveDependencies().getSortedPlugins().stream()
                .map(id -> (ModWrapper) getPlugin(id))
                .filter(unresolvedPlugins::contains)
                .toList();
        mods.load(arriving);
        super.resolvePlugins();
        mods.relinkOptionalUsersOf(arriving);
    }

    /** PF4J would go round for ever if two plugins depend on each other optionally. */
    @Override
    public PluginState startPlugin(String id) {
        checkPluginId(id);
        if (!starting.add(id)) {
            return getPlugin(id).getPluginState();
        }
        try {
            return super.startPlugin(id);
        } finally {
            starting.remove(id);
        }
    }

    /** A plugin stops only after all that need it. PF4J would stop a dependent before that dependent's own dependents. */
    @Override
    protected PluginState stopPlugin(String id, boolean stopDependents) {
        checkPluginId(id);
        if (getPlugin(id).getPluginState().isStarted()) {
            dependentsOf(id).forEach(dependent -> stopPlugin(dependent, true));
        }
        return super.stopPlugin(id, false);
    }

    @Override
    protected boolean unloadPlugin(String id, boolean unloadDependents, boolean resolveDependencies) {
        var plugin = (ModWrapper) getPlugin(id);
        if (plugin != null || unloadDependents) {
            dependentsOf(id).forEach(dependent -> unloadPlugin(dependent, true, false));
        }
        try {
            return super.unloadPlugin(id, false, resolveDependencies);
        } finally {
            if (plugin != null && plugin.getPluginState() == PluginState.UNLOADED) {
                startedPlugins.removeAll(List.of(plugin));
                mods.unload(plugin);
            }
        }
    }

    @Override
    public void unloadPlugins() {
        super.unloadPlugins();
        mods.closeOwnRuntimeIfEmpty();
    }

    @Override
    public boolean deletePlugin(String id) {
        checkPluginId(id);
        var plugin = (ModWrapper) getPlugin(id);
        Optional<Path> location = plugin.entry().map(entry -> entry.mod.location());
        plugin.prepareDelete();
        boolean deleted = super.deletePlugin(id);
        // A zip that the runtime has loaded by itself was unpacked elsewhere, and PF4J knows only that folder.
        boolean isLeft = getPlugin(id) == null && location.filter(Files::exists).isPresent();
        return isLeft ? mods.remove(id) : deleted;
    }

    /** The runtime may have changed the plugins since PF4J last resolved them. */
    private List<String> dependentsOf(String id) {
        return getPlugins().stream()
                .filter(plugin -> plugin.getDescriptor().getDependencies().stream()
                        .anyMatch(needed ->
                                !needed.isOptional() && needed.getPluginId().equals(id)))
                .map(PluginWrapper::getPluginId)
                .toList();
    }

    /** It takes no lock, because a listener may wait for an operation of the runtime that fires events too. */
    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    protected void firePluginStateEvent(PluginStateEvent event) {
        if (event.getPluginState() != event.getOldState()) {
            mods.updateServices();
            pluginStateListeners.forEach(listener -> listener.pluginStateChanged(event));
        }
    }

    /** The state in which PF4J would leave a plugin that it has just loaded. */
    PluginState stateAtLoad(PluginWrapper plugin) {
        boolean allowed = !isPluginDisabled(plugin.getPluginId()) && isPluginValid(plugin);
        return allowed ? PluginState.RESOLVED : PluginState.DISABLED;
    }

    /** Does what {@link #enablePlugin} does for a plugin that the runtime is about to start, and tells whether it may start. */
    boolean admit(PluginWrapper plugin) {
        if (!isPluginValid(plugin)) {
            return false;
        }
        pluginStatusProvider.enablePlugin(plugin.getPluginId());
        return true;
    }

    /** Makes PF4J's lists agree with the state of a plugin that the runtime has changed. It takes the place of another version. */
    @SuppressWarnings("SynchronizeOnNonFinalField") // The finder is set once, and each look-up locks it.
    void record(ModWrapper plugin) {
        synchronized (finder) {
            PluginState state = plugin.getPluginState();
            int place = resolvedPlugins.indexOf(plugin);
            unresolvedPlugins.remove(plugin);
            startedPlugins.remove(plugin);
            if (state == PluginState.UNLOADED) {
                plugins.remove(plugin.getPluginId());
                resolvedPlugins.remove(plugin);
            } else {
                plugins.put(plugin.getPluginId(), plugin);
                if (place < 0) {
                    resolvedPlugins.add(plugin);
                } else {
                    resolvedPlugins.set(place, plugin);
                }
            }
            if (state.isStarted()) {
                startedPlugins.add(plugin);
            }
            finder.forget();
        }
    }

    /** A listener that a plugin has left behind would keep that plugin in memory. */
    void removeListenersOf(ClassLoader plugin) {
        pluginStateListeners.removeIf(listener -> listener.getClass().getClassLoader() == plugin);
    }
}
