package dev.lamella.core.lifecycle;

import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.core.lifecycle.leak.JdbcDrivers;
import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.layer.ModLayer;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.manager.ModManagerRegistry;
import java.util.List;
import java.util.Map;

/** All the mod code of one load, as one callback: its drivers, its declared services, its managers and its entry. */
final class ModInitializer {
    private final LoadedMod mod;
    private final ModLayer layer;
    private final Kernel kernel;
    private volatile Map<String, ModManager> managers = Map.of();

    ModInitializer(LoadedMod mod, Kernel kernel) {
        this.mod = mod;
        this.layer = mod.linked.layer();
        this.kernel = kernel;
    }

    /** Gets the entry from the mod's manager, which a reload does ahead of the rest. */
    void prepare() throws Exception {
        String manager = mod.linked.binding().manager();
        LinkedMod provider = manager == null ? null : kernel.registry().linked().get(manager);
        mod.entry = kernel.site().managers().entry(mod.context, layer, provider == null ? null : provider.layer());
    }

    void run() throws Exception {
        List<String> drivers = layer.loader().resources().drivers();
        if (!drivers.isEmpty()) {
            JdbcDrivers.register(layer.loader(), drivers, mod.scope);
        }
        JarModule jar = layer.snapshot().entry();
        if (jar != null) {
            for (Map.Entry<String, List<String>> provides : jar.providers().entrySet()) {
                declare(provides.getKey(), provides.getValue());
            }
        }
        managers = ModManagerRegistry.managersOf(layer);
        if (mod.entry == null) {
            prepare();
        }
        if (!mod.scope.calls().isAbandoned()) {
            mod.entry().onLoad(mod.context);
        }
    }

    private void declare(String service, List<String> providers) {
        boolean isOurs = service.equals(ModEntry.class.getName()) || service.equals(ModManager.class.getName());
        Class<?> type = isOurs ? null : layer.visibleClass(service);
        if (type != null) {
            for (String provider : providers) {
                kernel.facilities()
                        .services()
                        .declare(mod.scope, type, provider, () -> layer.instantiate(type, provider));
            }
        }
    }

    /** The managers that the mod provides, by type. */
    Map<String, ModManager> managers() {
        return managers;
    }
}
