package dev.lamella.core.loading.layer;

import dev.lamella.core.loading.content.JarModule;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.support.home.FileTrees;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.module.InvalidModuleDescriptorException;
import java.lang.module.ModuleDescriptor;
import java.net.JarURLConnection;
import java.net.URI;
import java.net.URL;
import java.net.URLConnection;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;

/**
 * Packages of a host's class path that mods know as a module.
 *
 * @param name the name under which a mod may require them
 * @param jars where whole jars are shared, the start of each one's URLs, with its module name or else an empty one
 */
public record HostPackages(String name, ClassLoader loader, Set<String> packages, Map<String, String> jars) {
    private static final String SUBPACKAGES = ".**";

    /**
     * Finds the packages that some names stand for, or with {@code wholeJars} all of each jar that has one of them.
     *
     * @throws IllegalArgumentException if a name is not legal, or matches nothing
     */
    public static HostPackages find(String module, ClassLoader loader, List<String> patterns, boolean wholeJars) {
        var found = new HostPackages(module, loader, new TreeSet<>(), new TreeMap<>());
        Map<String, Set<String>> listed = new HashMap<>();
        for (String pattern : patterns) {
            String top = pattern.endsWith(SUBPACKAGES)
                    ? pattern.substring(0, pattern.length() - SUBPACKAGES.length())
                    : pattern;
            if (!JarModule.isLegalName(module) || !JarModule.isLegalName(top)) {
                throw new IllegalArgumentException(
                        "These are not the names of a module and its packages, such as org.acme.api or org.acme.**: "
                                + module + ", " + patterns);
            }
            try {
                if (!found.add(top, !top.equals(pattern), wholeJars, listed)) {
                    throw new IllegalArgumentException(
                            "The host's class path has no package " + pattern + " to share. Correct the name"
                                    + (top.equals(pattern)
                                            ? ", or write " + top + SUBPACKAGES + " for the packages below it."
                                            : "."));
                }
            } catch (IOException e) {
                throw new UncheckedIOException("The host's class path cannot be read for " + pattern, e);
            }
        }
        return found;
    }

    /** {@code listed} remembers the packages of each jar and folder. */
    private boolean add(String top, boolean withSubpackages, boolean wholeJars, Map<String, Set<String>> listed)
            throws IOException {
        Predicate<String> matches = name -> name.equals(top) || (withSubpackages && name.startsWith(top + "."));
        boolean matched = false;
        Set<String> roots = rootsOf(top.replace('.', '/') + "/");
        if (roots.isEmpty() || withSubpackages) {
            // Some jars, such as Tomcat's, have no entries for their folders.
            roots.addAll(rootsOf(JarFile.MANIFEST_NAME));
        }
        for (String root : roots) {
            Set<String> all = listed.containsKey(root) ? listed.get(root) : packagesIn(root);
            listed.put(root, all);
            if (all.stream().anyMatch(matches)) {
                matched = true;
                all.stream()
                        .filter(name -> wholeJars ? JarModule.isLegalName(name) : matches.test(name))
                        .forEach(packages::add);
                if (wholeJars) {
                    jars.put(root, moduleNameOf(root));
                }
            }
        }
        return matched;
    }

    /** The URLs of the jars and folders that have a file or a folder. */
    private Set<String> rootsOf(String path) throws IOException {
        Set<String> roots = new LinkedHashSet<>();
        for (URL url : Collections.list(loader.getResources(path))) {
            String text = url.toString().replaceFirst("/$", "");
            for (int depth = path.split("/", 0).length; depth > 0; depth--) {
                text = text.substring(0, text.lastIndexOf('/'));
            }
            roots.add(text + "/");
        }
        return roots;
    }

    private static Set<String> packagesIn(String root) throws IOException {
        List<String> files;
        if (root.startsWith("jar:")) {
            var connection = (JarURLConnection) URI.create(root).toURL().openConnection();
            connection.setUseCaches(false);
            try (JarFile jar = connection.getJarFile()) {
                files = jar.stream().map(ZipEntry::getName).toList();
            }
        } else if (!root.startsWith("file:")) {
            files = List.of();
        } else {
            Path top = Path.of(URI.create(root));
            files = FileTrees.files(top).stream()
                    .map(file -> FileTrees.relative(top, file))
                    .toList();
        }
        Set<String> found = new HashSet<>();
        for (String file : files) {
            if (file.endsWith(".class")) {
                found.add(ModContent.packageOfResource(file));
            }
        }
        return found;
    }

    private static String moduleNameOf(String root) throws IOException {
        for (String file : List.of(
                ModContent.MODULE_INFO, "META-INF/versions/9/" + ModContent.MODULE_INFO, JarFile.MANIFEST_NAME)) {
            URLConnection connection = URI.create(root + file).toURL().openConnection();
            connection.setUseCaches(false);
            try (InputStream in = connection.getInputStream()) {
                return file.endsWith(".class")
                        ? ModuleDescriptor.read(in).name()
                        : Objects.requireNonNullElse(
                                new java.util.jar.Manifest(in)
                                        .getMainAttributes()
                                        .getValue("Automatic-Module-Name"),
                                "");
            } catch (FileNotFoundException | InvalidModuleDescriptorException e) {
                // The next file may name it.
            }
        }
        return "";
    }

    /** What the shared jars have under a name, such as a services file. */
    List<URL> resources(String resource) {
        return jars.isEmpty() || resource.isEmpty()
                ? List.of()
                : loader.resources(resource)
                        .filter(url -> jars.keySet().stream().anyMatch(url.toString()::startsWith))
                        .toList();
    }
}
