package dev.lamella.core.operator.install;

import dev.lamella.core.loading.discovery.ManifestFormat;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.home.JsonLines;
import dev.lamella.core.support.json.Fields;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Undoes an install that a release of format 1 left half done. That release moved all but {@code config/} and
 * {@code data/} to {@code .install/old/}, moved the new files in from {@code .install/new/}, and listed these renames in
 * {@code .install/journal.json}. It did not know whose files they were, so nothing is deleted here.
 */
final class FormatOneJournal {
    private static final String FILE = "journal.json";

    private final Path displaced;
    /** Maps each path of the old version to the place where it was to be kept during the install. */
    private final Map<Path, Path> old = new LinkedHashMap<>();
    /** Maps each path of the new version to the place from which it was to be moved. */
    private final Map<Path, Path> arrived = new LinkedHashMap<>();

    private final Map<Path, Path> setAside = new TreeMap<>();

    private FormatOneJournal(Path dir) {
        this.displaced = dir.resolve("old");
    }

    static boolean isIn(Path dir) {
        return Files.exists(dir.resolve(FILE));
    }

    /** Returns what was in the way and has been renamed, with each new name. Safe to run again if it is cut short. */
    static Map<Path, Path> undo(Home home, Path dir) throws IOException, BadInput {
        var journal = new FormatOneJournal(dir);
        if (isIn(dir)) {
            journal.read(home, dir.resolve(FILE));
            journal.moveBack();
            Files.delete(dir.resolve(FILE));
        }
        if (!FileTrees.list(journal.displaced).isEmpty()) {
            // It was killed just after its commit, before it had put the displaced files away.
            Path kept = DurableFiles.keptName(home.root().resolve(".displaced"), path -> false);
            journal.setAside.put(journal.displaced, Files.move(journal.displaced, kept));
        }
        return journal.setAside;
    }

    private void read(Home home, Path file) throws BadInput {
        String label = home.label(file);
        var fields = new Fields(Json.object(file, label), List.of("from", "to"), label, "", new ArrayList<>());
        List<?> sources = fields.list("from");
        List<?> targets = fields.list("to");
        for (int i = 0; i < Math.min(sources.size(), targets.size()); i++) {
            try {
                Path from = JsonLines.inside(home.root(), fields.asText("from", sources.get(i)));
                Path to = JsonLines.inside(home.root(), fields.asText("to", targets.get(i)));
                if (to.startsWith(displaced)) {
                    old.put(from, to);
                } else {
                    arrived.put(to, from);
                }
            } catch (IllegalArgumentException e) {
                throw new BadInput(label + " has a path that leads out of the mods folder.");
            }
        }
    }

    private void moveBack() throws IOException {
        for (Map.Entry<Path, Path> rename : arrived.entrySet()) {
            Path path = rename.getKey();
            if (!FileTrees.isTaken(rename.getValue()) && !old.containsKey(path) && !Home.isUserData(path)) {
                // A first install brought its whole folder, which is no mod once its manifest has another name.
                Path manifest = FileTrees.parent(path).equals(FileTrees.parent(FileTrees.parent(displaced)))
                                && Files.isDirectory(path)
                        ? Objects.requireNonNullElse(
                                ManifestFormat.manifestIn(path), path.resolve(ManifestFormat.MANIFEST))
                        : path;
                setAside(manifest);
            }
        }
        for (Map.Entry<Path, Path> rename : old.entrySet()) {
            if (FileTrees.isTaken(rename.getValue())) {
                setAside(rename.getKey());
                FileTrees.createFolder(FileTrees.parent(rename.getKey()));
                Files.move(rename.getValue(), rename.getKey());
            }
        }
    }

    private void setAside(Path path) throws IOException {
        if (FileTrees.isTaken(path)) {
            setAside.put(path, Files.move(path, DurableFiles.keptName(path, old::containsKey)));
        }
    }
}
