package dev.lamella.core.loading.manager;

import dev.lamella.api.ModContext;
import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.core.loading.layer.ModClassLoader;
import dev.lamella.core.loading.layer.ModLayer;
import java.util.List;
import java.util.Objects;

/** The manager of Java mods: the entry is the class that the entry jar provides, and without one the mod is a library. */
final class NativeManager implements ModManager {
    @Override
    public ModEntry load(ModContext mod) throws Exception {
        ModLayer layer = ((ModClassLoader) mod.classLoader()).layer();
        List<String> entries = Objects.requireNonNull(layer.snapshot().entry()).providersOf(ModEntry.class);
        return entries.isEmpty() ? new ModEntry() {} : layer.instantiate(ModEntry.class, entries.get(0));
    }
}
