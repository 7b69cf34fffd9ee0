package dev.lamella.core.manifest;

import dev.lamella.api.Manifest;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.discovery.Found;
import dev.lamella.core.discovery.Rejection;
import dev.lamella.core.home.FileTrees;
import dev.lamella.core.jar.Archive;
import dev.lamella.core.text.BadInput;
import dev.lamella.core.text.FolderNames;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mod on disk whose manifest is sound.
 *
 * @param location its folder or its jar in the root
 * @param label that path as messages give it
 * @param modDir its folder, which for a jar mod lies beside the jar
 * @param files where its entry, {@code lib/} and {@code lang/} are read: its folder, unless it is yet to be installed
 * @param jar the jar of a jar mod
 */
public record Candidate(
        Manifest manifest,
        Path location,
        String label,
        Path modDir,
        Path files,
        @Nullable Archive jar,
        List<String> warnings) {

    /**
     * Reads a mod that lies in the root.
     *
     * @throws Rejection under the mod's name where that is readable and fits its folder, else under its file name
     */
    public static Candidate read(Found found, Path root, String label) throws Rejection {
        String listedAs = FileTrees.name(found.location());
        try {
            var reader = new ManifestReader(found.manifest().array(), found.manifestLabel());
            String name = reader.name();
            Path named = FolderNames.resolve(root, name);
            boolean isFolder = found.jar() == null;
            if (isFolder && !sameName(listedAs, name)) {
                throw new BadInput(
                        label + " holds the mod " + name + ", so it must be called " + name + ": a mod in "
                                + "another folder would be parted from its data. Rename it, or move it out of the mods folder.");
            }
            listedAs = name;
            Path modDir = isFolder ? found.location() : named;
            return new Candidate(
                    reader.read(isFolder), found.location(), label, modDir, modDir, found.jar(), reader.warnings());
        } catch (BadInput e) {
            if (found.jar() != null) {
                found.jar().close();
            }
            throw new Rejection(listedAs, Code.BAD_MANIFEST, e.getMessage());
        }
    }

    /** macOS may hand a name back with its accents as separate characters. */
    private static boolean sameName(String folder, String mod) {
        return folder.equalsIgnoreCase(mod)
                || java.text.Normalizer.normalize(folder, java.text.Normalizer.Form.NFC)
                        .equalsIgnoreCase(mod);
    }

    public String name() {
        return manifest.name();
    }
}
