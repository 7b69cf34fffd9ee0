package dev.lamella.core.operator.install;

import dev.lamella.api.Manifest;
import dev.lamella.core.loading.content.ContentReader;
import dev.lamella.core.loading.discovery.DiscoveredMod;
import dev.lamella.core.loading.discovery.Discovery;
import dev.lamella.core.loading.manifest.Candidate;
import dev.lamella.core.loading.manifest.DiskManifest;
import dev.lamella.core.loading.manifest.ManifestReader;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Rejection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A copy of what a load will read once a plan is carried out: the package's files among those that stay. From it a mod
 * is checked and linked before anything stops, or changes on the disk.
 */
final class StagedMod {
    private final InstalledMod old;
    private final ModPackage incoming;
    private final NavigableMap<Path, FileChange> changes;
    private final Path copy;
    private final Path jar;

    /** {@code copy} is a new path. */
    StagedMod(InstalledMod old, ModPackage incoming, FilePlan plan, Path copy) throws IOException, BadInput {
        this.old = old;
        this.incoming = incoming;
        this.changes = plan.changes();
        this.copy = Files.createDirectory(copy);
        this.jar = copy.resolveSibling(FileTrees.name(copy) + ".jar");
        if (incoming.release().isJar()) {
            copyFuture(old.pathOf(Release.JAR), jar);
        }
        copyAll(top -> Stream.of(Discovery.MANIFEST, "lib", "lang").anyMatch(FileTrees.name(top)::equalsIgnoreCase));
        Manifest manifest = incoming.release().isJar() ? null : DiskManifest.at(copy);
        if (manifest != null) {
            String entry = manifest.entry().orElseThrow();
            copyFuture(old.pathOf(entry), FolderNames.resolve(copy, entry));
            copyAll(top -> !manifest.isNative() && !Home.isUsers(top) && !FileTrees.isHidden(top));
        }
    }

    /** Copies all that will lie under some entries of the mod's folder. */
    private void copyAll(Predicate<Path> chosen) throws IOException {
        Set<Path> paths = new TreeSet<>();
        for (Path top : FileTrees.list(old.folder)) {
            if (chosen.test(top)) {
                paths.addAll(FileTrees.files(top));
            }
        }
        for (Path path : changes.keySet()) {
            if (!old.keyOf(path).equals(Release.JAR)
                    && chosen.test(
                            old.folder.resolve(old.folder.relativize(path).getName(0)))) {
                paths.add(path);
            }
        }
        for (Path path : paths) {
            copyFuture(path, copy.resolve(old.folder.relativize(path)));
        }
    }

    private void copyFuture(Path path, Path target) throws IOException {
        FileChange change = changes.get(path);
        Path source = change == null ? path : change.source();
        if (change != null && change.after().kind() == FileState.Kind.LINK) {
            source = path.resolveSibling(change.after().content());
        }
        if (source != null && Files.isRegularFile(source) && !FileTrees.isTaken(target)) {
            FileTrees.folder(FileTrees.parent(target));
            Files.copy(source, target);
        }
    }

    /** Reads the mod as it will be. Whoever takes the candidate closes its jar. */
    Candidate read(ContentReader contents) throws Rejection, BadInput {
        boolean isJar = incoming.release().isJar();
        DiscoveredMod found = new Discovery(contents).open(isJar ? jar : copy, incoming.label());
        if (found == null) {
            throw new BadInput(incoming.label() + " has lost its " + Discovery.MANIFEST + ".");
        }
        var reader = new ManifestReader(found.manifest().array(), found.manifestLabel(), HeapBudget.quarter());
        Path location = isJar ? old.pathOf(Release.JAR) : old.folder;
        return new Candidate(
                reader.read(!isJar), location, incoming.label(), old.folder, copy, found.jar(), reader.warnings());
    }
}
