package dev.lamella.core.loading.layer;

import dev.lamella.core.loading.content.ClassFile;
import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleDescriptor.Exports;
import java.lang.module.ModuleDescriptor.Provides;
import java.lang.module.ModuleDescriptor.Requires;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;

/**
 * Gives the JDK's resolver a descriptor that it accepts: the jar's own where that needs no repair, and an open, explicit
 * one for a plain jar. An automatic module would read, and clash with, every module of every ancestor layer.
 */
final class DescriptorFactory {
    private final Snapshot mod;
    private final SharedModules shared;
    private final Imports imports;
    private final Map<Requires, Module> required;
    private final Set<String> packages = new HashSet<>();
    private final Set<String> moreRequires = new TreeSet<>();
    /** The packages of service types that no required module exports: a library's, or an absent optional mod's. */
    private final Set<String> standIn = new HashSet<>();

    DescriptorFactory(Snapshot mod, SharedModules shared, Imports imports, Map<Requires, Module> required) {
        this.mod = mod;
        this.shared = shared;
        this.imports = imports;
        this.required = required;
    }

    LayerModules modules() {
        JarModule jar = mod.entry();
        ModuleDescriptor own = jar == null ? null : jar.descriptor();
        var modules = new LayerModules();
        ModuleDescriptor descriptor;
        if (jar != null && own != null) {
            descriptor = isUsableAsIs(own, jar) ? own : finish(repaired(own), jar, own.uses(), modules);
        } else if (jar != null) {
            descriptor = finish(synthesized(jar.content()), jar, possibleServices(jar.content()), modules);
        } else {
            descriptor = ModuleDescriptor.newOpenModule(mod.moduleName()).build();
        }
        modules.add(descriptor, jar == null ? null : jar.content());
        return modules;
    }

    private boolean isUsableAsIs(ModuleDescriptor own, JarModule jar) {
        boolean usable = required.size() == own.requires().size()
                && jar.providers().size() == own.provides().size();
        for (String name : own.packages()) {
            if (shared.owning(name) == null) {
                packages.add(name);
            } else {
                usable = false;
            }
        }
        for (String service : own.uses()) {
            usable = usable && isReadable(ModContent.packageOfClass(service));
        }
        for (Provides provides : own.provides()) {
            usable = usable && isReadable(ModContent.packageOfClass(provides.service()));
        }
        return usable;
    }

    private ModuleDescriptor.Builder repaired(ModuleDescriptor own) {
        ModuleDescriptor.Builder builder = ModuleDescriptor.newModule(own.name(), own.modifiers());
        own.version().ifPresent(builder::version);
        required.keySet().forEach(builder::requires);
        packages.removeIf(name -> !JarModule.isLegalName(name));
        own.exports().stream().filter(e -> packages.contains(e.source())).forEach(builder::exports);
        own.opens().stream().filter(e -> packages.contains(e.source())).forEach(builder::opens);
        return builder.packages(packages);
    }

    /**
     * The jar's other classes lie in the loader's unnamed module: those in no package, and those of a package that has both
     * a version and annotations, as only a package there can.
     */
    private ModuleDescriptor.Builder synthesized(ModContent jar) {
        ModuleDescriptor.Builder builder = ModuleDescriptor.newOpenModule(mod.moduleName());
        mod.manifest()
                .version()
                .ifPresent(version -> builder.version(version.major() + "." + version.minor() + "." + version.patch()));
        for (String name : jar.packages()) {
            if (shared.owning(name) == null
                    && !imports.exported.containsKey(name)
                    && !isReserved(name)
                    && !(jar.jarManifest() != null && ClassFile.annotatesPackage(jar, name))
                    && JarModule.isLegalName(name)) {
                packages.add(name);
                builder.exports(name);
            }
        }
        return builder;
    }

