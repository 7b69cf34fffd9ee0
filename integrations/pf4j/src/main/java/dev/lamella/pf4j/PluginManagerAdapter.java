package dev.lamella.pf4j;

import dev.lamella.api.Events;
import dev.lamella.api.Mods;
import dev.lamella.api.Outcome;
import dev.lamella.api.Problem;
import dev.lamella.api.Registration;
import dev.lamella.api.Services;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pf4j.AbstractPluginManager;
import org.pf4j.DefaultVersionManager;
import org.pf4j.ExtensionFactory;
import org.pf4j.Plugin;
import org.pf4j.PluginManager;
import org.pf4j.PluginNotFoundException;
import org.pf4j.PluginRuntimeException;
import org.pf4j.PluginState;
import org.pf4j.PluginStateEvent;
import org.pf4j.PluginStateListener;
import org.pf4j.PluginWrapper;
import org.pf4j.RuntimeMode;
import org.pf4j.VersionManager;

/** PF4J's interface over a runtime, as the host or one plugin sees it. An operation that fails throws {@link PluginRuntimeException}. */
final class PluginManagerAdapter implements PluginManager {
    private final Pf4jManager manager;
    private final Mods mods;
    private final Services services;
    private final Events events;
    private final Map<PluginStateListener, Registration> listeners = new ConcurrentHashMap<>();

    PluginManagerAdapter(Pf4jManager manager, Mods mods, Services services, Events events) {
        this.manager = manager;
        this.mods = mods;
        this.services = services;
        this.events = events;
    }

    private Stream<PluginEntry> entries() {
        return mods.all().stream().flatMap(mod -> Stream.ofNullable(manager.plugins.get(mod)));
    }

    @Override
    public List<PluginWrapper> getPlugins() {
        return entries().map(entry -> entry.wrapper).collect(Collectors.toList());
    }

    @Override
    public List<PluginWrapper> getPlugins(PluginState state) {
        return getPlugins().stream()
                .filter(plugin -> plugin.getPluginState() == state)
                .collect(Collectors.toList());
    }

    @Override
    public List<PluginWrapper> getResolvedPlugins() {
        return getPlugins();
    }

    /** A plugin that cannot be resolved is never loaded, so it has no wrapper. */
    @Override
    public List<PluginWrapper> getUnresolvedPlugins() {
        return List.of();
    }

    @Override
    public List<PluginWrapper> getStartedPlugins() {
        return getPlugins(PluginState.STARTED);
    }

    @Override
    public @Nullable PluginWrapper getPlugin(String id) {
        PluginEntry entry = entryOrNull(id);
        return entry == null ? null : entry.wrapper;
    }

    @Override
    public @Nullable PluginWrapper whichPlugin(Class<?> type) {
        return mods.owner(type).map(mod -> getPlugin(mod.name())).orElse(null);
    }

    @Override
    public ClassLoader getPluginClassLoader(String id) {
        return entry(id).wrapper.getPluginClassLoader();
    }

    private @Nullable PluginEntry entryOrNull(String id) {
        return mods.find(id).map(manager.plugins::get).orElse(null);
    }

    private PluginEntry entry(String id) {
        PluginEntry entry = entryOrNull(id);
        if (entry == null) {
            throw new PluginNotFoundException(id);
        }
        return entry;
    }

    private static boolean await(CompletableFuture<Outcome> operation) {
        List<Problem> problems = operation.join().problems();
        if (!problems.isEmpty()) {
            throw new PluginRuntimeException(
                    "{}", problems.stream().map(Problem::message).collect(Collectors.joining(" ")));
        }
        return true;
    }

    @Override
    public void loadPlugins() {
        throw new UnsupportedOperationException(
                "Lamella.start() loads the plugins, and mods().load(id) a further one.");
    }

    @Override
    public String loadPlugin(Path plugin) {
        throw new UnsupportedOperationException(
                "Use mods().install(List.of(path)), which also starts the plugin or updates it.");
    }

    @Override
    public void startPlugins() {
        getPlugins().forEach(plugin -> startPlugin(plugin.getPluginId()));
    }

    @Override
    public PluginState startPlugin(String id) {
        await(mods.find(id).isPresent() ? mods.enable(id, true) : mods.load(id));
        return entry(id).wrapper.getPluginState();
    }

    @Override
    public void stopPlugins() {
        getPlugins().forEach(plugin -> stopPlugin(plugin.getPluginId()));
    }

