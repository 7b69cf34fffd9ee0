package dev.lamella.core.support.home;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Finds the folders in which a mod keeps data. */
public final class DataFolders {
    private DataFolders() {}

    /** Its {@code data/}, and its folder in each world. They need not exist. */
    public static List<Path> of(Home home, String mod, Path modDir) throws IOException {
        List<Path> folders = new ArrayList<>(List.of(modDir.resolve("data")));
        for (Path world : FileTrees.list(home.dir().resolve(Worlds.LOCAL))) {
            if (Files.isDirectory(world)) {
                folders.add(world.resolve(Worlds.DATA).resolve(mod));
            }
        }
        for (Path server : FileTrees.list(home.dir().resolve(Worlds.DATA))) {
            if (Files.isDirectory(server)) {
                folders.add(server.resolve(mod));
            }
        }
        return folders;
    }

    /** Whether a path could be a mod's folder in a world. */
    public static boolean isOfAWorld(Path folder) {
        int names = folder.getNameCount();
        return names >= 3
                && (folder.getName(names - 2).toString().equals(Worlds.DATA)
                        || folder.getName(names - 3).toString().equals(Worlds.DATA));
    }

    /** A folder next to a data folder. It is hidden, so that it counts neither as a mod's code nor as another mod's data. */
    public static Path beside(Path folder, String suffix) {
        return folder.resolveSibling("." + FileTrees.name(folder) + "-" + suffix);
    }
}
