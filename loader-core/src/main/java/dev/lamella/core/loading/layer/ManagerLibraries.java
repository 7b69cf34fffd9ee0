package dev.lamella.core.loading.layer;

import dev.lamella.api.ModManager;
import dev.lamella.core.loading.content.ModContent;
import java.net.URL;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The {@linkplain ModManager#libraries libraries} that a mod gets from its manager. A package that the mod already has is
 * hidden as a whole, so that two versions of one library never mix.
 *
 * @param hidden whether the mod has a package from its own jars or from another mod
 */
record ManagerLibraries(ClassLoader loader, Predicate<String> hidden) {
    @Nullable
    Class<?> load(String className) {
        try {
            return hidden.test(ModContent.packageOfClass(className)) ? null : Class.forName(className, false, loader);
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    /** A services file goes with its interface, since these providers do not implement the mod's copy of that interface. */
    List<URL> resources(String name) {
        String packageName = name.startsWith(ModContent.SERVICES)
                ? ModContent.packageOfClass(name.substring(ModContent.SERVICES.length()))
                : ModContent.packageOfResource(name);
        return !packageName.isEmpty() && hidden.test(packageName)
                ? List.of()
                : loader.resources(name).toList();
    }
}
