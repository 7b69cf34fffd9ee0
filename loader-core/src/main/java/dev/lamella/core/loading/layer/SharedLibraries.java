package dev.lamella.core.loading.layer;

import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The jars of one mod's {@code lib/} that it shares with {@code requires transitive}. Beside the packages that they
 * export, a library needs its resources and its services from the loader of whichever mod is calling it.
 */
final class SharedLibraries {
    final ModLayer from;
    final List<ModContent> contents;
    private final Set<String> packages = new HashSet<>();
    private @Nullable Set<String> providers;

    SharedLibraries(ModLayer from, List<JarModule> shared) {
        this.from = from;
        this.contents = shared.stream().map(JarModule::content).toList();
        contents.forEach(content -> packages.addAll(content.packages()));
    }

    /** The providers of a shared service come too, from any jar: an API is often shared without its implementation. */
    private boolean isOfSharedService(String resource) {
        return resource.startsWith(ModContent.SERVICES)
                && packages.contains(ModContent.packageOfClass(resource.substring(ModContent.SERVICES.length())));
    }

    List<URL> resources(String name) {
        List<URL> found = new ArrayList<>();
        List<ModContent> libs = isOfSharedService(name) ? from.snapshot().libs() : contents;
        for (ModContent lib : libs) {
            Optional.ofNullable(lib.url(name)).ifPresent(found::add);
        }
        if (name.startsWith(ModContent.SERVICES)) {
            Optional.ofNullable(from.loader().resources().serviceFile(name, libs))
                    .ifPresent(found::add);
        }
        return found;
    }

    /** Whether a class is in one of the jars, exported or not, or is a provider that {@link #resources} names. */
    boolean has(String className) {
        return hasPackage(ModContent.packageOfClass(className)) || providers().contains(className);
    }

    boolean hasPackage(String name) {
        return packages.contains(name);
    }

    private synchronized Set<String> providers() {
        if (providers == null) {
            providers = new HashSet<>();
            for (ModContent lib : from.snapshot().libs()) {
                for (Map.Entry<String, List<String>> service :
                        JarModule.providersIn(lib).entrySet()) {
                    if (isOfSharedService(ModContent.SERVICES + service.getKey())) {
                        providers.addAll(service.getValue());
                    }
                }
            }
        }
        return providers;
    }
}
