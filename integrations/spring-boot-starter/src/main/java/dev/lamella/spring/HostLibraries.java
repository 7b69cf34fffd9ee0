package dev.lamella.spring;

import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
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

    HostLibraries(ClassLoader host, List<String> applicationPackages) {
        super("libraries", null);
        this.host = host;
        ownPackages = applicationPackages.stream()
                .filter(name -> !name.isEmpty())
                .map(name -> name.replace('.', '/') + "/")
                .toList();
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

    /** Whether a class is part of Spring. The application's own packages may begin with {@code org.springframework} too. */
    boolean isSprings(Class<?> type) {
        return type.getName().startsWith("org.springframework.") && isLibrary(type);
    }

    /** A class loader that loads classes as the application's does, but in which a search for jars finds only the libraries. */
    ClassLoader searchingLibraries() {
        return new ClassLoader(getName(), host) {
            @Override
            public Enumeration<URL> getResources(String name) throws IOException {
                return HostLibraries.this.findResources(name);
            }
        };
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
