package dev.lamella.core.loading.layer;

import dev.lamella.api.ModFormat;
import java.net.URL;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a mod sees beyond its declared dependencies if its format gives it a {@link ModFormat.ClassPath}. */
final class OpenClassPath {
    private final ModFormat.ClassPath rules;
    /** All the mods that it depends on, the nearest first. */
    final List<ModLayer> mods;

    OpenClassPath(ModFormat.ClassPath rules, Set<ModLayer> ancestors) {
        this.rules = rules;
        this.mods = List.copyOf(ancestors);
    }

    boolean isHostFirst(String packageName) {
        return rules.hostFirst().contains(packageName);
    }

    boolean hostHas(String packageName) {
        return !packageName.isEmpty() && rules.host().getResource(packageName.replace('.', '/') + "/") != null;
    }

    Module host() {
        return rules.host().getUnnamedModule();
    }

    @Nullable
    Class<?> ofHost(String className) {
        try {
            return Class.forName(className, false, rules.host());
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    List<URL> resources(String name) {
        return Stream.concat(
                        mods.stream()
                                .flatMap(mod -> Collections.list(mod.loader().findResources(name)).stream()),
                        rules.host().resources(name))
                .toList();
    }
}
