package dev.lamella.core.operator.install;

import dev.lamella.api.Manifest;
import dev.lamella.core.loading.content.ZipReader;
import dev.lamella.core.loading.discovery.Discovery;
import dev.lamella.core.loading.discovery.ManifestFormat;
import dev.lamella.core.loading.discovery.ModFormats;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a mod as it is on the disk before an install or a remove, and which of its files a package brought. The mod
 * may be absent.
 */
final class InstalledMod {
    final String name;
    final ModStore store;
    final InstallRecord record;

    /** Its folder, which may not exist. */
    final Path folder;

    /**
     * The folder of its data. This is the same as {@code folder}, unless a format lets the folder of its code have any
     * name.
     */
    final Path modDir;
    /**
     * Its folder or its jar. The list is empty if the mod is not installed, and has several entries only by mistake.
     * The first entry is the one that is used.
     */
    final List<Path> locations;

    /** {@code null} if it is not installed, or its manifest is invalid. */
    final @Nullable Manifest manifest;

    private final ModFormats formats;
    /** The descriptor files, which mark its folders as mods. */
    private final Set<Path> descriptors = new HashSet<>();

    InstalledMod(Home home, ModFormats formats, String name, Path folder, Path modDir, List<Path> locations)
            throws IOException, BadInput {
        this.formats = formats;
        this.modDir = ManifestFormat.manifestIn(folder) != null ? folder : modDir;
        for (Path location : locations) {
            Optional.ofNullable(formats.descriptorIn(location)).ifPresent(descriptors::add);
        }
        this.name = name;
        this.folder = folder;
        this.locations = locations;
        this.store = ModStore.of(home, name);
        this.record = store.read();
        this.manifest = locations.isEmpty() ? null : formats.manifestAt(locations.get(0));
    }

    /** Where a file of a release that is being installed belongs. */
    Path pathOf(String key) throws BadInput {
        return key.equals(Release.JAR) ? FolderNames.resolve(root(), name + ".jar") : FolderNames.resolve(folder, key);
    }

    /** The mods folder that it lies in, or will. */
    Path root() {
        return FileTrees.parent(locations.isEmpty() ? folder : locations.get(0));
    }

    String keyOf(Path path) {
        return path.startsWith(folder) && !path.equals(folder) ? FileTrees.relative(folder, path) : Release.JAR;
    }

    /**
     * Whether the mod was installed from a package. After a remove, the record has only the files that were edited, and
     * never the file that marked it as a mod.
     */
    boolean wasInstalled() {
        Release release = record.current();
        return !release.version().isEmpty()
                || release.isJar()
                || release.files().keySet().stream().anyMatch(ManifestFormat.MANIFEST::equalsIgnoreCase);
    }

    boolean isFolderMod() {
        return locations.contains(folder) && Files.isDirectory(folder);
    }

    /**
     * Which files a package brought.
     *
     * @param files each as it was brought; absent where that is unknown, so that the file counts as edited
     * @param restorable whether they make a version that is worth coming back to
     */
    record Shipped(SortedMap<Path, FileState> files, boolean restorable) {}

    /** Compares the record with the disk, where somebody may have copied another version in by hand. */
    Shipped shipped() throws IOException, BadInput {
        SortedMap<Path, FileState> files = new TreeMap<>();
        for (Map.Entry<String, Release.File> file : record.current().files().entrySet()) {
            if (!file.getKey().equals(Release.JAR)) {
                files.put(pathOf(file.getKey()), file.getValue().shipped());
            }
        }
        if (locations.isEmpty()) {
            return new Shipped(files, false);
        }
        List<Path> identity = manifestAndEntry(locations.get(0));
        Release.File recorded =
                identity.isEmpty() ? null : record.current().files().get(keyOf(identity.get(0)));
        boolean restorable = manifest != null;
        if (recorded == null) {
            for (Path file : identity) {
                // No package brings a link.
                files.put(file, restorable && !Files.isSymbolicLink(file) ? FileState.of(file) : FileState.ABSENT);
            }
            markEditedIfChanged(libraries(), files);
        } else {
            files.put(identity.get(0), recorded.shipped());
            List<Path> code =
                    Stream.concat(identity.stream(), libraries().stream()).toList();
            List<Path> damaged = damaged(code, files);
            restorable &= damaged.isEmpty();
            boolean sameVersion = manifest != null
                    && Text.version(manifest).equals(record.current().version());
            List<Path> all =
                    Stream.concat(code.stream(), files.keySet().stream()).toList();
            markEditedIfChanged(sameVersion ? damaged : all, files);
        }
        for (Path other : locations.subList(1, locations.size())) {
            markEditedIfChanged(manifestAndEntry(other), files);
        }
        return new Shipped(files, restorable);
    }

