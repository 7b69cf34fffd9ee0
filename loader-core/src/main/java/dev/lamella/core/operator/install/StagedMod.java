package dev.lamella.core.operator.install;

import dev.lamella.api.Manifest;
import dev.lamella.core.loading.discovery.Candidate;
import dev.lamella.core.loading.discovery.Discovery;
import dev.lamella.core.loading.discovery.ManifestFormat;
import dev.lamella.core.loading.discovery.ModFormats;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Rejection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A copy of what a load will read once a plan is carried out: the package's files together with the files that stay.
 * The mod is checked and linked from this copy, before anything stops or changes on the disk.
 */
final class StagedMod {
    private final InstalledMod old;
    private final ModPackage incoming;
    private final NavigableMap<Path, FileChange> changes;
    private final Path copy;
    private final Path jar;
    private final Discovery discovery;

    /** {@code copy} is a new path. */
    StagedMod(ModUpdate update, Path copy, Discovery discovery, ModFormats formats) throws IOException, BadInput {
        this.old = update.old;
        this.incoming = Objects.requireNonNull(update.incoming);
        this.changes = update.plan().changes();
        this.discovery = discovery;
        this.copy = Files.createDirectory(copy);
        this.jar = copy.resolveSibling(FileTrees.name(copy) + ".jar");
        if (incoming.release().isJar()) {
            copyPlanned(old.pathOf(Release.JAR), jar);
        }
        copyAll(entries(top ->
                Stream.of(ManifestFormat.MANIFEST, "lib", "lang").anyMatch(FileTrees.name(top)::equalsIgnoreCase)));
        if (!incoming.release().isJar()) {
            Manifest own = ManifestFormat.manifestIn(copy) == null ? null : formats.manifestAt(copy);
            if (own != null) {
                copyAll(List.of(old.pathOf(own.entry().orElseThrow())));
            }
            copyAll(entries(
                    top -> (own == null || !own.isNative()) && !Home.isUserData(top) && !FileTrees.isHidden(top)));
        }
    }

    /** Returns the current and future entries of the mod's folder that match {@code chosen}. */
    private List<Path> entries(Predicate<Path> chosen) throws IOException {
        Stream<Path> coming = changes.keySet().stream().filter(path -> old.folder.equals(path.getParent()));
        return Stream.concat(FileTrees.list(old.folder).stream(), coming)
                .distinct()
                .filter(chosen)
                .toList();
    }

    /** Copies all that will lie at or under some paths. */
    private void copyAll(List<Path> roots) throws IOException {
        for (Path root : roots) {
            Set<Path> paths = new TreeSet<>(Files.exists(root) ? FileTrees.files(root) : List.of());
            changes.keySet().stream().filter(path -> path.startsWith(root)).forEach(paths::add);
            for (Path path : paths) {
                copyPlanned(path, copy.resolve(old.folder.relativize(path)));
            }
        }
    }

    private void copyPlanned(Path path, Path target) throws IOException {
        FileChange change = changes.get(path);
        Path source = change == null ? path : change.source();
        if (change != null && change.after().kind() == FileState.Kind.LINK) {
            source = path.resolveSibling(change.after().content());
        }
        if (source != null && Files.isRegularFile(source) && !FileTrees.isTaken(target)) {
            FileTrees.createFolder(FileTrees.parent(target));
            Files.copy(source, target);
        }
    }

    /** Reads the mod as it will be. Whoever takes the candidate closes its jar. */
    Candidate read() throws Rejection, BadInput {
        boolean isJar = incoming.release().isJar();
        Candidate.Found found = discovery.open(isJar ? jar : copy, incoming.label(), false);
        if (found == null) {
            throw new BadInput(incoming.label() + " has lost its manifest.");
        }
        return new Candidate(
                found.layout(),
                isJar ? old.pathOf(Release.JAR) : old.folder,
                incoming.label(),
                old.modDir,
                copy,
                found.jar());
    }
}
