package dev.lamella.core.support.home;

import dev.lamella.api.Manifest;
import dev.lamella.api.Problem;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Rejection;
import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The version of each mod's data, where that is above 0. It outlasts the mod's code, as the data does. */
public final class DataVersions {
    /** A version, and the suffix of the copies that were made when it was raised. That is empty if there are none. */
    public record Entry(int version, String copy) {}

    private static final Entry NONE = new Entry(0, "");

    private final Home home;
    private final Map<String, Entry> entries = new TreeMap<>();

    private DataVersions(Home home) {
        this.home = home;
    }

    public static DataVersions read(Home home) throws BadInput {
        var versions = new DataVersions(home);
        Path file = home.dataVersionsFile();
        try {
            if (Files.exists(file)) {
                JsonLines.read(
                        file,
                        home.label(file),
                        "Delete it if each installed mod is the one that has last written its data.",
                        row -> versions.entries.put(row.get(0), new Entry(Integer.parseInt(row.get(1)), row.get(2))));
            }
        } catch (IOException e) {
            throw BadInput.unreadable(home.label(file), e);
        }
        return versions;
    }

    /** For a load, which goes on without the list if that is damaged. */
    public static DataVersions readOrWarn(Home home) {
        try {
            return read(home);
        } catch (BadInput e) {
            Log.CORE.warn("{}", e.getMessage());
            return new DataVersions(home);
        }
    }

    public Entry of(String mod) {
        return entries.getOrDefault(mod, NONE);
    }

    public void set(String mod, Entry entry) {
        entries.put(mod, entry);
        entries.values().removeIf(each -> each.version() == 0);
    }

    public List<List<String>> rows() {
        return entries.entrySet().stream()
                .map(each -> List.of(
                        each.getKey(),
                        String.valueOf(each.getValue().version()),
                        each.getValue().copy()))
                .toList();
    }

    /**
     * Refuses code that is too old for its data.
     *
     * @param atLeast the version of the code that has been using the data, in case that is not recorded
     */
    public void requireReadable(Manifest mod, Path modDir, int atLeast) throws Rejection {
        Entry entry = of(mod.name());
        int present = Math.max(entry.version(), atLeast);
        if (mod.dataVersion() < present) {
            throw new Rejection(
                    mod.name(),
                    Problem.Code.REFUSED,
                    Text.title(mod) + " has the dataVersion " + mod.dataVersion()
                            + ", and cannot read its data, which has the version " + present + "."
                            + whereTheCopyIs(mod.name(), modDir, entry)
                            + " To run it anyway, unload the mod, put back data that it can read, and use load, install or rollback with --force.");
        }
    }

    private String whereTheCopyIs(String mod, Path modDir, Entry entry) {
        try {
            List<String> copies = DataFolders.of(home, mod, modDir).stream()
                    .map(folder -> DataFolders.beside(folder, entry.copy()))
                    .filter(copy -> !entry.copy().isEmpty() && Files.isDirectory(copy))
                    .map(home::label)
                    .toList();
            return copies.isEmpty() ? "" : " A copy from before that version is in " + Text.list(copies) + ".";
        } catch (IOException e) {
            return "";
        }
    }

    /**
     * Records the versions of mods that have been enabled without an install. Nothing is recorded if the home is not
     * writable.
     */
    public static void note(Home home, Collection<Manifest> enabled) {
        try {
            DataVersions versions = read(home);
            List<Manifest> changed = enabled.stream()
                    .filter(mod -> versions.of(mod.name()).version() != mod.dataVersion())
                    .toList();
            if (!changed.isEmpty()) {
                changed.forEach(mod -> versions.set(mod.name(), new Entry(mod.dataVersion(), "")));
                JsonLines.replace(home.dataVersionsFile(), versions.rows());
            }
        } catch (IOException | BadInput e) {
            Log.CORE.debug("The data versions cannot be recorded: {}", ErrorText.describe(e));
        }
    }
}
