package dev.lamella.core.operator.project;

import dev.lamella.core.loading.discovery.ManifestFormat;
import dev.lamella.core.loading.manifest.ManifestReader;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Sorts out the packages and projects that a mod runs beside, of which several may hold one mod. */
public final class NeededMods {
    private NeededMods() {}

    /** The first for each mod that is not among those {@code taken}. One whose name cannot be read stays, for the install to judge. */
    public static List<Path> firstOfEach(Collection<Path> mods, Collection<String> taken) {
        Set<String> names = taken.stream().map(Text::fold).collect(Collectors.toCollection(HashSet::new));
        return mods.stream()
                .filter(mod -> names.add(nameOf(mod).map(Text::fold).orElse(mod.toString())))
                .toList();
    }

    private static Optional<String> nameOf(Path mod) {
        try {
            byte[] manifest = manifestOf(mod);
            return manifest == null
                    ? Optional.empty()
                    : Optional.of(new ManifestReader(manifest, "", HeapBudget.quarter()).name());
        } catch (IOException | BadInput e) {
            return Optional.empty();
        }
    }

    private static byte @Nullable [] manifestOf(Path mod) throws IOException {
        if (Files.isDirectory(mod)) {
            Path file = ManifestFormat.manifestIn(Project.isOne(mod) ? new Project(mod).modFiles() : mod);
            return file == null ? null : Json.bytes(file);
        }
        try (var zip = new ZipFile(mod.toFile())) {
            Optional<? extends ZipEntry> entry = zip.stream()
                    .filter(file -> Text.fold(file.getName()).matches("([^/]+/)?manifest\\.json"))
                    .min(Comparator.comparing(file -> file.getName().length()));
            return entry.isEmpty() ? null : zip.getInputStream(entry.get()).readNBytes(Json.MAX_BYTES + 1);
        }
    }
}
