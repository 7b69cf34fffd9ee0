package dev.lamella.core.operator.watch;

import dev.lamella.api.Manifest;
import dev.lamella.core.loading.discovery.FileStamps;
import dev.lamella.core.loading.discovery.ManifestFormat;
import dev.lamella.core.support.home.FileTrees;
import dev.lamella.core.support.text.Log;
import dev.lamella.core.support.text.Text;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Distinguishes the files that a mod of a custom type writes into its own folder from the files that somebody edits, so
 * that one reload does not cause the next. Nothing records who has written a file, so this class decides by when the
 * file changes.
 */
final class SelfWrittenFiles {
    private static final long SAME_DELAY_MILLIS = 250;
    /** A file that changes at the same delay after this many more starts is written by a timer of the mod, not by a person. */
    private static final int REPEATS = 2;

    private record Pattern(long delay, int repeats) {}

    private final FileStamps stamps;
    private final Map<Path, Long> lastStarted = new HashMap<>();
    private final Map<String, Pattern> patterns = new HashMap<>();

    SelfWrittenFiles(FileStamps stamps) {
        this.stamps = stamps;
    }

    /** Whether a load reads the file whatever the mod's type, or it has the ending of the entry. */
    static boolean isSurelyCode(String file, Manifest manifest) {
        String name = Text.fold(file);
        return name.isEmpty()
                || name.equals(ManifestFormat.MANIFEST)
                || name.startsWith("lib/")
                || name.startsWith("lang/")
                || manifest.entry()
                        .filter(entry -> (file + "/").startsWith(entry + "/")
                                || (!manifest.isNative() && ending(file).equals(ending(entry))))
                        .isPresent();
    }

    private static String ending(String file) {
        return Text.fold(file.substring(file.lastIndexOf('.') + 1));
    }

    /** Treats each file that is not code, and has changed during the mod's start, as written by the mod. */
    void started(Path location, Manifest manifest) {
        if (manifest.isNative()) {
            return;
        }
        Map<String, String> files = new HashMap<>(stamps.of(location).files());
        files.keySet().removeIf(file -> isSurelyCode(file, manifest));
        stamps.acknowledged(location).files().forEach((file, stamp) -> {
            if (isSurelyCode(file, manifest)) {
                files.put(file, stamp);
            }
        });
        stamps.acknowledge(location, new FileStamps.Stamp(files));
        lastStarted.put(location, System.currentTimeMillis());
    }

    /** Notes a change, and tells whether the file keeps changing at the same time after each start. New files of one folder and ending count as one. */
    boolean isSelfWritten(Path location, String name, boolean isNew) {
        Path file = location.resolve(name);
        String key = isNew ? file.getParent() + "/*." + ending(name) : file.toString();
        Pattern last = patterns.get(key);
        if (last != null && last.repeats() == REPEATS) {
            return true;
        }
        long delay = file.toFile().lastModified() - lastStarted.getOrDefault(location, 0L);
        int repeats = last != null && Math.abs(delay - last.delay()) < SAME_DELAY_MILLIS ? last.repeats() + 1 : 0;
        patterns.put(key, new Pattern(delay, repeats));
        if (repeats == REPEATS) {
            Log.CORE.warn(
                    "{} changes after each reload of its mod, so it is no longer watched. A mod should write to its dataDir().",
                    Text.printable(FileTrees.name(location) + "/" + name));
        }
        return repeats == REPEATS;
    }
}
