package dev.lamella.core.loading.layer;

import dev.lamella.api.ModEntry;
import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.support.text.BadInput;
import java.lang.module.ModuleDescriptor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The packages that one mod reads from the mods that it is bound to.
 *
 * <p>A package that another mod exports on purpose takes precedence over a copy in this mod's jars, so that both mods
 * use the same classes. A plain jar exports everything, the libraries shaded into it too, so there this mod's own copy
 * comes first.
 */
final class Imports {
    /** The packages that take precedence over the mod's own. */
    final Map<String, ExportedPackages> exported = new HashMap<>();
    /** The plain mods, which are asked last. */
    final List<ExportedPackages> plain = new ArrayList<>();

    final List<ExportedPackages> all = new ArrayList<>();
    /** The libraries that other mods share with this one. */
    final Set<SharedLibraries> libraries = new LinkedHashSet<>();
    /** The mod's libraries, less any copy of a plain mod that it is bound to. */
    final List<ModContent> libs;

    Imports(Snapshot mod, List<ModLayer> bound, SharedModules shared) throws BadInput {
        ModuleDescriptor own = mod.entry() == null ? null : mod.entry().descriptor();
        for (ModLayer other : bound) {
            for (ExportedPackages export : other.exports()) {
                all.add(export);
                if (export.kind() == ExportedPackages.Kind.LIBRARY) {
                    libraries.add(export.from().sharedLibraries());
                }
                if (export.kind() == ExportedPackages.Kind.PLAIN) {
                    plain.add(export);
                    continue;
                }
                for (String name : export.packages()) {
                    if (shared.owning(name) == null
                            && (own == null || !own.packages().contains(name))) {
                        add(mod, name, export);
                    }
                }
            }
            for (String name : other.packagesExportedTo(mod.moduleName())) {
                add(mod, name, other.exports().get(0));
            }
        }
        libs = plain.isEmpty()
                ? mod.libs()
                : mod.libs().stream().filter(lib -> !isCopyOfPlainMod(lib)).toList();
    }

    private void add(Snapshot mod, String packageName, ExportedPackages export) throws BadInput {
        ExportedPackages earlier = exported.putIfAbsent(packageName, export);
        if (earlier != null && earlier.from() != export.from()) {
            throw new BadInput(mod.name() + " would read the package " + packageName + " from both " + source(earlier)
                    + " and " + source(export)
                    + ". One of them must keep it to itself, or both must get it from one mod.");
        }
    }

    private static String source(ExportedPackages export) {
        String mod = export.from().snapshot().name();
        return export.kind() == ExportedPackages.Kind.LIBRARY
                ? mod + " (which says requires transitive " + export.module() + ")"
                : mod;
    }

    /** Maven copies a mod that is compiled against into {@code lib/}, unless its scope is {@code provided}. */
    private boolean isCopyOfPlainMod(ModContent lib) {
        for (ExportedPackages export : plain) {
            JarModule other = export.from().snapshot().entry();
            if (other != null
                    && !lib.packages().isEmpty()
                    && lib.packages().equals(other.content().packages())) {
                boolean hasItsEntry = other.providersOf(ModEntry.class).stream()
                        .map(ModContent::fileOfClass)
                        .anyMatch(lib::has);
                if (hasItsEntry
                        || export.module().equals(JarModule.ofLibrary(lib).name())) {
                    return true;
                }
            }
        }
        return false;
    }
}
