package dev.lamella.core.support.home;

import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Text;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A runtime's home folder, with its mods folder and its settings.
 *
 * @param root the folder of the mods, which may not exist yet
 */
public record Home(Path dir, Path root, Settings settings) {
    /** Whether an entry of a mod's folder is {@code config} or {@code data}, which the runtime never changes. */
    public static boolean isUserData(Path entry) {
        return FileTrees.name(entry).equalsIgnoreCase("config")
                || FileTrees.name(entry).equalsIgnoreCase("data");
    }

    /** The entries of a mod's folder that are the mod itself: neither its users' nor hidden, like {@code .git}. */
    public static List<Path> codeIn(Path modDir) throws IOException {
        return FileTrees.list(modDir).stream()
                .filter(entry -> !isUserData(entry) && !FileTrees.isHidden(entry))
                .toList();
    }

    public static Home open(Path path) throws BadInput {
        Path dir = path.toAbsolutePath().normalize();
        if (!Files.isDirectory(dir)) {
            throw new BadInput("The home " + dir + " is not a folder. Make it, or name another.");
        }
        Settings settings = Settings.read(dir.resolve(Settings.FILE));
        String modsPath = settings.modsPath();
        if (modsPath == null) {
            Path plugins = dir.resolve("plugins");
            return new Home(dir, Files.isDirectory(plugins) ? plugins : dir.resolve("mods"), settings);
        }
        Path root = FolderNames.resolve(dir, modsPath.replace('\\', '/')).normalize();
        if (!Files.isDirectory(root)) {
            throw new BadInput(Settings.FILE + ": \"modsPath\" names " + root + ", which is not a folder.");
        }
        return new Home(dir, root, settings);
    }

    /** The runtime's own folder. */
    public Path runtimeDir() {
        return dir.resolve(".lamella");
    }

    /** A path as messages give it: relative to the home, where it lies inside. */
    public String label(Path path) {
        Path shown = path.startsWith(dir) && !path.equals(dir)
                ? path.subpath(dir.getNameCount(), path.getNameCount())
                : path;
        return Text.printable(shown.toString().replace(File.separatorChar, '/'));
    }
}
