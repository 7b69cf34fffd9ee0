package dev.lamella.spring;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfigurationPackages;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.util.ClassUtils;

/**
 * The application's class path without the application's own code. That code is every folder of classes, and every jar that has
 * the package of the {@code @SpringBootApplication} class. All other jars are libraries.
 */
final class HostLibraries extends ClassLoader {
    static {
        registerAsParallelCapable();
    }

    private final ClassLoader host;
    private final List<String> ownPackages;
    /** The start of the URLs in each of the application's own jars. */
    private final List<String> ownJars;

    private final Map<String, Optional<Class<?>>> found = new ConcurrentHashMap<>();
    private final ClassValue<Boolean> libraryClasses = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            Class<?> source = type.isHidden() ? type.getNestHost() : ClassUtils.getUserClass(type);
            return !source.getModule().isNamed() && ClassUtils.isCacheSafe(source, host) && has(source.getName());
        }
    };

    HostLibraries(ConfigurableApplicationContext application) {
        super("libraries", null);
        host = Objects.requireNonNull(application.getBeanFactory().getBeanClassLoader());
        ownPackages = AutoConfigurationPackages.has(application)
                ? AutoConfigurationPackages.get(application).stream()
                        .filter(name -> !name.isEmpty())
                        .map(name -> name.replace('.', '/') + "/")
                        .toList()
                : List.of();
        ownJars = ownPackages.stream()
                .flatMap(folder -> host.resources(folder).map(url -> rootOf(url, folder)))
                .toList();
    }

    private static String rootOf(URL url, String folder) {
        String root = url.toString().replaceFirst("/$", "");
        for (int depth = folder.split("/", 0).length; depth > 0; depth--) {
            root = root.substring(0, root.lastIndexOf('/'));
        }
        return root + "/";
    }

    /** The application's own class loader, which also finds its own classes. */
    ClassLoader host() {
        return host;
    }

    /** Whether a class, or the class that it was generated from, is in one of the libraries. */
    boolean isLibrary(Class<?> type) {
        return libraryClasses.get(type);
    }

    /** Whether one of the libraries has a class of this name. */
    private boolean has(String className) {
        return findResource(ClassUtils.convertClassNameToResourcePath(className) + ".class") != null;
    }

    /** The class of this name, if a library has it and it can be loaded. It is not initialized. */
    Optional<Class<?>> find(String className) {
        return found.computeIfAbsent(className, name -> {
            try {
                return Optional.of(findClass(name));
            } catch (ClassNotFoundException | LinkageError e) {
                return Optional.empty();
            }
        });
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (!has(name)) {
            throw new ClassNotFoundException(name);
        }
        return Class.forName(name, false, host);
    }

    @Override
    protected @Nullable URL findResource(String name) {
        URL first = host.getResource(name);
        return first == null || isInLibrary(name, first)
                ? first
                : host.resources(name)
                        .filter(url -> isInLibrary(name, url))
                        .findFirst()
                        .orElse(null);
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        return Collections.enumeration(
                host.resources(name).filter(url -> isInLibrary(name, url)).toList());
    }

    private boolean isInLibrary(String name, URL url) {
        return url.getProtocol().equals("jar")
                && !name.isEmpty()
                && ownPackages.stream().noneMatch(name::startsWith)
                && ownJars.stream().noneMatch(url.toString()::startsWith);
    }
}
