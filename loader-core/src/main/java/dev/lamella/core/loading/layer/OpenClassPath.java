package dev.lamella.core.loading.layer;

import dev.lamella.api.ModFormat;
import java.net.URL;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a mod sees beyond its declared dependencies if its format gives it a {@link ModFormat.ClassPath}. */
final class OpenClassPath {
    private final ModFormat.ClassPath rules;
    /** All the mods that it depends on, the nearest first. */
    final List<ModLayer> mods;

    OpenClassPath(ModFormat.ClassPath rules, List<ModLayer> bound) {
        this.rules = rules;
        Set<ModLayer> reached = new LinkedHashSet<>();
        for (Deque<ModLayer> rest = new ArrayDeque<>(bound); !rest.isEmpty(); ) {
            ModLayer next = rest.remove();
            if (reached.add(next)) {
                rest.addAll(next.bound());
            }
        }
        this.mods = List.copyOf(reached);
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
