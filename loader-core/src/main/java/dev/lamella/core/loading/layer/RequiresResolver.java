package dev.lamella.core.loading.layer;

import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Spelling;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Requires;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Resolves each {@code requires} of an entry jar to a shared module, a dependency or a library. The JDK's resolver
 * would take any module of any ancestor.
 */
final class RequiresResolver {
    /** The clauses that a real module satisfies, which stay in the descriptor. The rest become read edges. */
    final Map<Requires, Module> resolved = new HashMap<>();
    /** What the mod passes on with {@code requires transitive}: other mods' exports, and its own libraries. */
    final List<ExportedPackages> reexported = new ArrayList<>();

    final List<JarModule> sharedLibs = new ArrayList<>();
    /** The modules of {@code requires static} that are not there. */
    final List<String> absent = new ArrayList<>();

    private final Snapshot mod;
    private final List<ModLayer> bound;
    private final Imports imports;
    private @Nullable Map<String, JarModule> libs;

    RequiresResolver(Snapshot mod, List<ModLayer> bound, Imports imports) {
        this.mod = mod;
        this.bound = bound;
        this.imports = imports;
    }

    void resolve(ModuleDescriptor descriptor, SharedModules shared, ModuleOwners owners) throws BadInput {
        for (Requires requires : descriptor.requires()) {
            Module module = shared.named(requires.name());
            if (module != null) {
                resolved.put(requires, module);
            } else if (!resolveInMods(requires) && !resolveInLibs(requires)) {
                if (!requires.modifiers().contains(Requires.Modifier.STATIC)) {
                    throw new BadInput(describeMissing(requires.name(), owners.modOf(requires.name())));
                }
                absent.add(requires.name());
            }
        }
    }

    private boolean resolveInMods(Requires requires) {
        for (ModLayer other : bound) {
            if (other.module().getName().equals(requires.name())) {
                if (other.exports().get(0).kind() == ExportedPackages.Kind.EXPORTS) {
                    resolved.put(requires, other.module());
                }
                if (isTransitive(requires)) {
                    reexported.addAll(other.exports());
                }
                return true;
            }
        }
        for (ExportedPackages export : imports.all) {
            if (export.kind() == ExportedPackages.Kind.LIBRARY
                    && export.module().equals(requires.name())) {
                if (isTransitive(requires)) {
                    imports.all.stream()
                            .filter(other ->
                                    other.kind() == ExportedPackages.Kind.LIBRARY && other.from() == export.from())
                            .forEach(reexported::add);
                }
                return true;
            }
        }
        return false;
    }

    private boolean resolveInLibs(Requires requires) {
        JarModule lib = libs().get(requires.name());
        if (lib != null && isTransitive(requires)) {
            share(lib);
        }
        return lib != null;
    }

    /** As on a module path, a modular library brings what it requires transitively, and a plain one all plain ones. */
    private void share(JarModule lib) {
        if (sharedLibs.stream().anyMatch(other -> other.content() == lib.content())) {
            return;
        }
        sharedLibs.add(lib);
        ModuleDescriptor descriptor = lib.descriptor();
        for (JarModule other : libs().values()) {
            boolean implied = descriptor == null
                    ? other.descriptor() == null
                    : descriptor.requires().stream()
                            .anyMatch(r -> isTransitive(r) && r.name().equals(other.name()));
            if (implied) {
                share(other);
            }
        }
    }

    private static boolean isTransitive(Requires requires) {
        return requires.modifiers().contains(Requires.Modifier.TRANSITIVE);
    }

    private Map<String, JarModule> libs() {
        if (libs == null) {
            libs = new TreeMap<>();
            for (ModContent content : imports.libs) {
                JarModule lib = JarModule.ofLibrary(content);
                libs.putIfAbsent(Objects.requireNonNullElse(lib.name(), content.fileName()), lib);
            }
        }
        return libs;
    }

    private String describeMissing(String module, @Nullable String owner) {
        String start = mod.name() + " requires the module " + module;
        if (owner != null && mod.candidate().hasOptionalDependency(owner)) {
            return start + " of the optional mod " + owner + ", which it has to load without. Say \"requires static "
                    + module + ";\" in module-info.java, or move " + owner + " to \"dependencies\".";
        }
        if (owner != null) {
            return start + ", which belongs to the mod " + owner + ". Add this line to the manifest of "
                    + mod.candidate().label() + ": \"dependencies\": [{\"name\": \"" + owner + "\"}]";
        }
        if (SharedModules.isJdkName(module)) {
            return start + ", which this JVM lacks. Start Java with --add-modules " + module
                    + " or, if the JDK has no such module, put its jar into lib/.";
        }
        return start
                + ", which is neither in its lib/ folder nor in a mod that it depends on. Put its jar into lib/, or name its "
                + "mod under \"dependencies\"; for an optional mod, say \"requires static\"."
                + " An application that embeds Lamella can also share a module of its own under that name."
                + Spelling.didYouMean(module, libs().keySet());
    }
}
