package dev.lamella.core.operator.install;

import dev.lamella.api.Problem.Code;
import dev.lamella.core.lifecycle.operation.ModOnDisk;
import dev.lamella.core.lifecycle.operation.RunningMods;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.discovery.ModFormats;
import dev.lamella.core.loading.link.LinkedMod;
import dev.lamella.core.loading.link.ModScan;
import dev.lamella.core.loading.link.ModScanner;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Reads which mods a home has, and compares their files with what their packages brought. It changes nothing. */
final class Inventory {
    private final Home home;
    private final ModFormats formats;
    private final ModScanner scanner;
    private final FileStamps stamps;
    private final RunningMods running;

    Inventory(Home home, ModFormats formats, ModScanner scanner, FileStamps stamps, RunningMods running) {
        this.home = home;
        this.formats = formats;
        this.scanner = scanner;
        this.stamps = stamps;
        this.running = running;
    }

    List<ModOnDisk> read(boolean compareFiles) throws Rejection {
        try (ModScan scan = scanner.begin(running.loaded())) {
            scan.readUnloaded();
            Map<String, String> names = new TreeMap<>();
            Stream.concat(running.loaded().keySet().stream(), scan.statuses().keySet().stream())
                    .forEach(name -> names.putIfAbsent(FolderNames.key(name), name));
            for (Path store : FileTrees.list(home.recordsDir())) {
                if (!FileTrees.isHidden(store)) {
                    names.putIfAbsent(FileTrees.name(store), FileTrees.name(store));
                }
            }
            var locator = new ModLocator(home, formats, scan, running.loaded());
            List<ModOnDisk> mods = new ArrayList<>();
            for (String name : names.values()) {
                InstalledMod mod = locator.find(name);
                if (!mod.locations.isEmpty() || mod.wasInstalled()) {
                    String source = isRecorded(mod) ? mod.record.current().source() : "";
                    mods.add(new ModOnDisk(
                            name, mod.manifest, !mod.locations.isEmpty(), source, compareFiles ? compare(mod) : null));
                }
            }
            return mods;
        } catch (IOException e) {
            throw new Rejection(
                    "", Code.REFUSED, Text.printable("The mods cannot be read: " + InstallProblems.reason(e)));
        } catch (BadInput e) {
            throw new Rejection("", Code.REFUSED, e.getMessage());
        }
    }

    /** Whether the record knows all files of the version that is there. It does not if that was copied in by hand. */
    private static boolean isRecorded(InstalledMod mod) {
        Release release = mod.record.current();
        return mod.wasInstalled()
                && (mod.manifest == null || Text.version(mod.manifest).equals(release.version()))
                && release.files().values().stream()
                        .allMatch(file -> file.shipped().exists());
    }

    private ModOnDisk.Files compare(InstalledMod mod) throws IOException, BadInput {
        List<String> faults = new ArrayList<>();
        List<Path> asShipped = new ArrayList<>();
        boolean intact = true;
        SortedMap<String, Release.File> shipped = mod.record.current().files();
        for (Map.Entry<String, Release.File> file : shipped.entrySet()) {
            FileState expected = file.getValue().shipped();
            Path path = pathOf(mod, file.getKey());
            if (mod.wasInstalled() && expected.exists()) {
                FileState now = FileState.of(path);
                if (now.matches(expected)) {
                    asShipped.add(path);
                } else {
                    faults.add(home.label(path) + (now.exists() ? " has been changed." : " is missing."));
                    intact &= now.exists() && !mod.isCode(path);
                }
            }
        }
        for (Path jar : mod.wasInstalled() ? mod.jarsInLib() : List.<Path>of()) {
            if (!shipped.containsKey(mod.keyOf(jar))) {
                faults.add(home.label(jar) + " has been added.");
            }
        }
        if (isRecorded(mod)) {
            return new ModOnDisk.Files(
                    mod.record.current().digest(), true, faults, intact && !runsOtherCode(mod, asShipped));
        }
        SortedMap<String, FileState> present = presentFiles(mod);
        return new ModOnDisk.Files(Release.digest(present), mod.wasInstalled(), faults, !runsOtherVersion(mod));
    }

    /** Somebody may have renamed a jar mod's jar. */
    private static Path pathOf(InstalledMod mod, String key) throws BadInput {
        return key.equals(Release.JAR) && !mod.locations.isEmpty() && !mod.isFolderMod()
                ? mod.locations.get(0)
                : mod.pathOf(key);
    }

    private static SortedMap<String, FileState> presentFiles(InstalledMod mod) throws IOException {
        SortedMap<String, FileState> files = new TreeMap<>();
        List<Path> roots = mod.isFolderMod()
                ? Home.codeIn(mod.folder)
                : mod.locations.stream().limit(1).toList();
        for (Path root : roots) {
            for (Path file : FileTrees.files(root)) {
                files.put(mod.keyOf(file), FileState.of(file.toRealPath()));
            }
        }
        return files;
    }

    private boolean runsOtherVersion(InstalledMod mod) {
        LinkedMod loaded = running.loaded().get(mod.name);
        return loaded != null
                && !loaded.manifest().isPreload()
                && (mod.manifest == null || !Text.version(loaded.manifest()).equals(Text.version(mod.manifest)));
    }

    /**
     * Whether the mod's running code differs from these files, which are as they were shipped. For a preload mod that
     * is unavoidable.
     */
    boolean runsOtherCode(InstalledMod mod, Collection<Path> files) throws IOException {
        LinkedMod loaded = running.loaded().get(mod.name);
        return runsOtherVersion(mod)
                || (loaded != null
                        && !loaded.manifest().isPreload()
                        && stamps.isNewerThanRead(loaded.candidate().location(), files));
    }
}
