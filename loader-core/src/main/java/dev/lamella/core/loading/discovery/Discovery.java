package dev.lamella.core.loading.discovery;

import dev.lamella.api.Problem.Code;
import dev.lamella.core.loading.content.ContentReader;
import dev.lamella.core.loading.content.JarLayout;
import dev.lamella.core.loading.content.ModContent;
import dev.lamella.core.loading.content.ZipReader;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether an entry of the mods folder is a mod, and reads the bytes of its manifest. */
public final class Discovery {
    public static final String MANIFEST = "manifest.json";

    /** A jar mod's folder has no manifest of its own, but these may hold one of something else. */
    private static final Set<String> MOD_FOLDERS =
            Set.of("config", "data", "lang", "lib", "resource_packs", "behavior_packs");

    private final ContentReader contents;

    public Discovery(ContentReader contents) {
        this.contents = contents;
    }

    public static boolean isJar(Path path) {
        return Text.fold(FileTrees.name(path)).endsWith(".jar");
    }

    /** The folder's manifest, in whatever letter case, or {@code null}. */
    public static @Nullable Path manifestIn(Path folder) throws IOException {
        Path usual = folder.resolve(MANIFEST);
        if (Files.isRegularFile(usual)) {
            return usual;
        }
        for (Path child : FileTrees.list(folder)) {
            if (FileTrees.name(child).equalsIgnoreCase(MANIFEST)) {
                return child;
            }
        }
        return null;
    }

    /**
     * Looks at one entry of the root, which messages call {@code label}.
     *
     * @return {@code null} if it is not meant as a mod
     * @throws Rejection under its file name, if it is meant as one but has no manifest to read
     */
    public @Nullable DiscoveredMod open(Path location, String label) throws Rejection {
        if (FileTrees.isHidden(location)) {
            return null;
        }
        try {
            if (isJar(location) && Files.isRegularFile(location)) {
                return openJar(location, label);
            }
            if (Files.isDirectory(location)) {
                return openFolder(location, label);
            }
            if (!Files.exists(location) && Files.isSymbolicLink(location)) {
                throw new BadInput(label + " is a link to something that does not exist. Mend or remove it.");
            }
            return null;
        } catch (IOException e) {
            throw reject(location, Code.BAD_MANIFEST, BadInput.unreadable(label + "/" + MANIFEST, e));
        } catch (BadInput e) {
            throw reject(location, Code.BAD_MANIFEST, e);
        }
    }

    private static @Nullable DiscoveredMod openFolder(Path folder, String label) throws IOException, BadInput {
        Path manifest = manifestIn(folder);
        if (manifest != null) {
            return new DiscoveredMod(folder, label + "/" + MANIFEST, ByteBuffer.wrap(Json.bytes(manifest)), null);
        }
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
        return null;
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

    private DiscoveredMod openJar(Path file, String label) throws Rejection, BadInput {
        ModContent jar;
        try {
            jar = contents.readJar(file, label);
        } catch (BadInput e) {
            throw reject(file, Code.BAD_MODULE, e);
        }
        if (!jar.has(MANIFEST)) {
            jar.close();
            JarLayout.refuseExecutable(jar);
            throw new BadInput(label + " has no " + MANIFEST + " at its root, so it is no mod. If it is a library, "
                    + "move it into the lib/ folder of the mod that uses it.");
        }
        try {
            byte[] manifest;
            try (InputStream in = jar.open(MANIFEST)) {
                manifest = in.readNBytes(Math.min(jar.size(MANIFEST), Json.MAX_BYTES + 1));
            }
            return new DiscoveredMod(file, label + "!/" + MANIFEST, ByteBuffer.wrap(manifest), jar);
        } catch (IOException e) {
            jar.close();
            throw reject(file, Code.BAD_MODULE, jar.damaged(e));
        }
    }

    private static Rejection reject(Path location, Code code, BadInput cause) {
        return new Rejection(FileTrees.name(location), code, cause.getMessage());
    }
}
