package dev.lamella.core.loading.layer;

import org.jspecify.annotations.Nullable;

/** Knows which mod of the home has which module. It is asked only to word advice. */
public interface ModuleOwners {
    @Nullable
    String modOf(String module);
}
