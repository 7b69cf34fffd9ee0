package dev.lamella.core.loading.layer;

import org.jspecify.annotations.Nullable;

/** Finds the mod that contains a module. It is asked only for error messages and warnings. */
public interface ModuleOwners {
    @Nullable
    String modOf(String module);
}
