package dev.lamella.core.operator.install;

import dev.lamella.api.LockedMod;
import dev.lamella.api.Manifest;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.lifecycle.operation.InstallRequest.Incoming;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.content.ZipReader;
import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.loading.discovery.Discovery;
import dev.lamella.core.loading.discovery.ManifestFormat;
import dev.lamella.core.loading.discovery.ModFormats;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.Permissions;
import dev.lamella.core.support.home.TreeWriter;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A version of a mod that is ready to be installed: an unpacked jar, zip or folder, or an earlier version from the store.
 *
 * @param label what messages call it
 * @param manifest {@code null} for an earlier version
 * @param entry the key of its entry file; {@code null} for an earlier version
 * @param locked whether a lock file asks for it, so that its code replaces any edited copy
 * @param stepsBack how many installs ago it was replaced; 0 for a package
 * @param sources the file that has the content, for each file of the release that has some, and for each seed
 * @param seeds its files under {@code config/} and {@code data/}, which are no part of the release
 */
record ModPackage(
        String name,
        String label,
        @Nullable Manifest manifest,
        @Nullable String entry,
        boolean locked,
        int stepsBack,
        Release release,
        Map<String, Path> sources,
        SortedMap<String, FileState> seeds) {

    boolean isEarlierVersion() {
        return entry == null;
    }

    /** Copies a file or a folder to a new folder, and reads its manifest there. */
    static ModPackage unpack(Incoming incoming, Path staging, Discovery discovery, ModFormats formats)
            throws Rejection, IOException {
        Path source = incoming.file();
        String fileName = FileTrees.name(source);
        String label = Text.printable(incoming.source());
        if (!Files.exists(source)) {
            throw new Rejection(fileName, Code.NOT_FOUND, label + " does not exist.");
        }
        Path content;
        try {
            content = innermost(copy(source, staging, label), formats);
        } catch (BadInput e) {
            throw new Rejection(fileName, Code.BAD_MODULE, e.getMessage());
        }
        ModPackage unpacked;
        try {
            unpacked = read(content, manifest(content, label, discovery), incoming);
        } catch (BadInput e) {
            throw new Rejection(fileName, Code.BAD_MANIFEST, e.getMessage());
        } catch (Rejection e) {
            throw new Rejection(fileName, e.first().code(), e.first().message());
        }
        if (incoming.expected() != null) {
            unpacked.require(incoming.expected());
        }
        return unpacked;
    }

    private void require(LockedMod expected) throws Rejection {
        String wanted = Text.title(expected.name(), expected.version());
        String found = Text.title(name, release.version());
        if (!found.equals(wanted)) {
            throw new Rejection(
                    expected.name(),
                    Code.REFUSED,
                    "The lock file asks for " + wanted + ", but " + label + " is " + found + ".");
        }
        if (!release.digest().equals(expected.sha256())) {
            throw new Rejection(
                    name,
                    Code.REFUSED,
                    label + " is not the " + found + " that was locked: its digest is " + release.digest()
                            + ", and the lock file has " + expected.sha256()
                            + ". If you trust that package, install it and write the lock file again.");
        }
    }

    private static Path copy(Path source, Path staging, String label) throws IOException, BadInput {
        var writer = new TreeWriter(staging, label);
        if (Files.isDirectory(source)) {
            if (FileTrees.parent(staging).toRealPath().startsWith(source.toRealPath())) {
                throw new BadInput(label + " contains the mods folder itself. Name the folder of one mod.");
            }
            addFolder(source, writer, label);
            writer.write();
        } else if (!Files.isRegularFile(source)) {
            throw new BadInput(label + " is neither a file nor a folder. Save it as a file first.");
        } else if (Discovery.isJar(source)) {
            writer.add("mod.jar", Files.size(source), Permissions.ORDINARY, () -> Files.newInputStream(source));
            writer.write();
        } else {
            ZipReader.unpack(source, label, staging);
        }
        return staging;
    }

    private static void addFolder(Path folder, TreeWriter writer, String label) throws IOException, BadInput {
        for (Path top : FileTrees.list(folder)) {
            for (Path file : FileTrees.isHidden(top) ? List.<Path>of() : FileTrees.walk(top)) {
                if (Files.isRegularFile(file)) {
                    writer.addFrom(folder, file);
                } else if (!Files.exists(file) && !FileTrees.isHidden(file)) {
                    throw new BadInput(label + " has the link " + Text.quote(FileTrees.relative(folder, file))
                            + ", which leads to nothing. Mend or remove it.");
                }
            }
        }
    }

    /** The jar of a jar mod, or the folder of a folder mod. Zips usually wrap the mod in a folder, or a jar mod in a zip, and macOS adds a folder of its own. */
    private static Path innermost(Path folder, ModFormats formats) throws IOException {
        FileTrees.delete(folder.resolve("__MACOSX"));
        List<Path> wrapped = FileTrees.list(folder).stream()
                .filter(path -> !FileTrees.isHidden(path) && (Files.isDirectory(path) || Discovery.isJar(path)))
                .toList();
        if (formats.descriptorIn(folder) != null || wrapped.size() != 1) {
            return folder;
        }
        return Files.isDirectory(wrapped.get(0)) ? innermost(wrapped.get(0), formats) : wrapped.get(0);
    }

    private static Manifest manifest(Path content, String label, Discovery discovery) throws BadInput, Rejection {
        Candidate.Found found = discovery.open(content, label, false);
        if (found == null) {
            throw new BadInput(label + " has no " + ManifestFormat.MANIFEST
                    + ", at its top or in its one folder, so it is no mod.");
        }
        try (ModContent jar = found.jar()) {
            return found.layout().manifest();
        }
    }

    private static ModPackage read(Path content, Manifest manifest, Incoming incoming) throws IOException {
        SortedMap<String, Release.File> files = new TreeMap<>();
        SortedMap<String, FileState> seeds = new TreeMap<>();
        Map<String, Path> sources = new HashMap<>();
        String entry = manifest.entry().orElse(Release.JAR);
        for (Path file : FileTrees.files(content)) {
            String path = FileTrees.relative(content, file);
            // The file names have been normalised to composed Unicode, but the entry must keep the spelling from its
            // manifest.
            String key = path.equals(FolderNames.composed(entry)) ? entry : path;
            FileState state = FileState.of(file);
            sources.put(key, file);
            if (path.contains("/") && Home.isUserData(content.relativize(file).getName(0))) {
                seeds.put(key, state);
            } else {
                files.put(key, new Release.File(state, state, false));
            }
        }
        return new ModPackage(
                manifest.name(),
                Text.printable(incoming.source()),
                manifest,
                Files.isDirectory(content) ? entry : Release.JAR,
                incoming.expected() != null,
                0,
                new Release(Text.version(manifest), incoming.source(), files),
                sources,
                seeds);
    }

    /** Returns the version from before the last {@code steps} installs. */
    static ModPackage earlier(String name, int steps, InstallRecord record, ModStore store)
            throws Rejection, IOException {
        if (record.earlier().size() < steps) {
            throw new Rejection(
                    name,
                    Code.NOT_FOUND,
                    "No earlier version of " + name + " is kept: only install keeps the one that it replaces. "
                            + "Install the version that you want.");
        }
        Release release = record.earlier().get(steps - 1);
        String label = "the earlier " + name;
        Map<String, Path> sources = new HashMap<>();
        for (Map.Entry<String, Release.File> file : release.files().entrySet()) {
            Path copy = store.copyOf(file.getValue().content());
            if (copy != null && !FileState.of(copy).matches(file.getValue().content())) {
                throw new Rejection(
                        name,
                        Code.BAD_MODULE,
                        "A file of " + label + " is missing or damaged: " + copy
                                + ". Install that version from its package.");
            }
            if (copy != null) {
                sources.put(file.getKey(), copy);
            }
        }
        return new ModPackage(name, label, null, null, false, steps, release, sources, Collections.emptySortedMap());
    }
}
