package dev.lamella.sample.storage;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;

import dev.lamella.api.ModRefusal;
import java.io.IOException;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;

/** Whole numbers by name, in a UTF-8 properties file. Any thread may use it; open a file once. */
public final class NumberFile {
    private final Path file;
    private final Map<String, Long> numbers = new HashMap<>();

    /**
     * Reads the file, if there is one.
     *
     * @throws ModRefusal if it is damaged, so that nobody starts from nothing and saves that over it
     */
    public NumberFile(Path file) {
        this.file = file;
        if (Files.notExists(file)) {
            return;
        }
        try {
            var saved = new Properties();
            saved.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
            for (String name : saved.stringPropertyNames()) {
                numbers.put(name, Long.valueOf(saved.getProperty(name).strip()));
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new ModRefusal(file + " should be UTF-8 lines of name=number (" + e + "). Mend it, or move it away.");
        }
    }

    /** The number of that name, or the fallback if there is none. */
    public synchronized long get(String name, long fallback) {
        return numbers.getOrDefault(name, fallback);
    }

    /**
     * Changes some numbers, all or none, and returns once they are saved.
     *
     * @throws UncheckedIOException if they cannot be saved; nothing has changed then
     */
    public synchronized void putAll(Map<String, Long> changes) {
        var next = new Properties();
        numbers.forEach((name, number) -> next.setProperty(name, number.toString()));
        changes.forEach((name, number) -> next.setProperty(name, number.toString()));
        // A crash leaves the old file or the new one, never half of either.
        Path draft = file.resolveSibling(file.getFileName() + ".new");
        try {
            try (Writer out = Files.newBufferedWriter(draft, CREATE, TRUNCATE_EXISTING, SYNC)) {
                next.store(out, null);
            }
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        numbers.putAll(changes);
    }
}
