package dev.lamella.core.install;

import dev.lamella.api.Manifest;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.discovery.Discovery;
import dev.lamella.core.discovery.Found;
import dev.lamella.core.discovery.Rejection;
import dev.lamella.core.home.FileTrees;
import dev.lamella.core.home.TreeWriter;
import dev.lamella.core.jar.Archive;
import dev.lamella.core.jar.Archives;
import dev.lamella.core.manifest.ManifestReader;
import dev.lamella.core.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A jar, a zip or a folder that has been unpacked for installing.
 *
 * @param content the jar of a jar mod, or the folder of a folder mod
 */
record Parcel(Path content, Manifest manifest, @Nullable Archive jar, List<String> warnings) {
    /** Copies a file or a folder into the staging area, and reads its manifest there. */
    static Parcel unpack(Path source, Path staging, Archives archives) throws Rejection, IOException {
        String name = FileTrees.name(source);
        String label = source.toString();
        if (!Files.exists(source)) {
            throw new Rejection(name, Code.NOT_FOUND, label + " does not exist.");
        }
        Found found = null;
        try {
            found = new Discovery(archives).open(copy(source, staging, label), label);
            if (found == null) {
                throw new BadInput(label + " has no " + Discovery.MANIFEST
                        + ", at its top or in its one folder, so it is no mod.");
            }
            var reader = new ManifestReader(found.manifest().array(), found.manifestLabel());
            return new Parcel(found.location(), reader.read(found.jar() == null), found.jar(), reader.warnings());
        } catch (BadInput e) {
            if (found != null && found.jar() != null) {
                found.jar().close();
            }
            throw new Rejection(name, Code.BAD_MANIFEST, e.getMessage());
        } catch (Rejection e) {
            throw new Rejection(name, e.first().code(), e.first().message());
        }
    }

    private static Path copy(Path source, Path staging, String label) throws IOException, Rejection {
        Path folder = staging.resolve("mod");
        try {
            var writer = new TreeWriter(folder, label);
            if (Files.isDirectory(source)) {
                if (staging.toRealPath().startsWith(source.toRealPath())) {
                    throw new BadInput(label + " contains the mods folder itself. Name the folder of one mod.");
                }
                writer.copy(FileTrees.list(source).stream()
                        .filter(path -> !FileTrees.isHidden(path))
                        .toList());
            } else if (Discovery.isJar(source)) {
                writer.copy(List.of(source));
                return Files.move(folder.resolve(source.getFileName()), staging.resolve("mod.jar"));
            } else {
                writer.unzip(source);
            }
        } catch (BadInput e) {
            throw new Rejection("", Code.BAD_MODULE, e.getMessage());
        }
        return innermost(folder);
    }

    /** Archives usually wrap the mod in a folder, or a jar mod in a zip, and macOS adds a folder of its own. */
    private static Path innermost(Path folder) throws IOException {
        FileTrees.delete(folder.resolve("__MACOSX"));
        List<Path> children = FileTrees.list(folder).stream()
                .filter(path -> !FileTrees.isHidden(path))
                .toList();
        List<Path> wrapped = children.stream()
                .filter(path -> Files.isDirectory(path) || Discovery.isJar(path))
                .toList();
        if (Discovery.manifestIn(folder) != null || wrapped.size() != 1) {
            return folder;
        }
        return Files.isDirectory(wrapped.get(0)) ? innermost(wrapped.get(0)) : wrapped.get(0);
    }

    String name() {
        return manifest.name();
    }
}
