package dev.lamella.core.facility.types;

import dev.lamella.api.Types;
import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.layer.ModLayer;
import io.github.classgraph.ClassGraph;
import io.github.classgraph.ClassInfo;
import io.github.classgraph.ScanResult;
import java.lang.annotation.Annotation;
import java.lang.annotation.Inherited;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes of a mod's entry jar by annotation or supertype, from one scan of the jar. It keeps only names:
 * ClassGraph never sees the mod's loader, and so cannot hold it.
 */
public final class ScannedTypes implements Types {
    /** {@code extendsAnything} is false for a class that only {@code Object} is a supertype of. */
    private record Scanned(String name, Set<String> annotations, boolean extendsAnything) {}

    private final ModLayer layer;
    private @Nullable List<Scanned> classes;

    public ScannedTypes(ModLayer layer) {
        this.layer = layer;
    }

    @Override
    public List<Class<?>> annotatedWith(Class<? extends Annotation> annotation) {
        Map<String, Boolean> carriers = new HashMap<>();
        // An inherited annotation may come from a superclass in another jar, which the scan has not seen.
        boolean inherited = annotation.isAnnotationPresent(Inherited.class);
        List<Class<?>> found = new ArrayList<>();
        for (Scanned scanned : classes()) {
            boolean direct = scanned.annotations().stream()
                    .anyMatch(name -> carriers.computeIfAbsent(
                            name, unseen -> carries(layer.visibleClass(name), annotation, new HashSet<>())));
            Class<?> type = direct || (inherited && scanned.extendsAnything()) ? load(scanned) : null;
            if (type != null && (direct || type.isAnnotationPresent(annotation))) {
                found.add(type);
            }
        }
        return List.copyOf(found);
    }

    /** Whether an annotation is the wanted one, or is annotated with one that carries it. */
    private static boolean carries(@Nullable Class<?> annotation, Class<?> wanted, Set<Class<?>> seen) {
        return annotation == wanted
                || (annotation != null
                        && seen.add(annotation)
                        && Stream.of(annotation.getAnnotations())
                                .anyMatch(meta -> carries(meta.annotationType(), wanted, seen)));
    }

    @Override
    public <T> List<Class<? extends T>> implementing(Class<T> supertype) {
        List<Class<? extends T>> found = new ArrayList<>();
        for (Scanned scanned : classes()) {
            Class<?> type = scanned.extendsAnything() || supertype == Object.class ? load(scanned) : null;
            if (type != null && type != supertype && !type.isInterface() && supertype.isAssignableFrom(type)) {
                found.add(type.asSubclass(supertype));
            }
        }
        return List.copyOf(found);
    }

    private @Nullable Class<?> load(Scanned scanned) {
        Class<?> type = layer.visibleClass(scanned.name());
        return type != null && type.getClassLoader() == layer.loader() ? type : null;
    }

    private synchronized List<Scanned> classes() {
        if (classes == null) {
            JarModule entry = layer.snapshot().entry();
            classes = entry == null ? List.of() : scan(entry.content());
        }
        return classes;
    }

    private static List<Scanned> scan(ModContent jar) {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        thread.setContextClassLoader(ScannedTypes.class.getClassLoader());
        try (ScanResult result = new ClassGraph()
                .overrideClasspath(jar.uri())
                .overrideClassLoaders(ClassLoader.getPlatformClassLoader())
                .disableNestedJarScanning()
                .enableAnnotationInfo()
                .ignoreClassVisibility()
                .scan(1)) {
            return result.getAllClasses().stream()
                    .filter(info -> jar.has(ModContent.fileOfClass(info.getName())))
                    .map(ScannedTypes::scanned)
                    .sorted(Comparator.comparing(Scanned::name))
                    .toList();
        } finally {
            thread.setContextClassLoader(callers);
        }
    }

    private static Scanned scanned(ClassInfo info) {
        return new Scanned(
                info.getName(),
                Set.copyOf(info.getAnnotationInfo().directOnly().getNames()),
                info.getSuperclass() != null || !info.getInterfaces().isEmpty());
    }
}
