package dev.lamella.core.home;

import com.google.gson.GsonBuilder;
import dev.lamella.core.json.Fields;
import dev.lamella.core.json.Json;
import dev.lamella.core.text.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * The mods that {@code disable --keep} has switched off. They stand in {@code disabled.json} in the home, because
 * {@code .lamella/} may be deleted.
 */
public final class KeptOff {
    private static final String FILE = "disabled.json";
    private static final String KEY = "disabled";

    private final Path file;
    private volatile Set<String> names;

    public KeptOff(Home home) throws BadInput {
        file = home.dir().resolve(FILE);
        Set<String> read = new HashSet<>();
        if (Files.exists(file)) {
            List<String> unknown = new ArrayList<>();
            var fields = new Fields(Json.object(file, FILE), List.of(KEY), FILE, "", unknown);
            if (!unknown.isEmpty()) {
                throw new BadInput(FILE + " may have only the key \"" + KEY + "\", a list of mod names.");
            }
            for (Object name : fields.list(KEY)) {
                read.add(fields.asText(KEY, name));
            }
        }
        names = Set.copyOf(read);
    }

    public Set<String> names() {
        return names;
    }

    /** Records the change on disk first, so that a failure changes nothing. */
    public void set(String mod, boolean off) throws IOException {
        Set<String> changed = new TreeSet<>(names);
        if (off ? changed.add(mod) : changed.remove(mod)) {
            if (changed.isEmpty()) {
                Files.deleteIfExists(file);
            } else {
                String json = new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(Map.of(KEY, changed));
                FileTrees.writeWhole(file, json + "\n");
            }
            names = Set.copyOf(changed);
        }
    }
}
