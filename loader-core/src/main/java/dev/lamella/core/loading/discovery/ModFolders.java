package dev.lamella.core.loading.discovery;

import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the folder of a mod by its name, in whatever letter case somebody has made it. It lists each root at most once. */
public final class ModFolders {
    private final Home home;
    private @Nullable Map<String, Path> byKey;

    public ModFolders(Home home) {
        this.home = home;
    }

    /** The folder that the mod has, in that root or else in any; or the one that it will get in that root. */
    public Path of(String mod, Path root) throws BadInput {
        Path named = FolderNames.resolve(root, mod);
        return Files.isDirectory(named) ? named : listing().getOrDefault(FolderNames.key(mod), named);
    }

    private synchronized Map<String, Path> listing() throws BadInput {
        if (byKey == null) {
            Map<String, Path> found = new HashMap<>();
            for (Path entry : home.listRoots()) {
                if (!Discovery.isJar(entry) && Files.isDirectory(entry)) {
                    found.putIfAbsent(FolderNames.key(FileTrees.name(entry)), entry);
                }
            }
            byKey = found;
        }
        return byKey;
    }
}
