package dev.lamella.pf4j;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.api.ModRefusal;
import dev.lamella.api.Services;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.pf4j.AbstractExtensionFinder;
import org.pf4j.Extension;
import org.pf4j.ExtensionFactory;
import org.pf4j.ExtensionPoint;
import org.pf4j.PluginRuntimeException;
import org.pf4j.processor.ExtensionStorage;
import org.slf4j.Logger;

/** The extensions of one plugin, or of the host: the classes that its {@code extensions.idx} files name, each with one instance. */
final class Extensions {
    static final Extensions NONE = new Extensions(List.of(), List.of());

    private static final String INDEX = "META-INF/extensions.idx";

    /** By ordinal. */
    final List<Class<?>> classes;

    final List<Object> instances;

    private Extensions(List<Class<?>> classes, List<Object> instances) {
        this.classes = classes;
        this.instances = instances;
    }

    /**
     * Makes the extensions that a loader defines, and offers each as a service of all its types.
     *
     * @param parents the loaders whose extensions it sees too, but which offer their own
     * @param isStarted whether a plugin that an extension needs is running
     */
    static Extensions offer(
            ClassLoader loader,
            List<ClassLoader> parents,
            ExtensionFactory factory,
            Services services,
            Predicate<String> isStarted,
            Logger log) {
        List<Class<?>> classes = new ArrayList<>();
        for (String name : indexed(loader, parents)) {
            try {
                Class<?> type = Class.forName(name, false, loader);
                Extension annotation = AbstractExtensionFinder.findExtensionAnnotation(type);
                if (annotation == null || Stream.of(annotation.plugins()).allMatch(isStarted)) {
                    refuseOwnCopyOfPoint(type, parents);
                    classes.add(type);
                }
            } catch (ClassNotFoundException | NoClassDefFoundError e) {
                log.info(
                        "The extension {} is passed over, since it needs a class that is absent: {}",
                        name,
                        e.getMessage());
            }
        }
        classes.sort(Comparator.comparingInt(Extensions::ordinalOf));
        List<Object> instances = new ArrayList<>();
        for (Class<?> type : classes) {
            try {
                Object instance = factory.create(type);
                if (instance != null) {
                    instances.add(instance);
                    supertypesOf(type)
                            .distinct()
                            .forEach(supertype -> provide(services, supertype, instance, ordinalOf(type)));
                }
            } catch (PluginRuntimeException e) {
                // A host may want only the class, to construct it in a way of its own.
                if (!(e.getCause() instanceof InstantiationException
                        || e.getCause() instanceof IllegalAccessException
                        || e.getCause() instanceof NoSuchMethodException)) {
                    throw e;
                }
                log.info(
                        "The extension {} is no service, since it has no public constructor without parameters.",
                        type.getName());
            }
        }
        return new Extensions(List.copyOf(classes), List.copyOf(instances));
    }

    /** Nobody would find an extension of the plugin's own copy of an extension point. */
    private static void refuseOwnCopyOfPoint(Class<?> extension, List<ClassLoader> parents) {
        for (Class<?> point : supertypesOf(extension)
                .filter(ExtensionPoint.class::isAssignableFrom)
                .toList()) {
            String file = point.getName().replace('.', '/') + ".class";
            if (point != extension
                    && point.getClassLoader() == extension.getClassLoader()
                    && parents.stream().anyMatch(parent -> parent.getResource(file) != null)) {
                throw new ModRefusal("it has a copy of its own of " + point.getName() + ", so nobody would find "
                        + extension.getName() + ". Leave that API out of it, as with the scope provided.");
            }
        }
    }

    private static Set<String> indexed(ClassLoader loader, List<ClassLoader> parents) {
        Set<String> others = parents.stream()
                .flatMap(parent -> parent.resources(INDEX))
                .map(URL::toString)
                .collect(Collectors.toSet());
        Set<String> names = new LinkedHashSet<>();
        for (URL index : loader.resources(INDEX)
                .filter(url -> !others.contains(url.toString()))
                .toList()) {
            try (InputStream in = index.openStream()) {
                ExtensionStorage.read(
                        new StringReader(new String(in.readAllBytes(), UTF_8).replace("\uFEFF", "")), names);
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot read " + index, e);
            }
        }
        return names;
    }

    static int ordinalOf(Class<?> type) {
        Extension annotation = AbstractExtensionFinder.findExtensionAnnotation(type);
        return annotation == null ? 0 : annotation.ordinal();
    }

    private static Stream<Class<?>> supertypesOf(Class<?> type) {
        Stream<Class<?>> direct =
                Stream.concat(Stream.of(type.getInterfaces()), Stream.ofNullable(type.getSuperclass()));
        return type == Object.class
                ? Stream.empty()
                : Stream.concat(Stream.of(type), direct.flatMap(Extensions::supertypesOf));
    }

    private static <T> void provide(Services services, Class<T> type, Object instance, int ordinal) {
        if (type.isInstance(instance)) {
            services.provide(type, type.cast(instance), ordinal);
        }
    }
}
