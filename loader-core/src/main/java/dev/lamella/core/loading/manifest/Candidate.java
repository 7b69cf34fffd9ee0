package dev.lamella.core.loading.manifest;

import dev.lamella.api.Manifest;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.discovery.DiscoveredMod;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Rejection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A mod on disk whose manifest is valid.
 *
 * @param location its folder or its jar in the root
 * @param label that path as messages give it, or the package that it is being installed from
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
        @Nullable ModContent jar,
        List<String> warnings) {

    /** Gives the folder of a jar mod. */
    public interface FolderOf {
        Path mod(String name) throws BadInput;
    }

    /**
     * Reads a mod that lies in the root.
     *
     * @throws Rejection under the mod's name where that is readable and fits its folder, else under its file name
     */
    public static Candidate read(DiscoveredMod found, String label, FolderOf folders, HeapBudget heap)
            throws Rejection {
        String listedAs = FileTrees.name(found.location());
        try {
            var reader = new ManifestReader(found.manifest().array(), found.manifestLabel(), heap);
            String name = reader.name();
            Path named = FolderNames.resolve(FileTrees.parent(found.location()), name);
            boolean isFolder = found.jar() == null;
            if (isFolder && !FolderNames.key(listedAs).equals(FolderNames.key(name))) {
                throw new BadInput(
                        label + " holds the mod " + name + ", so it must be called " + name + ": a mod in "
                                + "another folder would be parted from its data. Rename it, or move it out of the mods folder.");
            }
            listedAs = name;
            Path modDir = isFolder ? found.location() : Files.isDirectory(named) ? named : folders.mod(name);
            return new Candidate(
                    reader.read(isFolder), found.location(), label, modDir, modDir, found.jar(), reader.warnings());
        } catch (BadInput e) {
            if (found.jar() != null) {
                found.jar().close();
            }
            throw new Rejection(listedAs, Code.BAD_MANIFEST, e.getMessage());
        }
    }

    public String name() {
        return manifest.name();
    }

    public boolean hasOptionalDependency(String mod) {
        return manifest.optionalDependencies().stream()
                .anyMatch(relation -> relation.name().equals(mod));
    }
}
