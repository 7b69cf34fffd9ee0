package dev.lamella.core.facility.types;

import dev.lamella.api.Types;
import dev.lamella.core.loading.content.ClassFile;
import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.layer.ModLayer;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

/** Finds the classes of a mod's entry jar by annotation or supertype, from one scan of the jar's class files. */
public final class ScannedTypes implements Types {
    /** {@code extendsAnything} is false for a class that only {@code Object} is a supertype of. */
    private record Scanned(String name, Map<String, List<Object>> annotations, boolean extendsAnything) {}

    private final ModLayer layer;
    /** The types of the annotations by their names. Most classes have the same few, and an absent one is slow to look for. */
    private final Map<String, Optional<Class<?>>> annotationTypes = new ConcurrentHashMap<>();

    private @Nullable List<Scanned> classes;

    public ScannedTypes(ModLayer layer) {
        this.layer = layer;
    }

    @Override
    public List<Class<?>> annotatedWith(Class<? extends Annotation> annotation) {
        Map<Class<?>, Boolean> carriers = new HashMap<>();
        // An inherited annotation may come from a superclass in another jar, which the scan has not seen.
        boolean inherited = annotation.isAnnotationPresent(Inherited.class);
        List<Class<?>> found = new ArrayList<>();
        for (Scanned scanned : classes()) {
            boolean direct = annotationsOf(scanned).stream()
                    .anyMatch(
                            own -> carriers.computeIfAbsent(own, unseen -> carries(own, annotation, new HashSet<>())));
            Class<?> type = direct || (inherited && scanned.extendsAnything()) ? load(scanned) : null;
            if (type != null && (direct || type.isAnnotationPresent(annotation))) {
                found.add(type);
            }
        }
        return List.copyOf(found);
    }

    /** Whether an annotation is the wanted one, or is annotated with one that carries it. */
    private static boolean carries(Class<?> annotation, Class<?> wanted, Set<Class<?>> seen) {
        return annotation == wanted
                || (seen.add(annotation)
                        && Stream.of(annotation.getAnnotations())
                                .anyMatch(meta -> carries(meta.annotationType(), wanted, seen)));
    }

    /** The types of a class's annotations. A class file has a repeated one only inside its container. */
    private List<Class<?>> annotationsOf(Scanned scanned) {
        List<Class<?>> types = new ArrayList<>();
        scanned.annotations().forEach((name, values) -> {
            Class<?> type = annotationType(name);
            Optional.ofNullable(type).ifPresent(types::add);
            for (Object value : values) {
                Class<?> inner = value instanceof Type held ? annotationType(held.getClassName()) : null;
                if (inner != null
                        && inner.isAnnotationPresent(Repeatable.class)
                        && inner.getAnnotation(Repeatable.class).value() == type) {
                    types.add(inner);
                }
            }
        });
        return types;
    }

    private @Nullable Class<?> annotationType(String name) {
        return annotationTypes
                .computeIfAbsent(name, unseen -> Optional.ofNullable(layer.visibleClass(name)))
                .orElse(null);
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
        List<Scanned> found = new ArrayList<>();
        for (String file : jar.classFiles()) {
            try {
                ClassReader type = ClassFile.reader(jar.read(file));
                // A stale copy may lie under another path, where no loader looks for it.
                if (file.equals(type.getClassName() + ".class") && !file.endsWith("package-info.class")) {
                    found.add(scanned(type));
                }
            } catch (IOException | RuntimeException e) {
                // Not a class that the JVM would load either.
            }
        }
        found.sort(Comparator.comparing(Scanned::name));
        return found;
    }

    private static Scanned scanned(ClassReader type) {
        return new Scanned(
                type.getClassName().replace('/', '.'),
                ClassFile.annotations(type),
                !"java/lang/Object".equals(type.getSuperName()) || type.getInterfaces().length > 0);
    }
}
