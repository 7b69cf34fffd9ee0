package dev.lamella.core.loading.layer;

import dev.lamella.api.ModEntry;
import dev.lamella.api.ModManager;
import dev.lamella.api.ModType;
import dev.lamella.core.loading.content.ClassFile;
import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.discovery.ManifestFormat;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

/** Validates a mod's jars before any of their code runs. */
public final class JarChecks {
    private JarChecks() {}

    static JarModule entry(ModContent jar, boolean asPlain) throws BadInput {
        jar.refuseExecutable();
        Map<String, Integer> tooNew = jar.verify();
        if (tooNew.containsKey(ModContent.MODULE_INFO)) {
            throw tooNew(jar, tooNew);
        }
        requireMostlyLoadable(jar, tooNew);
        JarModule module = JarModule.ofEntry(jar, asPlain);
        if (module.descriptor() != null
                && !tooNew.isEmpty()
                && !Collections.disjoint(module.descriptor().packages(), packagesOf(tooNew))) {
            throw tooNew(jar, tooNew);
        }
        List<String> entries = module.providersOf(ModEntry.class);
        if (entries.size() > 1) {
            throw new BadInput(jar.label() + " provides " + Text.list(entries) + " as its ModEntry. Keep one.");
        }
        for (String entry : entries) {
            requireClass(jar, entry, ModEntry.class, tooNew);
        }
        for (String manager : module.providersOf(ModManager.class)) {
            requireClass(jar, manager, ModManager.class, tooNew);
        }
        return module;
    }

    private static List<String> packagesOf(Map<String, Integer> classFiles) {
        return classFiles.keySet().stream().map(ModContent::packageOfResource).toList();
    }

    static void library(ModContent jar) throws BadInput {
        requireMostlyLoadable(jar, jar.verify());
    }

    /** A library may keep a few classes for a newer Java, which it loads only there. */
    private static void requireMostlyLoadable(ModContent jar, Map<String, Integer> tooNew) throws BadInput {
        int classes = tooNew.size() - (tooNew.containsKey(ModContent.MODULE_INFO) ? 1 : 0);
        if (classes > 0 && classes * 2 > jar.classFiles().size()) {
            throw tooNew(jar, tooNew);
        }
    }

    private static void requireClass(ModContent jar, String name, Class<?> role, Map<String, Integer> tooNew)
            throws BadInput {
        if (!jar.has(ModContent.fileOfClass(name))) {
            throw new BadInput(jar.label() + " provides " + Text.quote(name) + " as its " + role.getSimpleName()
                    + ", but has no such class. Correct the name, and build it again.");
        }
        if (tooNew.containsKey(ModContent.fileOfClass(name))) {
            throw tooNew(jar, tooNew);
        }
    }

    private static BadInput tooNew(ModContent jar, Map<String, Integer> tooNew) {
        int needed = Collections.max(tooNew.values());
        int running = Runtime.version().feature();
        return new BadInput(jar.label() + " was built for Java " + needed + ", but this is Java " + running
                + ". Run on Java " + needed + " or later, or build it with --release " + running + ".");
    }

    /** The class of each mod type that the jar provides a manager for. */
    static Map<String, String> managers(JarModule module) throws BadInput {
        Map<String, String> managers = new TreeMap<>();
        ModContent jar = module.content();
        for (String name : module.providersOf(ModManager.class)) {
            String type;
            try {
                type = ClassFile.annotationValue(jar, name, ModType.class);
            } catch (IOException e) {
                throw jar.damaged(e);
            }
            if (type.isBlank()) {
                throw new BadInput(
                        jar.label() + ": the manager " + name + " names no type. Mark it with @ModType(\"...\").");
            }
            if (managers.put(Text.fold(type.strip()), name) != null) {
                throw new BadInput(jar.label() + " has two managers for the type " + Text.quote(type) + ". Keep one.");
            }
        }
        return managers;
    }

    /** What is odd about a mod's jars, but does not keep it from loading. */
    public static List<String> warnings(ModLayer layer) {
        Snapshot snapshot = layer.snapshot();
        List<String> warnings = layer.hiddenLibraries();
        if (snapshot.entry() != null
                && ManifestFormat.isOwn(snapshot.candidate().layout())) {
            ModContent jar = snapshot.entry().content();
            Set<String> nested = new TreeSet<>();
            for (String name : jar.names()) {
                if (name.endsWith(".jar")) {
                    nested.add(Text.printable(name));
                }
            }
            if (!nested.isEmpty()) {
                // They may be meant as resources.
                warnings.add(jar.label() + " has " + Text.list(nested)
                        + " inside, but a jar in a jar is not on the class path. "
                        + "Put a library into the lib/ folder of " + snapshot.name() + ", or shade it into the jar.");
            }
        }
        return warnings;
    }

    /** The warning for a mod that would load as a library although it has a class that looks like its entry. */
    public static Optional<String> forgottenEntry(Snapshot snapshot) {
        JarModule module = snapshot.entry();
        if (module == null
                || !snapshot.manifest().isNative()
                || !snapshot.managers().isEmpty()
                || !module.providersOf(ModEntry.class).isEmpty()) {
            return Optional.empty();
        }
        String entry = ModEntry.class.getName();
        return ClassFile.mentioning(module.content(), Type.getInternalName(ModEntry.class), JarChecks::concreteEntry)
                .stream()
                .flatMap(Optional::stream)
                .findFirst()
                .map(name -> module.content().label() + ": " + name
                        + " implements ModEntry, but nothing provides it, so it never runs. "
                        + (module.descriptor() == null
                                ? "Write its name into " + ModContent.SERVICES + entry
                                : "Add to module-info.java: provides " + entry + " with " + name + ";")
                        + " (or make it abstract, if it is a base class).");
    }

    /** The name of the class, if it is public, can have instances and names the interface itself. */
    private static Optional<String> concreteEntry(ClassReader type) {
        boolean isEntry = Modifier.isPublic(type.getAccess())
                && !Modifier.isAbstract(type.getAccess())
                && Arrays.asList(type.getInterfaces()).contains(Type.getInternalName(ModEntry.class));
        return isEntry ? Optional.of(Text.printable(type.getClassName().replace('/', '.'))) : Optional.empty();
    }
}
