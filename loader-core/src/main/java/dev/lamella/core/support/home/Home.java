package dev.lamella.core.support.home;

import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Text;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A runtime's home folder, with its mods folders and its settings.
 *
 * @param roots the folders of the mods, of which the first may not exist yet
 */
public record Home(Path dir, List<Path> roots, Settings settings) {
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

    /** {@code chosen} are the host's mods folders, if it has named any. */
    public static Home open(Path path, List<String> chosen) throws BadInput {
        Path dir = path.toAbsolutePath().normalize();
        if (!Files.isDirectory(dir)) {
            throw new BadInput("The home " + dir + " is not a folder. Make it, or name another.");
        }
        Settings settings = Settings.read(dir.resolve(Settings.FILE));
        String names = chosen.isEmpty() ? Settings.FILE + ": \"modsPath\" names " : "The host's modsPath names ";
        List<Path> roots = new ArrayList<>();
        for (String name : chosen.isEmpty() ? settings.modsPath() : chosen) {
            Path root = FolderNames.resolve(dir, name.replace('\\', '/')).normalize();
            if (!Files.isDirectory(root)) {
                throw new BadInput(names + root + ", which is not a folder.");
            }
            for (Path other : roots) {
                if (real(root).startsWith(real(other)) || real(other).startsWith(real(root))) {
                    throw new BadInput(
                            names + other + " and " + root + ", of which one is or contains the other. Keep one.");
                }
            }
            roots.add(root);
        }
        if (roots.isEmpty()) {
            roots.add(dir.resolve(Files.isDirectory(dir.resolve("plugins")) ? "plugins" : "mods"));
        }
        return new Home(dir, List.copyOf(roots), settings);
    }

    private static Path real(Path root) throws BadInput {
        try {
            return root.toRealPath();
        } catch (IOException e) {
            throw BadInput.unreadable(root.toString(), e);
        }
    }

    /** The first mods folder, which takes new mods, and has the journal and the records of all installs. */
    public Path root() {
        return roots.get(0);
    }

    /** The entries of all the mods folders. */
    public List<Path> listRoots() throws BadInput {
        List<Path> entries = new ArrayList<>();
        for (Path root : roots) {
            try {
                entries.addAll(FileTrees.list(root));
            } catch (IOException e) {
                throw BadInput.unreadable(label(root), e);
            }
        }
        return entries;
    }

    /** Where an install keeps its journal and what it has staged. It is not in {@link #runtimeDir}, which may be deleted. */
    public Path installDir() {
        return root().resolve(".install");
    }

    /** Where the records of installs and the earlier versions are. */
    public Path recordsDir() {
        return root().resolve(".installed");
    }

    /** The file of the {@link UnprovenInstalls}. No mod's name begins with a dot. */
    public Path probationFile() {
        return recordsDir().resolve(".probation");
    }

    /** The file of the {@link DataVersions}. */
    public Path dataVersionsFile() {
        return recordsDir().resolve(".data-versions");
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
