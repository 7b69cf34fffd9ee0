package dev.lamella.core.facility.types;

import dev.lamella.api.Types;
import dev.lamella.core.loading.content.ClassFile;
import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.layer.ModLayer;
import java.lang.annotation.Annotation;
import java.lang.annotation.Inherited;
import java.lang.annotation.Repeatable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Finds the classes of a mod's entry jar by annotation or supertype, from one scan of the jar's class files. */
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

    /** Whether an annotation is the wanted one, is annotated with one that carries it, or holds repeats of one that does. */
    private static boolean carries(@Nullable Class<?> annotation, Class<?> wanted, Set<Class<?>> seen) {
        if (annotation == null || annotation == wanted || !seen.add(annotation)) {
            return annotation == wanted;
        }
        Stream<Class<?>> repeated = Stream.of(annotation.getDeclaredMethods())
                .<Class<?>>map(element -> element.getReturnType().getComponentType())
                .filter(type -> type != null
                        && type.isAnnotationPresent(Repeatable.class)
                        && type.getAnnotation(Repeatable.class).value() == annotation);
        return Stream.concat(Stream.of(annotation.getAnnotations()).map(Annotation::annotationType), repeated)
                .anyMatch(inner -> carries(inner, wanted, seen));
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
        return ClassFile.mentioning(jar, "", ScannedTypes::scanned).stream()
                .filter(type -> !type.name().endsWith("package-info") && jar.has(ModContent.fileOfClass(type.name())))
                .distinct()
                .sorted(Comparator.comparing(Scanned::name))
                .toList();
    }

    private static Scanned scanned(ClassReader type) {
        return new Scanned(
                type.getClassName().replace('/', '.'),
                ClassFile.annotations(type).keySet(),
                !"java/lang/Object".equals(type.getSuperName()) || type.getInterfaces().length > 0);
    }
}