    /** Returns the manifest and the entry. For a jar mod, its jar is both. */
    private List<Path> manifestAndEntry(Path location) throws IOException, BadInput {
        if (!Files.isDirectory(location)) {
            return List.of(location);
        }
        Path file = formats.descriptorIn(location);
        String entry = manifest == null || !location.equals(locations.get(0))
                ? null
                : manifest.entry().orElse(null);
        if (file == null || entry == null) {
            return file == null ? List.of() : List.of(file);
        }
        Path entryFile = FolderNames.resolve(location, entry);
        if (Home.isUserData(location.relativize(entryFile).getName(0))) {
            return List.of(file);
        }
        List<Path> entryFiles = Files.isDirectory(entryFile) ? FileTrees.files(entryFile) : List.of(entryFile);
        return Stream.concat(Stream.of(file), entryFiles.stream()).toList();
    }

    /** The jars in {@code lib/} that may have come with it. A jar mod brings none. */
    private List<Path> libraries() throws IOException {
        return isFolderMod() ? jarsInLib() : List.of();
    }

    List<Path> jarsInLib() throws IOException {
        List<Path> jars = new ArrayList<>();
        for (Path child : FileTrees.list(folder)) {
            if (isLibFolder(child)) {
                FileTrees.list(child).stream().filter(this::isLibrary).forEach(jars::add);
            }
        }
        return jars;
    }

    private boolean isLibFolder(Path path) {
        return folder.equals(path.getParent()) && FileTrees.name(path).equalsIgnoreCase("lib");
    }

    /** Whether a file at that path would be loaded as one of the mod's libraries. */
    boolean isLibrary(Path file) {
        return isLibFolder(FileTrees.parent(file)) && Discovery.isJar(file) && !FileTrees.isHidden(file);
    }

    /** Whether a file at that path is the mod's manifest, its entry or one of its libraries. */
    boolean isCode(Path file) {
        return makesAMod(file)
                || isLibrary(file)
                || (manifest != null
                        && manifest.entry()
                                .filter(entry -> (keyOf(file) + "/").startsWith(entry + "/"))
                                .isPresent());
    }

    /** Whether a file at that path would be taken for a mod. */
    boolean makesAMod(Path file) {
        return keyOf(file).equals(Release.JAR)
                || keyOf(file).equalsIgnoreCase(ManifestFormat.MANIFEST)
                || descriptors.contains(file);
    }

    /**
     * Returns the files that are missing or are no longer valid jars. An edit may survive an update, but damage must
     * not.
     */
    private static List<Path> damaged(List<Path> code, Map<Path, FileState> shipped) throws IOException {
        List<Path> damaged = new ArrayList<>();
        for (Path file : code) {
            if (!FileState.of(file).matches(shipped.getOrDefault(file, FileState.ABSENT))
                    && (!Files.isRegularFile(file) || (Discovery.isJar(file) && !ZipReader.isIntact(file)))) {
                damaged.add(file);
            }
        }
        return damaged;
    }

    /** Forgets the shipped state of each file that differs from it, so that an install renames that file and writes its own. */
    private static void markEditedIfChanged(List<Path> paths, Map<Path, FileState> shipped) throws IOException {
        for (Path path : paths) {
            if (!FileState.of(path).matches(shipped.getOrDefault(path, FileState.ABSENT))) {
                shipped.put(path, FileState.ABSENT);
            }
        }
    }
}
