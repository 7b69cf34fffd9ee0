package dev.lamella.pf4j;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.ModRuntime;
import dev.lamella.api.ModType;
import dev.lamella.core.Lamella;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.pf4j.DefaultExtensionFactory;
import org.pf4j.DefaultPluginFactory;
import org.pf4j.ExtensionFactory;
import org.pf4j.PluginFactory;
import org.pf4j.PluginManager;

/**
 * Runs the mods that {@link Pf4jFormat} recognises, in a runtime that the application builds itself. A runtime finds one by itself. Give its
 * builder one of your own, for that runtime alone, to have your factories used or to get a {@link PluginManager}.
 */
@ModType(Pf4jManager.TYPE)
public final class Pf4jManager implements ModManager {
    static final String TYPE = "pf4j";

    private final Function<List<Path>, LamellaPluginManager> forRoots;
    private @Nullable LamellaPluginManager plugins;

    /** With PF4J's default factories. */
    public Pf4jManager() {
        this(new DefaultPluginFactory(), new DefaultExtensionFactory());
    }

    /** With the application's factories. Neither may keep what it makes, or its class, beyond the plugin's life. */
    public Pf4jManager(PluginFactory forPlugins, ExtensionFactory forExtensions) {
        forRoots = roots -> new LamellaPluginManager(roots) {
            @Override
            protected PluginFactory createPluginFactory() {
                return forPlugins;
            }

            @Override
            protected ExtensionFactory createExtensionFactory() {
                return forExtensions;
            }
        };
    }

    Pf4jManager(LamellaPluginManager owner) {
        forRoots = roots -> owner;
        plugins = owner;
    }

    /**
     * Gives PF4J's view of a runtime that has this manager, and offers the application's own extensions as services. Call it once, between
     * {@code open()} and {@code start()}.
     */
    public PluginManager attach(Lamella lamella) {
        LamellaPluginManager manager = managerFor(lamella.runtime());
        manager.mods.attachTo(lamella);
        ExtensionServices.offerHosts(manager, lamella.services());
        return manager;
    }

    private synchronized LamellaPluginManager managerFor(ModRuntime runtime) {
        if (plugins == null) {
            plugins = forRoots.apply(runtime.modsFolders());
            plugins.mods.attachTo(null);
        }
        return plugins;
    }

    @Override
    public synchronized boolean enablesAtLoad(Manifest manifest) {
        return plugins == null || plugins.mods.startsAtLoad(manifest);
    }

    @Override
    public ModEntry load(ModContext mod) {
        if (new Descriptor(mod.manifest().extraInfo()).get("id").isEmpty()) {
            throw new ModRefusal("the type pf4j is for a plugin with PF4J's own descriptor. Remove its manifest.json.");
        }
        return new PluginEntry(managerFor(mod.runtime()), mod);
    }
}
