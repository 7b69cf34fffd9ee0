package dev.lamella.benchmark.host;

import java.nio.file.Files;
import java.nio.file.Path;
import org.pf4j.DefaultPluginManager;
import org.pf4j.JarPluginManager;
import org.pf4j.PluginManager;

/** PF4J with its defaults. */
@SuppressWarnings("NullAway.Init")
public final class Pf4jHost extends Host {
    private PluginManager manager;

    public static void main(String[] args) {
        new Pf4jHost().serve(args);
    }

    @Override
    void start(Path dir, Path storage) {
        // The manager for jars alone spares PF4J the search for other kinds of plugin.
        Path mods = dir.resolve("mods");
        manager =
                Files.exists(mods.resolve("m00000.jar")) ? new JarPluginManager(mods) : new DefaultPluginManager(mods);
        manager.loadPlugins();
        manager.startPlugins();
    }

    @Override
    void reload(String mod) {
        Path path = manager.getPlugin(mod).getPluginPath();
        manager.unloadPlugin(mod);
        manager.startPlugin(manager.loadPlugin(path));
    }

    /** PF4J keeps nothing for its next start, and none of the plugins has anything to stop. */
    @Override
    void stop() {}
}
