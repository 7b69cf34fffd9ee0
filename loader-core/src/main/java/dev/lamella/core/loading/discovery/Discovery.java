package dev.lamella.core.loading.discovery;

import dev.lamella.api.ModFormat;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.loading.content.ContentReader;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.content.ZipReader;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether an entry of a mods folder, or a package, is a mod, and reads its layout. */
public final class Discovery {
    private static final String MANIFEST = ManifestFormat.MANIFEST;
    /** A jar mod's folder has no manifest of its own, but these may hold one of something else. */
    private static final Set<String> MOD_FOLDERS =
            Set.of("config", "data", "lang", "lib", "resource_packs", "behavior_packs");

    private final ContentReader contents;
    private final ModFormats formats;
    private final HeapBudget heap = HeapBudget.quarter();

    /** Make one for each operation. */
    public Discovery(ContentReader contents, ModFormats formats) {
        this.contents = contents;
        this.formats = formats;
    }

    public static boolean isArchive(Path path) {
        return isJar(path) || Text.fold(FileTrees.name(path)).endsWith(".zip");
    }

    public static boolean isJar(Path path) {
        return Text.fold(FileTrees.name(path)).endsWith(".jar");
    }

    /**
     * Looks at a folder or a file, which messages call {@code label}. With {@code inRoot}, a folder with a manifest must be
     * named after its mod.
     *
     * @return {@code null} if it is not meant as a mod
     * @throws Rejection under the mod's name where that is readable and fits its folder, else under its file name
     */
    public Candidate.@Nullable Found open(Path location, String label, boolean inRoot) throws Rejection {
        if (FileTrees.isHidden(location)) {
            return null;
        }
        try {
            if (isArchive(location) && Files.isRegularFile(location)) {
                return isJar(location) || mayBeZipMod(location, label) ? openArchive(location, label) : null;
            }
            if (Files.isDirectory(location)) {
                return openFolder(location, label, inRoot);
            }
            if (!Files.exists(location) && Files.isSymbolicLink(location)) {
                throw new BadInput(label + " is a link to something that does not exist. Mend or remove it.");
            }
            return null;
        } catch (IOException e) {
            throw reject(location, Code.BAD_MANIFEST, BadInput.unreadable(label + "/" + MANIFEST, e));
        } catch (BadInput e) {
            throw reject(location, Code.BAD_MANIFEST, e);
        } catch (ManifestFormat.Malformed e) {
            throw new Rejection(
                    Objects.requireNonNullElse(e.mod, FileTrees.name(location)),
                    Code.BAD_MANIFEST,
                    String.valueOf(e.getMessage()));
        }
    }

    /** A zip that cannot be opened may be one that is being copied over a mod, which must not count as gone. */
    private boolean mayBeZipMod(Path zip, String label) throws IOException {
        return !formats.foreign().isEmpty()
                && (formats.read(new ModFiles(zip, label, true, null), heap) != null || !ZipReader.opens(zip));
    }

    private Candidate.@Nullable Found openFolder(Path folder, String label, boolean inRoot)
            throws IOException, BadInput {
        ModFormat.Layout layout;
        try {
            layout = formats.read(new ModFiles(folder, label, false, null), heap);
        } catch (ManifestFormat.Malformed e) {
            if (inRoot && e.mod != null) {
                requireNamedAfter(e.mod, folder, label);
            }
            throw e;
        }
        if (layout == null) {
            refuseMisplacedManifest(folder, label);
            return null;
        }
        if (inRoot && ManifestFormat.isOwn(layout)) {
            requireNamedAfter(layout.manifest().name(), folder, label);
        }
        return new Candidate.Found(layout, null);
    }

    private static void requireNamedAfter(String name, Path folder, String label) throws BadInput {
        // Under LANG=C this refuses a name outside ASCII, which would only seem to differ from its folder's.
        FolderNames.resolve(folder, name);
        if (!FolderNames.key(FileTrees.name(folder)).equals(FolderNames.key(name))) {
            throw new BadInput(label + " holds the mod " + name + ", so it must be called " + name + ": a mod in "
                    + "another folder would not find its data. Rename it, or move it out of the mods folder.");
        }
    }

    private static void refuseMisplacedManifest(Path folder, String label) throws IOException, BadInput {
        for (Path child : FileTrees.list(folder)) {
            String name = FileTrees.name(child);
            if (name.equalsIgnoreCase(MANIFEST + ".txt")) {
                throw new BadInput(label + " has " + name + ". Rename it to " + MANIFEST + ".");
            }
            if (!MOD_FOLDERS.contains(name)
                    && !FileTrees.isHidden(child)
                    && Files.isRegularFile(child.resolve(MANIFEST))) {
                throw new BadInput(
                        label + " has no " + MANIFEST + ", but " + label + "/" + name
                                + " has one, as after unpacking an archive into a folder of its own. Move that folder up a level.");
            }
        }
    }

    /** The warning for a folder that is no mod, if it has jar mods in it. */
    public static Optional<String> misplacedMods(Path folder, String label) {
        List<String> jars = new ArrayList<>();
        try {
            for (Path child : FileTrees.list(folder)) {
                if (isJar(child)
                        && !FileTrees.isHidden(child)
                        && Files.isRegularFile(child)
                        && ZipReader.peek(child, MANIFEST, 1) != null) {
                    jars.add(Text.printable(FileTrees.name(child)));
                }
            }
        } catch (IOException e) {
            return Optional.empty();
        }
        return Optional.of(label + " has " + Text.list(jars)
                        + ", but a jar mod loads only from the mods folder itself. Move "
                        + (jars.size() == 1 ? "it" : "them") + " up a level.")
                .filter(warning -> !jars.isEmpty());
    }

    private Candidate.Found openArchive(Path file, String label) throws Rejection, BadInput {
        ModContent jar;
        try {
            jar = contents.readJar(file, label);
        } catch (BadInput e) {
            throw reject(file, Code.BAD_MODULE, e);
        }
        ModFormat.Layout layout = null;
        try {
            layout = formats.read(new ModFiles(file, label, true, jar), heap);
            if (layout == null) {
                jar.refuseExecutable();
                throw new BadInput(label + " has no " + MANIFEST + " at its root, so it is no mod. If it is a library, "
                        + "move it into the lib/ folder of the mod that uses it.");
            }
            return new Candidate.Found(layout, jar);
        } catch (IOException e) {
            throw reject(file, Code.BAD_MODULE, jar.damaged(e));
        } finally {
            if (layout == null) {
                jar.close();
            }
        }
    }

    private static Rejection reject(Path location, Code code, BadInput cause) {
        return new Rejection(FileTrees.name(location), code, cause.getMessage());
    }
}
