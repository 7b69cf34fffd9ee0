package dev.lamella.core.loading.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the jars that have passed verification, so that the next start need not inflate them all again. They are
 * known by their content, never by name or time, and all that is remembered is that one fact.
 */
public final class CheckedJars implements AutoCloseable {
    private static final int MAX_ENTRIES = 20_000;

    private final @Nullable Path file;
    private final Set<String> earlier = new HashSet<>();
    /** Only these are written back, so that the jars of removed mods drop out. */
    private final Set<String> used = new HashSet<>();

    /** Reads what an earlier run left in the folder; without a folder, nothing outlasts this run. */
    public CheckedJars(@Nullable Path folder) {
        // What is too new for one Java may not be for another.
        file = folder == null
                ? null
                : folder.resolve("checked-jars-" + Runtime.version().feature());
        if (file != null && Files.isRegularFile(file)) {
            try {
                Collections.addAll(earlier, new String(Json.bytes(file), UTF_8).split("\n", -1));
            } catch (IOException e) {
                Log.CORE.debug("Every jar is checked anew: {}", ErrorText.reason(e));
            }
        }
    }

    synchronized boolean contains(String key) {
        return earlier.contains(key) || used.contains(key);
    }

    synchronized void add(String key) {
        if (used.size() < MAX_ENTRIES) {
            used.add(key);
        }
    }

    @Override
    public synchronized void close() {
        try {
            if (file != null && !used.equals(earlier)) {
                FileTrees.writeWhole(file, String.join("\n", used));
            }
        } catch (IOException e) {
            Log.CORE.debug("The next start checks every jar anew: {}", ErrorText.reason(e));
        }
    }
}