    @Override
    public PluginState stopPlugin(String id) {
        PluginWrapper plugin = entry(id).wrapper;
        await(mods.disable(id, true));
        return plugin.getPluginState();
    }

    @Override
    public void unloadPlugins() {
        getPlugins().forEach(plugin -> unloadPlugin(plugin.getPluginId()));
    }

    @Override
    public boolean unloadPlugin(String id) {
        return getPlugin(id) != null && await(mods.unload(id, true));
    }

    @Override
    public boolean disablePlugin(String id) {
        return stopPlugin(id) != PluginState.STARTED;
    }

    @Override
    public boolean enablePlugin(String id) {
        return startPlugin(id) == PluginState.STARTED;
    }

    @Override
    public boolean deletePlugin(String id) {
        Plugin plugin = entry(id).wrapper.getPlugin();
        stopPlugin(id);
        if (plugin != null) {
            plugin.delete();
        }
        return await(mods.remove(List.of(id), true));
    }

    /** {@code null} stands for the host. */
    private Extensions extensionsOf(@Nullable String id) {
        PluginEntry entry = id == null ? null : entryOrNull(id);
        return id == null ? manager.hostExtensions : entry == null ? Extensions.NONE : entry.extensions;
    }

    @Override
    public List<Class<?>> getExtensionClasses(@Nullable String id) {
        return new ArrayList<>(extensionsOf(id).classes);
    }

    @Override
    public <T> List<Class<? extends T>> getExtensionClasses(Class<T> type) {
        Stream<Extensions> all =
                Stream.concat(Stream.of(manager.hostExtensions), entries().map(entry -> entry.extensions));
        return subtypes(
                type,
                all.flatMap(extensions -> extensions.classes.stream())
                        .sorted(Comparator.comparingInt(Extensions::ordinalOf)));
    }

    @Override
    public <T> List<Class<? extends T>> getExtensionClasses(Class<T> type, @Nullable String id) {
        return subtypes(type, extensionsOf(id).classes.stream());
    }

    private static <T> List<Class<? extends T>> subtypes(Class<T> type, Stream<Class<?>> classes) {
        return classes.filter(type::isAssignableFrom)
                .<Class<? extends T>>map(found -> found.asSubclass(type))
                .collect(Collectors.toList());
    }

    @Override
    public Set<String> getExtensionClassNames(@Nullable String id) {
        return extensionsOf(id).classes.stream()
                .map(Class::getName)
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    @Override
    public <T> List<T> getExtensions(Class<T> type) {
        return new ArrayList<>(services.all(type));
    }

    @Override
    public <T> List<T> getExtensions(Class<T> type, @Nullable String id) {
        return getExtensions(id).stream()
                .filter(type::isInstance)
                .map(type::cast)
                .collect(Collectors.toList());
    }

    @Override
    public List<Object> getExtensions(@Nullable String id) {
        return new ArrayList<>(extensionsOf(id).instances);
    }

    @Override
    public ExtensionFactory getExtensionFactory() {
        return manager.extensionFactory;
    }

    @Override
    public RuntimeMode getRuntimeMode() {
        return RuntimeMode.byName(
                System.getProperty(AbstractPluginManager.MODE_PROPERTY_NAME, RuntimeMode.DEPLOYMENT.toString()));
    }

    @Override
    public void addPluginStateListener(PluginStateListener listener) {
        Registration earlier = listeners.put(listener, events.on(PluginStateEvent.class, listener::pluginStateChanged));
        if (earlier != null) {
            earlier.close();
        }
    }

    @Override
    public void removePluginStateListener(PluginStateListener listener) {
        Registration registration = listeners.remove(listener);
        if (registration != null) {
            registration.close();
        }
    }

    @Override
    public void setSystemVersion(String version) {
        manager.systemVersion = version;
    }

    @Override
    public String getSystemVersion() {
        return manager.systemVersion;
    }

    @Override
    @SuppressWarnings("deprecation")
    public Path getPluginsRoot() {
        return getPluginsRoots().stream()
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("No plugin is loaded."));
    }

    /** The folders that the loaded plugins lie in. */
    @Override
    public List<Path> getPluginsRoots() {
        return entries()
                .flatMap(
                        entry -> Stream.ofNullable(entry.wrapper.getPluginPath().getParent()))
                .distinct()
                .toList();
    }

    @Override
    public VersionManager getVersionManager() {
        return new DefaultVersionManager();
    }
}
