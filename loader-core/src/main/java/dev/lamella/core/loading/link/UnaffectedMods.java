package dev.lamella.core.loading.link;

import dev.lamella.core.loading.plan.PlanInput;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The loaded mods that an operation leaves alone, as a view, so that a reload does not copy a thousand of them. */
final class UnaffectedMods extends AbstractMap<String, PlanInput> {
    private final Map<String, LinkedMod> loaded;
    private final Set<String> restarting;

    UnaffectedMods(Map<String, LinkedMod> loaded, Set<String> restarting) {
        this.loaded = loaded;
        this.restarting = restarting;
    }

    @Override
    public @Nullable PlanInput get(@Nullable Object name) {
        LinkedMod mod = name == null || restarting.contains(name) ? null : loaded.get(name);
        return mod == null ? null : mod.planInput();
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
        return get(name) != null;
    }

    @Override
    public Collection<PlanInput> values() {
        List<PlanInput> all = new ArrayList<>(loaded.size());
        for (LinkedMod mod : loaded.values()) {
            if (!restarting.contains(mod.name())) {
                all.add(mod.planInput());
            }
        }
        return all;
    }

    @Override
    public Set<Map.Entry<String, PlanInput>> entrySet() {
        Map<String, PlanInput> all = new HashMap<>();
        values().forEach(mod -> all.put(mod.name(), mod));
        return all.entrySet();
    }
}
