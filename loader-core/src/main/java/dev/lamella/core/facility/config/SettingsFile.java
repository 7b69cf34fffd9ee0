package dev.lamella.core.facility.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.home.Home;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.json.ObjectEditor;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.slf4j.Logger;

/** A mod's {@code config/config.json}. */
record SettingsFile(Path modDir, Home home) {
    Path path() {
        return modDir.resolve("config").resolve("config.json");
    }

    String label() {
        return home.label(path());
    }

    /** Its bytes. If there is no file it is written with the defaults, for its owner alone if they have a secret. */
    byte[] read(Defaults defaults, Logger logger) {
        if (FileTrees.isTaken(path())) {
            try {
                return Json.bytes(path());
            } catch (IOException e) {
                throw new UncheckedIOException(BadInput.unreadable(label(), e).getMessage(), e);
            }
        }
        Object json = defaults.tree();
        String text = Json.writeIndented(json) + "\n";
        boolean hasSecrets = Secrets.canHold(defaults.type(), false, new HashSet<>())
                || !Objects.equals(json, ShownSettings.masked(defaults.top(), json));
        try {
            FileTrees.createFolder(FileTrees.parent(path()));
            FileTrees.writeWhole(path(), text, hasSecrets);
        } catch (IOException e) {
            logger.warn("{} cannot be written, so the defaults apply: {}", label(), ErrorText.reason(e));
        }
        return text.getBytes(UTF_8);
    }

    /** The file's text with some values changed, and all else as it is. */
    String edited(byte[] bytes, List<SettingsTree.Edit> edits, Defaults defaults) throws BadInput {
        Map<String, Object> before = Json.object(bytes, label());
        var editor = new ObjectEditor(new String(bytes, UTF_8), label());
        for (SettingsTree.Edit edit : edits) {
            Map<String, Object> after = SettingsTree.with(before, edit, defaults);
            // What the file lacks on the way to the key is written along with it.
            List<String> path = edit.key().path();
            int depth = 1;
            while (depth < path.size()
                    && Key.of(defaults.type(), path.subList(0, depth)).in(before) instanceof Map) {
                depth++;
            }
            Key written = Key.of(defaults.type(), path.subList(0, depth));
            editor.set(written.steps(), written.in(after));
            before = after;
        }
        return editor.toString();
    }

    void write(String text) throws BadInput {
        try {
            // A new file would take the place of a read-only one without complaint.
            if (Files.exists(path()) && !Files.isWritable(path())) {
                throw new AccessDeniedException(path().toString());
            }
            FileTrees.writeWhole(path(), text);
        } catch (IOException e) {
            throw new BadInput(label() + " cannot be written, so nothing has changed: " + ErrorText.reason(e) + ".");
        }
    }
}
