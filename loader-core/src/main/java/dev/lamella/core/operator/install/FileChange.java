package dev.lamella.core.operator.install;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The change of one path in an install or a remove. With the same state before and after, it only has the path put back
 * if new code changes it and then fails.
 *
 * @param source has the content for {@code after}, if that is a file; the journal does not store it
 * @param saved where the earlier file is: a copy in the store or, if the kind is {@code KEEP}, the file under its new name
 */
record FileChange(
        Kind kind,
        Path path,
        FileState before,
        FileState after,
        @Nullable Path source,
        @Nullable Path saved) {
    enum Kind {
        /** What was there is the package's, or a folder that goes once it is empty. */
        REPLACE,
        /** What was there is the user's, and is renamed. */
        KEEP,
        /** A first file for {@code config/} or {@code data/}. It is the user's from then on, so it is never undone. */
        SEED
    }

    boolean altersDisk() {
        return kind == Kind.KEEP || !before.equals(after);
    }
}
