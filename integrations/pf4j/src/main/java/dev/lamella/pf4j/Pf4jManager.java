package dev.lamella.pf4j;

import dev.lamella.api.Mod;
import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.ModType;
import dev.lamella.core.Lamella;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.pf4j.DefaultExtensionFactory;
import org.pf4j.DefaultPluginFactory;
import org.pf4j.DefaultVersionManager;
import org.pf4j.ExtensionFactory;
import org.pf4j.Plugin;
import org.pf4j.PluginDescriptor;
import org.pf4j.PluginFactory;
import org.pf4j.PluginManager;
import org.pf4j.PluginWrapper;
import org.slf4j.LoggerFactory;

/**
 * Runs the mods that {@link Pf4jFormat} recognises. A runtime finds one by itself. Give its builder one of your own, for that runtime
 * alone, to have your factories used or to get a {@link PluginManager}.
 */
@ModType(Pf4jManager.TYPE)
public final class Pf4jManager implements ModManager {
    static final String TYPE = "pf4j";

    /** As in PF4J, this system version suits every plugin. */
    private static final String ANY_SYSTEM = "0.0.0";

    /** By the load, since two versions of a plugin may overlap. */
    final Map<Mod, PluginEntry> plugins = new ConcurrentHashMap<>();

    final ExtensionFactory extensionFactory;
    private final PluginFactory pluginFactory;
    volatile String systemVersion = ANY_SYSTEM;
    volatile Extensions hostExtensions = Extensions.NONE;

    /** With PF4J's default factories. */
    public Pf4jManager() {
        this(new DefaultPluginFactory(), new DefaultExtensionFactory());
    }

    /** With the application's factories. Neither may keep what it makes, or its class, beyond the plugin's life. */
    public Pf4jManager(PluginFactory pluginFactory, ExtensionFactory extensionFactory) {
        this.pluginFactory = pluginFactory;
        this.extensionFactory = extensionFactory;
    }

    /**
     * Offers the host's own extensions as services, and gives PF4J's view of a runtime that has this manager. Call it once, between
     * {@code open()} and {@code start()} if plugins use those extensions as they start.
     */
    public PluginManager attach(Lamella lamella) {
        hostExtensions = Extensions.offer(
                Plugin.class.getClassLoader(),
                List.of(),
                extensionFactory,
                lamella.services(),
                id -> false,
                LoggerFactory.getLogger("lamella"));
        return new PluginManagerAdapter(this, lamella.mods(), lamella.services(), lamella.events());
    }

    @Override
    public ModEntry load(ModContext mod) {
        PluginDescriptor descriptor = new Descriptor(mod.manifest().extraInfo()).forPf4j();
        if (descriptor.getPluginId() == null) {
            throw new ModRefusal("the type pf4j is for a plugin with PF4J's own descriptor. Remove its manifest.json.");
        }
        String requires = descriptor.getRequires().replaceFirst("^(?=\\d+\\.\\d+\\.\\d+$)", ">=");
        if (!systemVersion.equals(ANY_SYSTEM)
                && !new DefaultVersionManager().checkVersionConstraint(systemVersion, requires)) {
            throw new ModRefusal(
                    "it requires the application in version " + requires + ", and this is " + systemVersion + ".");
        }
        var wrapper = new PluginWrapper(
                new PluginManagerAdapter(this, mod.mods(), mod.services(), mod.events()),
                descriptor,
                mod.location(),
                mod.classLoader());
        wrapper.setPluginFactory(pluginFactory);
        return new PluginEntry(this, wrapper);
    }
}
