package dev.lamella.core.loading.discovery;

import dev.lamella.api.Manifest;
import dev.lamella.api.ModFormat;
import dev.lamella.api.ModRefusal;
import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The formats of a runtime: its own, the host's, then those of the launch path, which are looked for only once needed. */
public final class ModFormats {
    private final List<ModFormat> foreign;
    private @Nullable ClassLoader unsearched;

    /** More are looked for with this thread's class loader. */
    public ModFormats(List<ModFormat> hosts) {
        foreign = new ArrayList<>(hosts);
        unsearched = LaunchPath.loader();
    }

    synchronized List<ModFormat> foreign() {
        if (unsearched != null) {
            foreign.addAll(LaunchPath.services(ModFormat.class, unsearched));
            unsearched = null;
        }
        return foreign;
    }

    /** Returns the layout from the first format that recognises the files; {@code null} if no format does. */
    ModFormat.@Nullable Layout read(ModFiles files, HeapBudget heap) throws IOException {
        Optional<ModFormat.Layout> layout = new ManifestFormat(heap).read(files);
        for (int i = 0; layout.isEmpty() && i < foreign().size(); i++) {
            layout = readForeign(foreign().get(i), files);
        }
        return layout.orElse(null);
    }

    private static Optional<ModFormat.Layout> readForeign(ModFormat format, ModFiles files) throws IOException {
        try {
            Optional<ModFormat.Layout> layout = format.read(files);
            layout.ifPresent(found -> requireUsable(found, files));
            return layout;
        } catch (ModRefusal e) {
            throw new ManifestFormat.Malformed(null, new BadInput(String.valueOf(e.getMessage())));
        } catch (RuntimeException | LinkageError e) {
            throw new ManifestFormat.Malformed(
                    null,
                    new BadInput(format.getClass().getName() + " cannot read " + files.label() + ": "
                            + ErrorText.describe(e) + "."));
        }
    }

    private static void requireUsable(ModFormat.Layout layout, ModFiles files) {
        String name = layout.manifest().name();
        String fault = FolderNames.fault(name);
        if (fault != null) {
            throw new ModRefusal(files.label() + " calls its mod " + Text.quote(name)
                    + ", which cannot be a folder's name: " + fault + ".");
        }
        for (String path : List.of(
                layout.descriptor(),
                layout.libraries(),
                layout.manifest().entry().orElse(files.isArchive() ? "." : "/"))) {
            if (!files.path().resolve(path).normalize().startsWith(files.path().normalize())) {
                throw new ModRefusal(
                        files.label() + " has no entry, or a part that lies outside it: " + Text.quote(path) + ".");
            }
        }
    }

    /** The layout that a folder or an archive has now, with nothing copied; {@code null} if it has none that makes sense. */
    public ModFormat.@Nullable Layout peek(Path location) throws IOException {
        boolean isFolder = Files.isDirectory(location);
        try {
            return isFolder || (Discovery.isArchive(location) && Files.isRegularFile(location))
                    ? read(new ModFiles(location, "", !isFolder, null), HeapBudget.quarter())
                    : null;
        } catch (ManifestFormat.Malformed e) {
            return null;
        }
    }

    public @Nullable Manifest manifestAt(Path location) throws IOException {
        ModFormat.Layout layout = peek(location);
        return layout == null ? null : layout.manifest();
    }

    /** The file that makes a folder a mod, even a malformed manifest; {@code null} if there is none. */
    public @Nullable Path descriptorIn(Path folder) throws IOException {
        Path own = ManifestFormat.manifestIn(folder);
        ModFormat.Layout layout = own == null && Files.isDirectory(folder) ? peek(folder) : null;
        return layout == null ? own : folder.resolve(layout.descriptor());
    }
}
