package dev.lamella.pf4j;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.pf4j.AbstractPluginManager;
import org.pf4j.Plugin;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginFactory;
import org.pf4j.PluginWrapper;

/** The wrapper of a plugin that runs as a mod. It has a class loader only while that mod is loaded. */
final class ModWrapper extends PluginWrapper {
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    /** Who has asked for the step that the plugin's mod is taking. */
    enum Driver {
        /** The runtime has. So the mod's entry changes the plugin's state, and tells the listeners. */
        RUNTIME,
        /** PF4J's manager has. The entry calls the plugin, and PF4J does the rest. */
        PF4J,
        /** The mod only catches up with the state that PF4J has given the plugin. */
        NOBODY
    }

    volatile Driver driver = Driver.RUNTIME;

    private final LamellaPluginManager manager;
    private final PluginFactory factory;
    private volatile @Nullable PluginEntry entry;
    private volatile @Nullable Plugin plugin;

    ModWrapper(LamellaPluginManager manager, PluginDescriptor descriptor, Path path, PluginFactory factory) {
        super(manager, descriptor, path, null);
        this.manager = manager;
        this.factory = factory;
    }

    Optional<PluginEntry> entry() {
        return Optional.ofNullable(entry);
    }

    void bind(PluginEntry loaded) {
        entry = loaded;
    }

    /** An application may keep the wrapper, so it lets go of all that leads to the plugin's classes. */
    void unbind() {
        entry = null;
        plugin = null;
        Throwable failure = getFailedException();
        if (failure != null) {
            setFailedException(new Remembered(failure.toString()));
        }
    }

    /** It has no stack trace, since one keeps the classes of its frames in memory. */
    @SuppressWarnings("serial")
    private static final class Remembered extends RuntimeException {
        Remembered(String message) {
            super(message, null, false, false);
        }
    }

    @Override
    public @Nullable ClassLoader getPluginClassLoader() {
        return entry().map(loaded -> loaded.mod.classLoader()).orElse(null);
    }

    /**
     * PF4J's manager starts and stops a plugin from private methods, by calling what this gives. So the manager alone gets a stand-in that
     * asks the runtime to do so, with its time-outs and its wait for running calls.
     */
    @Override
    public @Nullable Plugin getPlugin() {
        return STACK.getCallerClass() == AbstractPluginManager.class ? new StandIn(plugin) : realPlugin();
    }

    synchronized @Nullable Plugin realPlugin() {
        if (plugin == null && entry != null) {
            plugin = factory.create(this);
        }
        return plugin;
    }

    /** PF4J calls {@link Plugin#delete} after the unload, so the plugin must be made before that. */
    void prepareDelete() {
        var unused = realPlugin();
    }

    private final class StandIn extends Plugin {
        private final @Nullable Plugin real;

        StandIn(@Nullable Plugin real) {
            this.real = real;
        }

        @Override
        public void start() {
            manager.mods.start(ModWrapper.this);
        }

        @Override
        public void stop() {
            manager.mods.stop(ModWrapper.this);
        }

        @Override
        public void delete() {
            if (real != null) {
                real.delete();
            }
        }
    }
}
