package dev.lamella.core.support.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.support.json.Fields;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.json.ListEditor;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the list of the mods that {@code disable --keep} has switched off. They stand in
 * {@code disabled.json} in the home, because {@code .lamella/} may be deleted. The file is the user's too, who may edit
 * it at any time.
 */
public final class DisabledMods {
    private static final String FILE = "disabled.json";
    private static final String KEY = "disabled";

    private final Path file;
    private volatile Set<String> names = Set.of();

    public DisabledMods(Home home) throws BadInput {
        file = home.dir().resolve(FILE);
        read();
    }

    public Set<String> names() {
        return names;
    }

    /**
     * Reads the file again after an edit. An edit that cannot be read changes nothing, and the next attempt to write
     * the file is refused.
     */
    public void refresh() {
        try {
            read();
        } catch (BadInput e) {
            Log.CORE.warn("{} Until it is mended, it counts as it was.", e.getMessage());
        }
    }

    /** Returns the file's text; {@code null} if there is no file. */
    private @Nullable String read() throws BadInput {
        if (!Files.exists(file)) {
            names = Set.of();
            return null;
        }
        byte[] bytes;
        try {
            bytes = Json.bytes(file);
        } catch (IOException e) {
            throw BadInput.unreadable(FILE, e);
        }
        List<String> unknown = new ArrayList<>();
        var fields = new Fields(Json.object(bytes, FILE), List.of(KEY), FILE, "", unknown);
        if (!unknown.isEmpty()) {
            throw new BadInput(FILE + " may have only the key \"" + KEY + "\", a list of mod names.");
        }
        Set<String> read = new HashSet<>();
        for (Object name : fields.list(KEY)) {
            read.add(fields.asText(KEY, name));
        }
        names = Set.copyOf(read);
        return new String(bytes, UTF_8);
    }

    /** Changes one name in the file as it is now. A failure changes nothing. */
    public void set(String mod, boolean off) throws BadInput {
        var editor = new ListEditor(Objects.requireNonNullElse(read(), "{}\n"), FILE);
        Set<String> changed = new HashSet<>(names);
        if (off && changed.add(mod)) {
            editor.add(KEY, mod);
        } else if (!off && changed.remove(mod)) {
            editor.remove(mod);
        } else {
            return;
        }
        try {
            if (changed.isEmpty() && !editor.hasComments() && !Files.isSymbolicLink(file)) {
                Files.delete(file);
            } else {
                FileTrees.writeWhole(file, editor.toString());
            }
        } catch (IOException e) {
            throw new BadInput(FILE + " cannot be written: " + ErrorText.reason(e) + ".");
        }
        names = Set.copyOf(changed);
    }
}
