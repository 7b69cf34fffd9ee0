package dev.lamella.core.loading.linkcheck;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.layer.ClassSource;
import dev.lamella.core.loading.layer.ModLayer;
import dev.lamella.core.loading.layer.Snapshot;
import dev.lamella.core.support.text.Text;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether one mod's code can name a class. A missing class is a fault only if there is evidence of who should
 * provide it. That is because code may refer to the classes of an absent optional mod, and a library may refer to the
 * classes of its optional dependencies.
 */
final class ClassRules {
    private final ModLayer layer;
    private final ClassFinder finder;
    private final RunningCode running;

    ClassRules(ModLayer layer, ClassFinder finder, RunningCode running) {
        this.layer = layer;
        this.finder = finder;
        this.running = running;
    }

    @Nullable
    LinkFault check(FoundClass user, String name) {
        FoundClass type = user.find(name);
        if (type == null) {
            return missing(user, name);
        }
        if (!type.isForeignTo(user) || !type.isReadable()) {
            return null;
        }
        Module from = user.source.module();
        Module to = type.source.module();
        // A mod comes to read a shared module as it loads a class of it.
        boolean reads = type.source.layer() == null || from.canRead(to);
        if (!reads || !to.isExported(type.packageName(), from)) {
            return new LinkFault(IllegalAccessError.class, uses(name), type.provider(), "does not export to it");
        }
        return type.is(ACC_PUBLIC)
                ? null
                : new LinkFault(IllegalAccessError.class, uses(name), type.provider(), "does not declare public");
    }

    private @Nullable LinkFault missing(FoundClass user, String name) {
        FoundClass was = running.find(layer, name);
        if (was != null && was.isForeignTo(user)) {
            for (ModLayer provider : layer.ancestors()) {
                if (provider.snapshot().name().equals(was.mod())) {
                    return lackedBy(provider, name);
                }
            }
            if (running.keepsItsDependencies(layer)) {
                return new LinkFault(
                        NoClassDefFoundError.class, uses(name), was.provider(), "has, but no mod passes on");
            }
        }
        List<ClassSource> sources = finder.sources(layer, name);
        if (sources.isEmpty()) {
            return isInEntry(user) ? hidden(name) : null;
        }
        ClassSource first = sources.get(0);
        ModLayer provider = first.layer();
        if (provider == null) {
            String host = FoundClass.provider(first, ModContent.packageOfResource(name));
            return first.isJdk()
                    ? null
                    : new LinkFault(NoClassDefFoundError.class, uses(name), host, LinkFault.lacks(false));
        }
        // Plain jars may split a package, so the class may be that of a plain mod that is absent.
        boolean mayBeOptional = !isModular(provider.snapshot()) && lacksAnOptionalMod();
        return provider.equals(layer) || mayBeOptional ? null : lackedBy(provider, name);
    }

    /** A class of a package that a bound mod has, but keeps to itself. */
    private @Nullable LinkFault hidden(String name) {
        // A plain entry may have libraries shaded into it, whose optional dependencies a bound mod happens to carry.
        boolean needsAll = isModular(layer.snapshot()) && layer.absentModules().isEmpty();
        for (ModLayer other : layer.bound()) {
            JarModule entry = other.snapshot().entry();
            boolean inEntry = entry != null && entry.content().has(name + ".class");
            if (inEntry || (needsAll && has(other, name))) {
                return lackedBy(other, name);
            }
        }
        return null;
    }

    private LinkFault lackedBy(ModLayer provider, String name) {
        String cause =
                has(provider, name) ? "does not export to it" : LinkFault.lacks(running.find(provider, name) != null);
        return new LinkFault(
                NoClassDefFoundError.class,
                uses(name),
                Text.title(provider.snapshot().manifest()),
                cause);
    }

    private static String uses(String name) {
        return "uses " + name.replace('/', '.');
    }

    private static boolean has(ModLayer mod, String name) {
        return mod.snapshot().contents().stream().anyMatch(content -> content.has(name + ".class"));
    }

    private static boolean isModular(Snapshot mod) {
        JarModule entry = mod.entry();
        return entry != null && entry.descriptor() != null;
    }

    private boolean isInEntry(FoundClass user) {
        JarModule entry = layer.snapshot().entry();
        return entry != null && entry.content().equals(user.source.content());
    }

    private boolean lacksAnOptionalMod() {
        List<String> bound = RunningCode.boundNames(layer);
        return layer.snapshot().manifest().optionalDependencies().stream()
                .anyMatch(relation -> !bound.contains(relation.name()));
    }
}
