package dev.lamella.pf4j;

import dev.lamella.api.Mod;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.ModState;
import java.util.List;
import java.util.stream.Stream;
import org.pf4j.Plugin;
import org.pf4j.PluginState;
import org.pf4j.PluginStateEvent;
import org.pf4j.PluginWrapper;

/** One load of a plugin: an enable is its {@code start}, and a disable its {@code stop}. */
final class PluginEntry implements ModEntry {
    final PluginWrapper wrapper;
    private final Pf4jManager manager;
    volatile Extensions extensions = Extensions.NONE;
    private PluginState announced = PluginState.CREATED;

    PluginEntry(Pf4jManager manager, PluginWrapper wrapper) {
        this.manager = manager;
        this.wrapper = wrapper;
    }

    @Override
    public void onLoad(ModContext mod) {
        manager.plugins.put(mod, this);
        mod.own(() -> manager.plugins.remove(mod));
        announce(mod, PluginState.RESOLVED);
    }

    @Override
    public void onEnable(ModContext mod) {
        try {
            start(mod);
        } catch (RuntimeException | Error e) {
            wrapper.setFailedException(e);
            announce(mod, PluginState.FAILED);
            throw e;
        }
    }

    private void start(ModContext mod) {
        String className = wrapper.getDescriptor().getPluginClass();
        if (mod.classLoader().getResource(className.replace('.', '/') + ".class") == null) {
            throw new ModRefusal(
                    "it has no class " + className + ", which its descriptor names as the plugin's. Correct the name.");
        }
        Plugin plugin = wrapper.getPlugin();
        if (plugin == null) {
            throw new ModRefusal(
                    "its plugin class " + className
                            + " cannot be constructed, as the log tells. If it has parameters of the application's, give Pf4jManager the application's PluginFactory.");
        }
        plugin.start();
        try {
            extensions = Extensions.offer(
                    mod.classLoader(),
                    parentsOf(mod),
                    manager.extensionFactory,
                    mod.services(),
                    id -> id.equals(mod.name())
                            || mod.mods()
                                    .find(id)
                                    .filter(other -> other.state() == ModState.ENABLED)
                                    .isPresent(),
                    mod.logger());
        } catch (RuntimeException | Error e) {
            plugin.stop();
            throw e;
        }
        wrapper.setPluginState(PluginState.STARTED);
    }

    private static List<ClassLoader> parentsOf(ModContext mod) {
        Stream<ClassLoader> dependencies = Stream.concat(
                        mod.manifest().dependencies().stream(), mod.manifest().optionalDependencies().stream())
                .flatMap(relation -> mod.mods().find(relation.name()).stream())
                .map(Mod::classLoader);
        return Stream.concat(dependencies, Stream.of(Plugin.class.getClassLoader()))
                .toList();
    }

    /** Only now can a listener find the plugin's extensions. */
    @Override
    public void onReady(ModContext mod) {
        announce(mod, PluginState.STARTED);
    }

    @Override
    public void onDisable(ModContext mod) {
        extensions = Extensions.NONE;
        try {
            wrapper.getPlugin().stop();
        } finally {
            announce(mod, PluginState.STOPPED);
        }
    }

    @Override
    public void onUnload(ModContext mod) {
        announce(mod, PluginState.UNLOADED);
    }

    private void announce(ModContext mod, PluginState state) {
        var event = new PluginStateEvent(wrapper.getPluginManager(), wrapper, announced);
        announced = state;
        wrapper.setPluginState(state);
        mod.events().publish(event);
    }
}
