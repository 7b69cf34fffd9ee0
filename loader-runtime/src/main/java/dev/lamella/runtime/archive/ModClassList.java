package dev.lamella.runtime.archive;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Describes the mods' classes to the JVM that writes an archive. That JVM has no mods, so each line must name the class's supertypes by their
 * numbers, and a jar to read the class from. An instance refers to no class, and so keeps no mod in memory.
 */
final class ModClassList {
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\w.$]+");

    /** The lines in the JVM's format, each after those of its supertypes. Those of mods still lack their source. */
    private final List<Line> lines = new ArrayList<>();

    private final Map<Path, List<String>> filesByJar = new LinkedHashMap<>();

    private record Line(String text, boolean ofMod) {}

    /** The JVM archives one class of each name, so a second one is left out, with its subclasses. So are classes from a folder. */
    ModClassList(List<Class<?>> classes) {
        var numbering = new Numbering(Set.copyOf(classes));
        classes.forEach(numbering::number);
    }

    private final class Numbering {
        private final Set<Class<?>> ofMods;
        private final Map<Class<?>, Integer> numbers = new HashMap<>();
        private final Set<String> names = new HashSet<>();

        Numbering(Set<Class<?>> ofMods) {
            this.ofMods = ofMods;
        }

        /** Lists a class unless that has been done, and returns its number, or -1 if it cannot be archived. */
        int number(Class<?> type) {
            Integer number = numbers.get(type);
            if (number == null) {
                Line line = !PLAIN_NAME.matcher(type.getName()).matches()
                        ? null
                        : ofMods.contains(type) ? lineOfMod(type) : lineOfRuntime(type);
                number = line == null ? -1 : lines.size();
                numbers.put(type, number);
                if (line != null) {
                    lines.add(line);
                }
            }
            return number;
        }

        /** A supertype that is not exported was put there by the runtime's redirects, and the class file does not have it. */
        private @Nullable Line lineOfRuntime(Class<?> type) {
            Module module = type.getModule();
            return ModuleLayer.boot().equals(module.getLayer()) && module.isExported(type.getPackageName())
                    ? new Line(start(type), false)
                    : null;
        }

        private @Nullable Line lineOfMod(Class<?> type) {
            CodeSource source = type.getProtectionDomain().getCodeSource();
            String jar = source == null ? "/" : source.getLocation().toString();
            int superclass = number(type.isInterface() ? Object.class : type.getSuperclass());
            List<Integer> interfaces = new ArrayList<>();
            for (Class<?> implemented : type.getInterfaces()) {
                interfaces.add(number(implemented));
            }
            if (jar.endsWith("/") || superclass < 0 || interfaces.contains(-1) || !names.add(type.getName())) {
                return null;
            }
            filesByJar
                    .computeIfAbsent(Path.of(URI.create(jar)), key -> new ArrayList<>())
                    .add(type.getName().replace('.', '/') + ".class");
            String implemented = interfaces.stream().map(number -> " " + number).collect(Collectors.joining());
            return new Line(
                    start(type) + " super: " + superclass + (interfaces.isEmpty() ? "" : " interfaces:" + implemented),
                    true);
        }

        private String start(Class<?> type) {
            return type.getName().replace('.', '/') + " id: " + lines.size();
        }
    }

    /** The name and the checksum of each class file. */
    Set<String> index() throws IOException {
        Set<String> index = new HashSet<>();
        forEachFile((jar, entry) -> index.add(entry.getName() + " " + entry.getCrc()));
        return index;
    }

    /**
     * Copies the class files into one jar, since an update may delete the mods' own while the archive is written. Returns the lines, which
     * name that jar without its folder, because the format allows no space.
     */
    List<String> writeTo(Path copy) throws IOException {
        try (var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(copy)))) {
            out.setLevel(Deflater.NO_COMPRESSION);
            forEachFile((jar, entry) -> {
                out.putNextEntry(new ZipEntry(entry.getName()));
                jar.getInputStream(entry).transferTo(out);
            });
        }
        return lines.stream()
                .map(line -> line.text() + (line.ofMod() ? " source: " + copy.getFileName() : ""))
                .toList();
    }

    private interface FileAction {
        void run(JarFile jar, JarEntry entry) throws IOException;
    }

    private void forEachFile(FileAction action) throws IOException {
        for (Map.Entry<Path, List<String>> files : filesByJar.entrySet()) {
            try (var jar = new JarFile(files.getKey().toFile(), false, ZipFile.OPEN_READ, Runtime.version())) {
                for (String name : files.getValue()) {
                    JarEntry entry = jar.getJarEntry(name);
                    if (entry == null) {
                        throw new IOException(jar.getName() + " has no " + name);
                    }
                    action.run(jar, entry);
                }
            }
        }
    }
}
