package dev.lamella.core.link;

import dev.lamella.core.plan.Contender;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The loaded mods that an operation leaves alone, as a view, so that a reload does not copy a thousand of them. */
final class Running extends AbstractMap<String, Contender> {
    private final Map<String, Linked> loaded;
    private final Set<String> restarting;

    Running(Map<String, Linked> loaded, Set<String> restarting) {
        this.loaded = loaded;
        this.restarting = restarting;
    }

    @Override
    public @Nullable Contender get(@Nullable Object name) {
        Linked mod = name == null || restarting.contains(name) ? null : loaded.get(name);
        return mod == null ? null : mod.contender();
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
        return get(name) != null;
    }

    @Override
    public Collection<Contender> values() {
        List<Contender> all = new ArrayList<>(loaded.size());
        for (Linked mod : loaded.values()) {
            if (!restarting.contains(mod.name())) {
                all.add(mod.contender());
            }
        }
        return all;
    }

    @Override
    public Set<Map.Entry<String, Contender>> entrySet() {
        Map<String, Contender> all = new HashMap<>();
        values().forEach(mod -> all.put(mod.name(), mod));
        return all.entrySet();
    }
}
