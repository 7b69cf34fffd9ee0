package dev.lamella.pf4j;

import dev.lamella.api.LoadingPhase;
import dev.lamella.api.Manifest;
import dev.lamella.api.ModFormat;
import dev.lamella.api.ModRefusal;
import dev.lamella.api.Platform;
import dev.lamella.api.Relation;
import dev.lamella.api.Version;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.pf4j.Plugin;
import org.pf4j.PluginDependency;

/**
 * Recognises PF4J's plugins: a jar, or a zip or folder with {@code classes/} and {@code lib/}, described by {@code plugin.properties}
 * or by its {@code MANIFEST.MF}.
 */
public final class Pf4jFormat implements ModFormat {
    private static final List<String> DESCRIPTORS =
            List.of(Descriptor.PROPERTIES, "META-INF/MANIFEST.MF", "classes/META-INF/MANIFEST.MF");

    /** Plugins see the class path that PF4J is on. */
    private static final ClassPath CLASS_PATH =
            new ClassPath(Plugin.class.getClassLoader(), Set.of(Plugin.class.getPackageName()));

    @Override
    public Optional<Layout> read(Files files) throws IOException {
        for (String file : DESCRIPTORS) {
            Optional<byte[]> bytes = files.read(file);
            if (bytes.isPresent()) {
                Descriptor descriptor = Descriptor.read(file, bytes.get());
                // Eclipse's bundles have a plugin.properties too, with other keys.
                if (!descriptor.values().isEmpty()) {
                    return Optional.of(layout(files, file, descriptor));
                }
            }
        }
        return Optional.empty();
    }

    private static Layout layout(Files files, String file, Descriptor descriptor) throws IOException {
        String place = files.label() + "/" + file;
        String id =
                descriptor.get("id").orElseThrow(() -> new ModRefusal(place + " gives no id for its plugin. Add one."));
        String version = descriptor
                .get("version")
                .orElseThrow(() -> new ModRefusal(place + " gives no version for the plugin " + id + ". Add one."));
        List<String> warnings = new ArrayList<>();
        Optional<Version> comparable = Optional.empty();
        try {
            comparable = Optional.of(Version.parse(version));
        } catch (IllegalArgumentException e) {
            warnings.add(
                    place + " has the version " + version + ", which is no semantic version and so is in no range.");
        }
        var manifest = new Manifest(
                id,
                entryOf(files),
                Pf4jManager.TYPE,
                comparable,
                Platform.UNIVERSAL,
                PluginsFolder.isSwitchedOff(files.path(), id),
                LoadingPhase.DEFAULT,
                descriptor.get("provider"),
                descriptor.get("description"),
                descriptor.values(),
                relations(descriptor, false, place),
                relations(descriptor, true, place),
                List.of(),
                List.of(),
                overlaps(descriptor, place),
                0);
        return new Layout(
                manifest,
                file,
                "lib",
                Optional.of(CLASS_PATH),
                PluginsFolder.isSuperseded(files.path(), file),
                warnings);
    }

    private static boolean overlaps(Descriptor descriptor, String place) {
        String value = descriptor.get("overlap").orElse("false");
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new ModRefusal(place + " has \"" + value + "\" for the plugin's overlap. Write true or false.");
        }
        return Boolean.parseBoolean(value);
    }

    private static List<Relation> relations(Descriptor descriptor, boolean optional, String place) {
        List<Relation> relations = new ArrayList<>();
        for (PluginDependency dependency : descriptor.dependencies()) {
            try {
                if (dependency.isOptional() == optional) {
                    relations.add(new Relation(
                            dependency.getPluginId(), Ranges.translate(dependency.getPluginVersionSupport())));
                }
            } catch (IllegalArgumentException e) {
                throw new ModRefusal(place + " wants " + dependency.getPluginId() + " in the range "
                        + dependency.getPluginVersionSupport() + ", which cannot be read: " + e.getMessage() + ".");
            }
        }
        return relations;
    }

    /** A plugin without {@code classes/} has its code among its libraries, and one class loader has them all. */
    private static Optional<String> entryOf(Files files) throws IOException {
        if (files.isArchive() && !PluginsFolder.isZip(files.path())) {
            return Optional.empty();
        }
        List<String> names;
        if (files.isArchive()) {
            try (var zip = new ZipFile(files.path().toFile(), StandardCharsets.ISO_8859_1)) {
                names = zip.stream().map(ZipEntry::getName).toList();
            }
        } else {
            try (Stream<Path> paths = java.nio.file.Files.walk(files.path(), 2, FileVisitOption.FOLLOW_LINKS)) {
                names = paths.map(
                                path -> files.path().relativize(path).toString().replace(File.separatorChar, '/'))
                        .toList();
            }
        }
        if (names.stream().anyMatch(name -> name.startsWith("classes/"))) {
            return Optional.of("classes");
        }
        return Optional.of(names.stream()
                .filter(name -> name.matches("(?i)lib/[^/.][^/]*\\.jar"))
                .sorted()
                .findFirst()
                .orElseThrow(
                        () -> new ModRefusal(files.label() + " is a plugin with neither classes/ nor a jar in lib/.")));
    }
}
