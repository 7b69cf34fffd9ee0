package dev.lamella.core.operator.deploy;

import dev.lamella.api.LockedMod;
import dev.lamella.api.ModRepositories.Coordinates;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.json.Fields;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.FolderNames;
import dev.lamella.core.support.text.Text;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** The file that says exactly which mods a home has. */
final class LockFile {
    private static final String FORMAT = "1";

    private LockFile() {}

    static List<LockedMod> read(Path file) throws BadInput {
        String label = file.toString();
        Map<String, Object> json = Json.object(file, label);
        List<String> unknown = new ArrayList<>();
        var top = new Fields(json, List.of("format", "mods"), label, "", unknown);
        String format = top.text("format");
        if (format == null) {
            throw new BadInput(label + " is no lock file, as it has no \"format\". The command lock writes one.");
        } else if (!format.matches(FORMAT + "(\\.0)?")) {
            throw new BadInput(label + " has the format " + Text.quote(format) + ", but this Lamella reads only format "
                    + FORMAT + ". Use the Lamella that has written it.");
        }
        requireNone(unknown);
        Map<String, Object> mods = Json.asObject(top.get("mods"));
        if (mods == null) {
            throw top.wrong("mods", "must be an object, in { }, with an entry for each mod.");
        }
        List<LockedMod> entries = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (Map.Entry<String, Object> mod : mods.entrySet()) {
            String key = "mods." + mod.getKey();
            Map<String, Object> object = Json.asObject(mod.getValue());
            if (object == null) {
                throw top.expected(key, "an object, in { }", mod.getValue());
            } else if (!seen.add(FolderNames.key(mod.getKey()))) {
                throw top.wrong(key, "stands twice, in different letter case. Keep one.");
            }
            var fields = new Fields(object, List.of("version", "source", "sha256"), label, key + ".", unknown);
            requireNone(unknown);
            entries.add(entry(mod.getKey(), fields, FileTrees.parent(file)));
        }
        return entries;
    }

    private static void requireNone(List<String> unknownKeys) throws BadInput {
        if (!unknownKeys.isEmpty()) {
            throw new BadInput(Fields.asError(unknownKeys.get(0)));
        }
    }

    private static LockedMod entry(String mod, Fields fields, Path folder) throws BadInput {
        String digest = Text.fold(text(fields, "sha256"));
        if (!digest.matches("[0-9a-f]{64}")) {
            throw fields.wrong("sha256", "must be 64 hexadecimal digits.");
        }
        String source = text(fields, "source");
        try {
            if (Sources.isInRepository(source)) {
                Coordinates coordinates = Sources.coordinates(source);
                if (coordinates.version().isEmpty()) {
                    throw new BadInput("It must name a version.");
                }
                source = coordinates.toString();
            } else if (!source.isEmpty()) {
                source = Sources.path(folder, source).normalize().toString();
            }
        } catch (BadInput e) {
            throw fields.wrong("source", "is wrong. " + e.getMessage());
        }
        return new LockedMod(mod, text(fields, "version"), source, digest);
    }

    private static String text(Fields fields, String key) throws BadInput {
        return Objects.requireNonNullElse(fields.text(key), "").strip();
    }

    /** A package that lies in the file's own folder gets a relative path, so that the two can be moved together. */
    static void write(Path file, List<LockedMod> entries) throws BadInput {
        Path folder = FileTrees.parent(file);
        Map<String, Object> mods = new TreeMap<>();
        for (LockedMod entry : entries) {
            Map<String, String> fields = new LinkedHashMap<>();
            String source = entry.source();
            fields.put("version", entry.version());
            fields.put(
                    "source",
                    source.startsWith(folder + File.separator) ? FileTrees.relative(folder, Path.of(source)) : source);
            fields.put("sha256", entry.sha256());
            fields.values().removeIf(String::isEmpty);
            mods.put(entry.name(), fields);
        }
        Map<String, Object> json = new TreeMap<>(Map.of("format", new Json.Numeral(FORMAT), "mods", mods));
        if (!Files.isDirectory(folder)) {
            throw new BadInput("The folder " + folder + " does not exist.");
        }
        try {
            if (Files.exists(file) && Files.size(file) > 0) {
                requireReplaceable(file);
            }
            FileTrees.writeWhole(file, Json.writeIndented(json) + "\n");
        } catch (IOException e) {
            throw new BadInput(file + " cannot be written: " + ErrorText.reason(e) + ".");
        }
    }

    /** A mistyped path must not overwrite an unrelated file. */
    private static void requireReplaceable(Path file) throws BadInput {
        try {
            read(file);
        } catch (BadInput e) {
            throw new BadInput(e.getMessage() + " It is not overwritten. Delete it, or name another file.");
        }
    }
}
