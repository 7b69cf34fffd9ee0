package dev.lamella.core.lifecycle.state;

import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.core.facility.jvm.DiscoveredPlugins;
import dev.lamella.core.facility.jvm.Redirector;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.facility.service.ServiceRegistry;
import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.layer.ModLayer;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.manager.ModManagerRegistry;
import dev.lamella.core.support.home.Home;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Makes a load of a mod, and runs the mod code that sets it up: its drivers, declared services, managers and entry. */
public final class ModInitializer {
    private final Home home;
    private final CallTracker tracker;
    private final Redirector redirector;
    private final ModRegistry registry;
    private final ModManagerRegistry managers;
    private final ServiceRegistry services;
    private final Function<LoadedMod, LoadedMod.Context> contexts;

    public ModInitializer(
            Home home,
            CallTracker tracker,
            Redirector redirector,
            ModRegistry registry,
            ModManagerRegistry managers,
            ServiceRegistry services,
            Function<LoadedMod, LoadedMod.Context> contexts) {
        this.home = home;
        this.tracker = tracker;
        this.redirector = redirector;
        this.registry = registry;
        this.managers = managers;
        this.services = services;
        this.contexts = contexts;
    }

    LoadedMod create(LinkedMod linked, long rank) {
        var scope = new Scope(linked.name(), rank, linked.layer().loader(), tracker);
        var mod = new LoadedMod(linked, scope, redirector.attach(linked.layer().loader(), scope), home, contexts);
        linked.layer().loader().belongTo(mod.context);
        return mod;
    }

    /** Gets the entry from the mod's manager, which a reload does ahead of the rest. */
    void prepare(LoadedMod mod) throws Exception {
        String manager = mod.linked.binding().manager();
        LoadedMod provider = manager == null ? null : registry.newest(manager);
        mod.entry = managers.entry(
                mod.context,
                mod.linked.layer(),
                provider == null ? null : provider.linked.layer(),
                provider == null ? Map.of() : provider.managers);
    }

    void initialize(LoadedMod mod) throws Exception {
        ModLayer layer = mod.linked.layer();
        List<String> drivers = layer.loader().resources().drivers();
        if (!drivers.isEmpty()) {
            DiscoveredPlugins.registerDrivers(mod.effects, drivers);
        }
        JarModule jar = layer.snapshot().entry();
        if (jar != null) {
            for (Map.Entry<String, List<String>> provides : jar.providers().entrySet()) {
                declare(mod, provides.getKey(), provides.getValue());
            }
        }
        mod.managers = ModManagerRegistry.managersOf(layer);
        if (mod.entry == null) {
            prepare(mod);
        }
        if (!mod.scope.calls().isAbandoned()) {
            mod.entry().onLoad(mod.context);
        }
    }

    private void declare(LoadedMod mod, String service, List<String> providers) {
        ModLayer layer = mod.linked.layer();
        boolean isOurs = service.equals(ModEntry.class.getName()) || service.equals(ModManager.class.getName());
        Class<?> type = isOurs ? null : layer.visibleClass(service);
        if (type != null) {
            for (String provider : providers) {
                services.declare(mod.scope, type, provider, () -> layer.instantiate(type, provider));
            }
        }
    }
}
