package dev.lamella.core.loading.layer;

import dev.lamella.core.loading.content.ModContent;
import org.jspecify.annotations.Nullable;

/**
 * A place where a mod's loader looks for the classes of one package.
 *
 * @param module the module that they are in
 * @param layer the mod that defines them; {@code null} for a shared module
 * @param content the jar of that mod that has them
 */
public record ClassSource(
        Module module, @Nullable ModLayer layer, @Nullable ModContent content) {
    public boolean isJdk() {
        return layer == null && module.isNamed() && SharedModules.isJdkName(module.getName());
    }
}
