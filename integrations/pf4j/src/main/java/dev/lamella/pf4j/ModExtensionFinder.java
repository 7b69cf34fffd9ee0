package dev.lamella.pf4j;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.Registration;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pf4j.DefaultExtensionFinder;
import org.pf4j.ExtensionWrapper;
import org.pf4j.IndexedExtensionFinder;
import org.pf4j.Plugin;
import org.pf4j.PluginManager;
import org.pf4j.PluginStateEvent;
import org.pf4j.PluginWrapper;
import org.pf4j.ServiceProviderExtensionFinder;
import org.pf4j.processor.ExtensionStorage;

/** PF4J's extension finders, told where a mod's own files are. A look-up waits out an update, and is safe from several threads. */
final class ModExtensionFinder extends DefaultExtensionFinder {
    private final LamellaPluginManager manager;
    private final Indexed indexed;

    ModExtensionFinder(LamellaPluginManager manager) {
        super(manager);
        this.manager = manager;
        indexed = new Indexed(manager);
        finders.clear();
        finders.add(indexed);
    }

    /** The classes that a version's own {@code extensions.idx} files name, whether or not the manager lists that version yet. */
    static Set<String> indexOf(PluginEntry plugin) {
        Set<String> names = new LinkedHashSet<>();
        for (URL index : ownResources(plugin.wrapper(), IndexedExtensionFinder.EXTENSIONS_RESOURCE)) {
            try (InputStream in = index.openStream()) {
                ExtensionStorage.read(
                        new StringReader(new String(in.readAllBytes(), UTF_8).replace("\uFEFF", "")), names);
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot read " + index, e);
            }
        }
        return names;
    }

    /** A plugin's class loader also finds the resources of its dependencies and of the application. */
    private static List<URL> ownResources(PluginWrapper plugin, String name) {
        PluginEntry entry = ((ModWrapper) plugin).entry().orElse(null);
        if (entry == null) {
            return List.of();
        }
        Set<String> others = Stream.concat(entry.ancestors().stream(), Stream.of(Plugin.class.getClassLoader()))
                .flatMap(parent -> parent.resources(name))
                .map(URL::toString)
                .collect(Collectors.toSet());
        return entry.mod
                .classLoader()
                .resources(name)
                .filter(url -> !others.contains(url.toString()))
                .toList();
    }

    @Override
    public DefaultExtensionFinder addServiceProviderExtensionFinder() {
        return add(new ServiceProviderExtensionFinder(manager) {
            @Override
            protected Enumeration<URL> findStorageResources(PluginWrapper plugin, String name) {
                return Collections.enumeration(ownResources(plugin, name));
            }
        });
    }

    private static final class Indexed extends IndexedExtensionFinder {
        Indexed(PluginManager manager) {
            super(manager);
        }

        /** Each version's index is read once, where PF4J reads all of them again after each event. */
        @Override
        public Map<String, Set<String>> readPluginsStorages() {
            Map<String, Set<String>> storages = new LinkedHashMap<>();
            for (PluginWrapper plugin : pluginManager.getPlugins()) {
                ((ModWrapper) plugin).entry().ifPresent(entry -> {
                    // PF4J fills such a set, which decides the order of extensions with the same ordinal.
                    Set<String> names = new HashSet<>();
                    entry.index().forEach(names::add);
                    storages.put(plugin.getPluginId(), names);
                });
            }
            return storages;
        }

        void forget() {
            entries = null;
            extensionInfos = null;
        }
    }

    synchronized void forget() {
        indexed.forget();
    }

    @Override
    public synchronized void pluginStateChanged(PluginStateEvent event) {
        forget();
        super.pluginStateChanged(event);
    }

    @Override
    public <T> List<ExtensionWrapper<T>> find(Class<T> type) {
        return lookUp(() -> super.find(type));
    }

    @Override
    public <T> List<ExtensionWrapper<T>> find(Class<T> type, @Nullable String id) {
        return lookUp(() -> super.find(type, id));
    }

    @Override
    @SuppressWarnings("rawtypes") // PF4J declares it so.
    public List<ExtensionWrapper> find(@Nullable String id) {
        return lookUp(() -> super.find(id));
    }

    @Override
    public Set<String> findClassNames(@Nullable String id) {
        return lookUp(() -> super.findClassNames(id));
    }

    private <T> T lookUp(Supplier<T> search) {
        try (Registration call = manager.mods.keepUpdatesOut()) {
            synchronized (this) {
                return search.get();
            }
        }
    }
}
