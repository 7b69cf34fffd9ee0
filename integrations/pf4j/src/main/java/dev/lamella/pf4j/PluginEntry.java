package dev.lamella.pf4j;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.ModState;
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
        manager.plugins.put(mod.name(), this);
        mod.own(() -> manager.plugins.remove(mod.name(), this));
        announce(mod, PluginState.RESOLVED);
    }

    @Override
    public void onEnable(ModContext mod) throws ClassNotFoundException {
        String className = wrapper.getDescriptor().getPluginClass();
        // PF4J's factories log a failure and give null, so the likeliest one is provoked here.
        Class.forName(className, false, mod.classLoader());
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
