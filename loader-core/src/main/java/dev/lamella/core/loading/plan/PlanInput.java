package dev.lamella.core.loading.plan;

import dev.lamella.api.Manifest;
import java.util.List;

/**
 * A mod as the planner sees it.
 *
 * @param label where it lies, as messages give it
 * @param types the mod types that it provides a manager for, in lower case
 */
public record PlanInput(Manifest manifest, String label, List<String> types) {
    public String name() {
        return manifest.name();
    }
}
