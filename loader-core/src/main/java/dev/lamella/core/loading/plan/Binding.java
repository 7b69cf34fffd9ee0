package dev.lamella.core.loading.plan;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mod that can load, and the mods that it will be bound to.
 *
 * @param required its required dependencies, the provider of its manager among them
 * @param optional the optional dependencies that are there before it
 * @param manager the mod that provides its manager, if a mod does
 */
public record Binding(
        String name,
        List<String> required,
        List<String> optional,
        @Nullable String manager) {
    /** The required mods, then the optional ones. */
    public List<String> all() {
        List<String> all = new ArrayList<>(required);
        all.addAll(optional);
        return all;
    }
}
