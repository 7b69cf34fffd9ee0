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
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.pf4j.Plugin;

/**
 * Recognises PF4J's plugins: a jar, or a zip or folder with {@code classes/} and {@code lib/}, described by {@code plugin.properties}
 * or by its {@code MANIFEST.MF}.
 */
public final class Pf4jFormat implements ModFormat {
    /** Plugins see the class path that PF4J is on. */
    private static final ClassPath CLASS_PATH =
            new ClassPath(Plugin.class.getClassLoader(), Set.of(Plugin.class.getPackageName()));

    private static final Pattern NOT_IN_FILE_NAMES = Pattern.compile("[/\\\\:*?\"<>|%]|^\\.|\\.$");

    private final BooleanSupplier isPassive;
    /** Whether a manager has chosen another file than this one for the mod of this name. */
    private final BiPredicate<String, Path> isPassedOver;

    /** A runtime loads each plugin that it finds. */
    public Pf4jFormat() {
        this(() -> false, (mod, file) -> false);
    }

    Pf4jFormat(BooleanSupplier isPassive, BiPredicate<String, Path> isPassedOver) {
        this.isPassedOver = isPassedOver;
        this.isPassive = isPassive;
    }

    @Override
    public Optional<Layout> read(Files files) throws IOException {
        for (String file : Descriptor.FILES) {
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

    private Layout layout(Files files, String file, Descriptor descriptor) throws IOException {
        String place = files.label() + "/" + file;
        String id =
                descriptor.get("id").orElseThrow(() -> new ModRefusal(place + " gives no id for its plugin. Add one."));
        String version = descriptor
                .get("version")
                .orElseThrow(() -> new ModRefusal(place + " gives no version for the plugin " + id + ". Add one."));
        Optional<Version> comparable = Optional.empty();
        try {
            comparable = Optional.of(Version.parse(version));
        } catch (IllegalArgumentException notSemantic) {
            // The application's version manager may understand it.
        }
        var manifest = new Manifest(
                modName(id),
                entryOf(files),
                Pf4jManager.TYPE,
                comparable,
                Platform.UNIVERSAL,
                isPassive.getAsBoolean(),
                LoadingPhase.DEFAULT,
                descriptor.get("provider"),
                descriptor.get("description"),
                descriptor.values(),
                relations(descriptor, false),
                relations(descriptor, true),
                List.of(),
                List.of(),
                overlaps(descriptor, place),
                0);
        return new Layout(
                manifest,
                file,
                "lib",
                Optional.of(CLASS_PATH),
                PluginsFolder.isSuperseded(files.path(), file) || isPassedOver.test(modName(id), files.path()),
                List.of());
    }

    private static boolean overlaps(Descriptor descriptor, String place) {
        String value = descriptor.get("overlap").orElse("false");
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw new ModRefusal(place + " has \"" + value + "\" for the plugin's overlap. Write true or false.");
        }
        return Boolean.parseBoolean(value);
    }

    /** A relation has no range, because the manager's {@link org.pf4j.VersionManager} judges versions. */
    private static List<Relation> relations(Descriptor descriptor, boolean optional) {
        return descriptor.dependencies().stream()
                .filter(dependency -> dependency.isOptional() == optional)
                .map(dependency -> new Relation(modName(dependency.getPluginId()), Optional.empty()))
                .toList();
    }

    /**
     * A mod's name is also a folder's. So a character of the id that no file name may have, and a dot at either end, is
     * written as in a URL.
     */
    static String modName(String id) {
        return NOT_IN_FILE_NAMES
                .matcher(id)
                .replaceAll(found -> "%%%02X".formatted((int) found.group().charAt(0)));
    }

    /** A plugin without {@code classes/} has its code among its libraries, and one class loader has them all. One with no code has only files. */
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
                .orElse("."));
    }
}