    /**
     * An explicit module must declare each service that it loads, and a plain jar does not say. So if it uses
     * {@link ServiceLoader} at all, any class that it names or that its jars list may be one.
     */
    private Set<String> possibleServices(ModContent jar) {
        Set<String> services = new HashSet<>();
        if (!ClassFile.mentioning(jar, "java/util/ServiceLoader", ClassReader::getAccess)
                .isEmpty()) {
            for (List<String> names : ClassFile.mentioning(jar, "", ClassFile::referencedClasses)) {
                names.forEach(name -> services.add(name.replace('/', '.')));
            }
            for (ModContent content : mod.contents()) {
                services.addAll(content.listedServices());
            }
        }
        return services;
    }

    private ModuleDescriptor finish(
            ModuleDescriptor.Builder builder, JarModule jar, Set<String> uses, LayerModules modules) {
        for (String service : uses) {
            if (makeReadable(service)) {
                builder.uses(service);
            }
        }
        jar.providers().forEach((service, classes) -> {
            List<String> own = classes.stream()
                    .filter(name -> packages.contains(ModContent.packageOfClass(name)) && JarModule.isLegalName(name))
                    .filter(name -> jar.content().has(ModContent.fileOfClass(name)))
                    .toList();
            if (!own.isEmpty() && makeReadable(service)) {
                builder.provides(service, own);
            }
        });
        if (!standIn.isEmpty()) {
            String name = mod.moduleName() + ".$services";
            modules.addStandIn(name, standIn);
            moreRequires.add(name);
        }
        moreRequires.forEach(builder::requires);
        return builder.build();
    }

    /** Sees to it that the resolver finds the service's package; false if no descriptor may name the service. */
    private boolean makeReadable(String service) {
        String name = ModContent.packageOfClass(service);
        if (name.isEmpty() || !JarModule.isLegalName(service)) {
            return false;
        }
        if (standIn.contains(name) || isReadable(name)) {
            return true;
        }
        Module owner = shared.owning(name);
        if (owner != null && shared.jdk().contains(owner)) {
            boolean exported = owner.isExported(name) && exports(owner.getDescriptor(), name, "");
            if (exported && owner != Object.class.getModule()) {
                moreRequires.add(owner.getName());
            }
            return exported;
        }
        return !isReserved(name) && standIn.add(name);
    }

    private static boolean isReserved(String packageName) {
        return packageName.equals("java") || packageName.startsWith("java.");
    }

    private boolean isReadable(String packageName) {
        if (packages.contains(packageName)) {
            return true;
        }
        Set<Module> seen = new HashSet<>();
        for (Deque<Module> read = new ArrayDeque<>(required.values()); !read.isEmpty(); ) {
            Module module = read.remove();
            if (exportsToMod(module, packageName)) {
                return true;
            }
            if (seen.add(module)) {
                read.addAll(impliedBy(module));
            }
        }
        return false;
    }

    private boolean exportsToMod(Module module, String packageName) {
        ModuleDescriptor descriptor = module.getDescriptor();
        return descriptor.packages().contains(packageName)
                && (descriptor.isAutomatic() || exports(descriptor, packageName, mod.moduleName()));
    }

    /** Whether a package is exported to all, or to the module of that name. */
    static boolean exports(ModuleDescriptor descriptor, String packageName, String reader) {
        for (Exports exports : descriptor.exports()) {
            if (exports.source().equals(packageName)) {
                return !exports.isQualified() || exports.targets().contains(reader);
            }
        }
        return false;
    }

    /** The modules that one {@code requires transitive}. */
    static List<Module> impliedBy(Module module) {
        List<Module> implied = new ArrayList<>();
        for (Requires requires : module.getDescriptor().requires()) {
            if (requires.modifiers().contains(Requires.Modifier.TRANSITIVE)) {
                Optional<Module> found = module.getLayer().findModule(requires.name());
                if (found.isPresent()) {
                    implied.add(found.get());
                }
            }
        }
        return implied;
    }
}
