package dev.lamella.core.lifecycle.adapter;

import dev.lamella.api.Mods;
import dev.lamella.api.Registration;
import dev.lamella.api.Types;
import dev.lamella.core.facility.scope.CallTracker;
import dev.lamella.core.facility.scope.Scope;
import dev.lamella.core.lifecycle.state.LoadedMod;
import dev.lamella.core.lifecycle.state.ModRegistry;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;

/** Asks each enabled mod's {@link Types}. It remembers nothing itself, so it keeps no mod in memory. */
final class TypesOfAllMods implements Types {
    private final Scope caller;
    private final ModRegistry registry;
    private final CallTracker tracker;

    TypesOfAllMods(Scope caller, ModRegistry registry, CallTracker tracker) {
        this.caller = caller;
        this.registry = registry;
        this.tracker = tracker;
    }

    @Override
    public List<Class<?>> annotatedWith(Class<? extends Annotation> annotation) {
        return ask(types -> types.annotatedWith(annotation));
    }

    @Override
    public <T> List<Class<? extends T>> implementing(Class<T> type) {
        return ask(types -> types.implementing(type));
    }

    @Override
    public List<Class<?>> loaded() {
        return ask(Types::loaded);
    }

    /**
     * Queries each enabled mod. It first waits until any reload has finished, so that it does not miss a mod that is
     * only restarting.
     */
    private <C extends Class<?>> List<C> ask(Function<Types, List<C>> query) {
        List<C> found = new ArrayList<>();
        try (Registration call =
                HostCall.begin(Mods.EVERY_MOD, true, caller, registry, tracker).orElseThrow()) {
            for (LoadedMod mod : registry.allSeenBy(caller)) {
                try {
                    found.addAll(mod.isEnabled() ? query.apply(mod.context().types()) : List.of());
                } catch (IllegalStateException e) {
                    // A plain unload does not wait for this call.
                    if (mod.isEnabled()) {
                        throw e;
                    }
                }
            }
        }
        found.sort(Comparator.comparing(type -> type.getName()));
        return List.copyOf(found);
    }
}
