package dev.lamella.core.operator.install;

import dev.lamella.api.Manifest;
import dev.lamella.api.Problem.Code;
import dev.lamella.core.loading.discovery.ManifestFormat;
import dev.lamella.core.loading.discovery.ModFolders;
import dev.lamella.core.loading.discovery.ModFormats;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds where a mod lies in the root, and refuses one whose place is unclear or is another mod's. */
final class ModLocator {
    private final Home home;
    private final ModFormats formats;
    private final ModScan scan;
    private final Map<String, LinkedMod> loaded;

    /** The scan must have read all that is not loaded. */
    ModLocator(Home home, ModFormats formats, ModScan scan, Map<String, LinkedMod> loaded) {
        this.home = home;
        this.formats = formats;
        this.scan = scan;
        this.loaded = loaded;
    }

    /** A mod that must be there. */
    InstalledMod existing(String name) throws Rejection, IOException, BadInput {
        List<Path> locations = locations(name);
        if (locations.isEmpty()) {
            Set<String> known = new HashSet<>(scan.statuses().keySet());
            known.addAll(loaded.keySet());
            throw new Rejection(
                    name,
                    Code.NOT_FOUND,
                    loaded.containsKey(name)
                            ? name + " is no longer on the disk, but goes on running. Run: unload " + Text.word(name)
                            : "No mod " + Text.quote(name) + " is installed." + Spelling.didYouMean(name, known));
        }
        return installed(name, folder(name, locations), locations);
    }

    /** A mod that may be gone. */
    InstalledMod find(String name) throws IOException, BadInput {
        List<Path> locations = locations(name);
        return installed(name, folder(name, locations), locations);
    }

    /** What a package will replace, which may be nothing. */
    InstalledMod replacedBy(ModPackage incoming) throws Rejection, IOException, BadInput {
        String name = incoming.name();
        List<Path> locations = locations(name);
        Path folder = folder(name, locations);
        Path root = FileTrees.parent(locations.isEmpty() ? folder : locations.get(0));
        Path jar = FolderNames.resolve(root, name + ".jar");
        Path usual = new ModFolders(home).of(name, root);
        if (incoming.release().isJar() && !folder.equals(usual) && ManifestFormat.manifestIn(folder) != null) {
            throw twoFolders(name, folder, usual);
        }
        if (!locations.contains(folder) && formats.descriptorIn(folder) != null) {
            locations.add(requireNoOtherMod(folder, name));
        }
        if (incoming.release().isJar() && !locations.contains(jar) && FileTrees.isTaken(jar)) {
            locations.add(requireNoOtherMod(jar, name));
        }
        for (Path location : locations) {
            requireNoOtherMod(location, name);
        }
        return installed(name, folder, locations);
    }

    private InstalledMod installed(String name, Path folder, List<Path> locations) throws IOException, BadInput {
        return new InstalledMod(home, formats, name, folder, scan.folderOf(name, FileTrees.parent(folder)), locations);
    }

    /**
     * Returns the mod's locations in this order: where the loaded mod came from, its folder, the jar of its name, and
     * any other jar.
     */
    private List<Path> locations(String name) throws IOException {
        Set<Path> locations = new LinkedHashSet<>();
        LinkedMod running = loaded.get(name);
        if (running != null && holds(running.candidate().location(), name)) {
            locations.add(running.candidate().location());
        }
        scan.locationsOf(name).stream()
                .sorted(Comparator.comparing((Path path) -> !Files.isDirectory(path))
                        .thenComparing(path -> !FileTrees.name(path).equals(name + ".jar")))
                .forEach(locations::add);
        List<Path> withManifest = new ArrayList<>();
        for (Path location : locations) {
            // A jar mod's folder is listed under the mod's name too, if something in it looks like a misplaced mod.
            if (locations.size() == 1 || !Files.isDirectory(location) || formats.descriptorIn(location) != null) {
                withManifest.add(location);
            }
        }
        return withManifest;
    }

    /** Whether a loaded mod's location still contains that mod, or at least contains no other mod. */
    private boolean holds(Path location, String name) throws IOException {
        if (Files.isDirectory(location) ? formats.descriptorIn(location) == null : !FileTrees.isTaken(location)) {
            return false;
        }
        Manifest manifest = formats.manifestAt(location);
        return manifest == null || manifest.name().equals(name);
    }

    private Path folder(String name, List<Path> locations) throws BadInput {
        List<Path> folders = locations.stream().filter(Files::isDirectory).toList();
        if (folders.size() > 1) {
            throw twoFolders(name, folders.get(0), folders.get(1));
        }
        return folders.isEmpty()
                ? scan.folderOf(name, locations.isEmpty() ? home.root() : FileTrees.parent(locations.get(0)))
                : folders.get(0);
    }

    private BadInput twoFolders(String name, Path one, Path other) {
        return new BadInput(home.label(one) + " and " + home.label(other) + " could each be the folder of " + name
                + ". Move the one without its data out of " + home.label(FileTrees.parent(one)) + ".");
    }

    /** A damaged mod may be replaced; another mod that happens to lie there may not. */
    private Path requireNoOtherMod(Path location, String name) throws Rejection, IOException {
        Manifest other = formats.manifestAt(location);
        if (other == null || other.name().equals(name)) {
            return location;
        }
        boolean namesake = FolderNames.key(other.name()).equals(FolderNames.key(name));
        throw new Rejection(
                name,
                namesake ? Code.DUPLICATE_NAME : Code.REFUSED,
                home.label(location) + " holds the mod " + other.name()
                        + (namesake
                                ? ", which is " + name
                                        + " but for its letter case. Remove that one first; its data stays."
                                : ". Rename it, so that " + name + " can have that place."));
    }
}
