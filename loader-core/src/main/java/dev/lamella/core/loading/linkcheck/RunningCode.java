package dev.lamella.core.loading.linkcheck;

import dev.lamella.core.loading.layer.ModLayer;
import dev.lamella.core.loading.link.LinkedMod;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Resolves classes and members in the versions that run now, to tell which mod used to provide a missing one. */
final class RunningCode {
    private final Map<String, LinkedMod> mods;
    private final ClassFinder finder;

    RunningCode(Map<String, LinkedMod> mods, ClassFinder finder) {
        this.mods = mods;
        this.finder = finder;
    }

    /**
     * Returns the class that the name refers to in the running version of a mod. The result is also {@code null} if no
     * version runs.
     */
    @Nullable
    FoundClass find(@Nullable ModLayer mod, String name) {
        LinkedMod running = mod == null ? null : mods.get(mod.snapshot().name());
        return running == null ? null : finder.find(running.layer(), name);
    }

    /** The member that a reference means in the running version of its owner. */
    @Nullable
    Member resolve(FoundClass owner, Signature signature) {
        FoundClass was = find(owner.source.layer(), owner.name);
        return was == null ? null : Resolution.resolve(was, signature);
    }

    /** Whether a mod will be bound to all the mods that it is bound to now. */
    boolean keepsItsDependencies(ModLayer mod) {
        LinkedMod running = mods.get(mod.snapshot().name());
        return running != null && boundNames(mod).containsAll(boundNames(running.layer()));
    }

    static List<String> boundNames(ModLayer mod) {
        return mod.bound().stream().map(other -> other.snapshot().name()).toList();
    }
}
