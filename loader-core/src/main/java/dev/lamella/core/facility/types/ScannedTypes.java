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
import java.lang.annotation.Repeatable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the classes of a mod's entry jar by annotation or supertype, from one scan with ClassGraph. ClassGraph sees
 * only that jar and never the mod's class loader, so it cannot keep the mod in memory. Supertypes and annotations from
 * other jars are inspected by reflection.
 */
public final class ScannedTypes implements Types {
    /** The names of a class's own annotations, and of its superclasses and interfaces up to the first that lie in another jar. */
    private record Scanned(boolean isInterface, List<String> annotations, List<String> supertypes) {}

    private final ModLayer layer;
    /** Most classes name the same few types, and an absent one is slow to look for. */
    private final Map<String, Optional<Class<?>>> named = new ConcurrentHashMap<>();

    private @Nullable SortedMap<String, Scanned> classes;

    public ScannedTypes(ModLayer layer) {
        this.layer = layer;
    }

    @Override
    public List<Class<?>> annotatedWith(Class<? extends Annotation> annotation) {
        Set<String> carriers = new HashSet<>();
        classes().values().stream()
                .flatMap(scanned -> scanned.annotations().stream())
                .distinct()
                .filter(name -> visible(name)
                        .flatMap(ScannedTypes::withRepeated)
                        .anyMatch(own -> carries(own, annotation, new HashSet<>())))
                .forEach(carriers::add);
        Predicate<Scanned> direct = scanned -> scanned.annotations().stream().anyMatch(carriers::contains);
        Predicate<Scanned> inherits = scanned -> annotation.isAnnotationPresent(Inherited.class)
                && scanned.supertypes().stream().anyMatch(name -> passesOn(name, annotation));
        return load(direct.or(inherits));
    }

    @Override
    public List<Class<?>> loaded() {
        return layer.loader().definedClasses().stream()
                .sorted(Comparator.comparing(type -> type.getName()))
                .toList();
    }

    /** Whether an annotation is the wanted one, or is annotated with one that carries it. */
    private static boolean carries(Class<?> annotation, Class<?> wanted, Set<Class<?>> seen) {
        return annotation == wanted
                || (seen.add(annotation)
                        && Stream.of(annotation.getAnnotations())
                                .anyMatch(meta -> carries(meta.annotationType(), wanted, seen)));
    }

    /** A class file has a repeated annotation only inside its container. */
    private static Stream<Class<?>> withRepeated(Class<?> annotation) {
        Stream<Class<?>> repeated = Stream.of(annotation.getDeclaredMethods())
                .<Class<?>>map(element -> element.getReturnType().isArray()
                        ? element.getReturnType().getComponentType()
                        : void.class)
                .filter(inner -> inner.isAnnotationPresent(Repeatable.class)
                        && inner.getAnnotation(Repeatable.class).value() == annotation);
        return Stream.concat(Stream.of(annotation), repeated);
    }

    /** Whether the subclasses of a type inherit an annotation from it. */
    private boolean passesOn(String name, Class<? extends Annotation> annotation) {
        Scanned own = classes().get(name);
        return own == null
                ? visible(name).anyMatch(type -> !type.isInterface() && type.isAnnotationPresent(annotation))
                : !own.isInterface()
                        && own.annotations().contains(annotation.getName())
                        && visible(annotation.getName()).anyMatch(annotation::equals);
    }

    @Override
    public <T> List<Class<? extends T>> implementing(Class<T> supertype) {
        Predicate<String> leadsThere = name -> classes().containsKey(name)
                ? name.equals(supertype.getName()) && visible(name).anyMatch(supertype::equals)
                : visible(name).anyMatch(supertype::isAssignableFrom);
        List<Class<? extends T>> found = new ArrayList<>();
        for (Class<?> type : load(scanned -> !scanned.isInterface()
                && (supertype == Object.class || scanned.supertypes().stream().anyMatch(leadsThere)))) {
            if (supertype.isAssignableFrom(type)) {
                found.add(type.asSubclass(supertype));
            }
        }
        return List.copyOf(found);
    }

    private Stream<Class<?>> visible(String name) {
        return named.computeIfAbsent(name, unseen -> Optional.ofNullable(layer.visibleClass(name))).stream();
    }

    private List<Class<?>> load(Predicate<Scanned> matches) {
        return classes().entrySet().stream()
                .filter(scanned -> matches.test(scanned.getValue()))
                .<Class<?>>flatMap(scanned -> Stream.ofNullable(layer.visibleClass(scanned.getKey())))
                .filter(type -> type.getClassLoader() == layer.loader())
                .toList();
    }

    private synchronized SortedMap<String, Scanned> classes() {
        if (classes == null) {
            JarModule entry = layer.snapshot().entry();
            classes = entry == null ? new TreeMap<>() : scan(entry.content());
        }
        return classes;
    }

    /** ClassGraph starts threads, which would inherit the mod's loader as their context class loader. */
    private static SortedMap<String, Scanned> scan(ModContent jar) {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        thread.setContextClassLoader(ScannedTypes.class.getClassLoader());
        // An interrupt would end the scan, and belongs to the caller.
        boolean interrupted = Thread.interrupted();
        try (ScanResult result = new ClassGraph()
                .overrideClasspath(jar.uri())
                .disableNestedJarScanning()
                .disableModuleScanning()
                .enableAnnotationInfo()
                .enableExternalClasses()
                .ignoreClassVisibility()
                .scan(1)) {
            SortedMap<String, Scanned> found = new TreeMap<>();
            for (ClassInfo type : result.getAllClasses()) {
                if (!type.isExternalClass() && jar.has(ModContent.fileOfClass(type.getName()))) {
                    found.put(type.getName(), summarize(type));
                }
            }
            return found;
        } finally {
            thread.setContextClassLoader(callers);
            if (interrupted) {
                thread.interrupt();
            }
        }
    }

    private static Scanned summarize(ClassInfo type) {
        return new Scanned(
                type.isInterfaceOrAnnotation(),
                type.getAnnotationInfo().directOnly().getNames(),
                type.getSuperclasses().union(type.getInterfaces()).getNames());
    }
}
