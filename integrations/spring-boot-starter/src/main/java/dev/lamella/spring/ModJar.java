package dev.lamella.spring;

import dev.lamella.api.Mod;
import io.github.classgraph.AnnotationInfoList;
import io.github.classgraph.ClassGraph;
import io.github.classgraph.ClassInfo;
import io.github.classgraph.MethodInfo;
import io.github.classgraph.ScanResult;
import java.io.IOException;
import java.io.InputStream;
import java.lang.module.ModuleReader;
import java.lang.module.ResolvedModule;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of a mod's entry jar. */
final class ModJar {
    private final SortedMap<String, ModuleReader> files = new TreeMap<>();

    private final List<URI> locations = new ArrayList<>();

    private final List<String> interfaces = new ArrayList<>();

    private @Nullable SortedMap<String, Set<String>> annotations;

    ModJar(Mod mod) throws IOException {
        for (ResolvedModule module : mod.layer().configuration().modules()) {
            module.reference().location().ifPresent(locations::add);
            ModuleReader reader = module.reference().open();
            try (Stream<String> names = reader.list()) {
                names.filter(name -> !name.endsWith("/")).forEach(name -> files.putIfAbsent(name, reader));
            }
        }
    }

    /**
     * For each class, the annotations on it, its fields, its methods and their parameters. They are read from the class files, since
     * reflection silently drops an annotation whose class is missing.
     */
    SortedMap<String, Set<String>> annotations() {
        if (annotations == null) {
            annotations = new TreeMap<>();
            if (!locations.isEmpty()) {
                try (ScanResult scan = new ClassGraph()
                        .overrideClasspath(locations)
                        .disableNestedJarScanning()
                        .disableModuleScanning()
                        .enableAllInfo()
                        .disableRuntimeInvisibleAnnotations()
                        .scan(1)) {
                    for (ClassInfo type : scan.getAllClasses()) {
                        annotations.put(type.getName(), annotationsOf(type));
                        if (type.isInterface() && !type.isAnnotation()) {
                            interfaces.add(type.getName());
                        }
                    }
                }
            }
        }
        return annotations;
    }

    private static Set<String> annotationsOf(ClassInfo type) {
        List<AnnotationInfoList> lists = new ArrayList<>(List.of(type.getAnnotationInfo()));
        type.getDeclaredFieldInfo().forEach(field -> lists.add(field.getAnnotationInfo()));
        for (MethodInfo method : type.getDeclaredMethodAndConstructorInfo()) {
            lists.add(method.getAnnotationInfo());
            Stream.of(method.getParameterInfo()).forEach(parameter -> lists.add(parameter.getAnnotationInfo()));
        }
        Set<String> names = new TreeSet<>();
        lists.forEach(list -> names.addAll(list.directOnly().getNames()));
        return names;
    }

    List<String> interfaces() {
        var unused = annotations();
        return interfaces;
    }

    Set<String> names() {
        return files.keySet();
    }

    Optional<byte[]> read(String name) throws IOException {
        ModuleReader reader = files.get(name);
        if (reader == null) {
            return Optional.empty();
        }
        try (InputStream in = reader.open(name).orElseThrow()) {
            return Optional.of(in.readAllBytes());
        }
    }
}
