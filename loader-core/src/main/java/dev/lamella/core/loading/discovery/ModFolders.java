package dev.lamella.core.loading.discovery;

import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the folder of a mod by its name, in whatever letter case somebody has made it. It lists the root at most once. */
public final class ModFolders {
    private final Path root;
    private @Nullable Map<String, Path> byKey;

    public ModFolders(Path root) {
        this.root = root;
    }

    /** The folder that the mod has, or else the one that it will get. */
    public Path of(String mod) throws BadInput {
        Path named = FolderNames.resolve(root, mod);
        return Files.isDirectory(named) ? named : listing().getOrDefault(FolderNames.key(mod), named);
    }

    private synchronized Map<String, Path> listing() throws BadInput {
        if (byKey == null) {
            Map<String, Path> found = new HashMap<>();
            try {
                for (Path entry : FileTrees.list(root)) {
                    if (!Discovery.isJar(entry) && Files.isDirectory(entry)) {
                        found.putIfAbsent(FolderNames.key(FileTrees.name(entry)), entry);
                    }
                }
            } catch (IOException e) {
                throw BadInput.unreadable(root.toString(), e);
            }
            byKey = found;
        }
        return byKey;
    }
}
