package dev.lamella.core.operator.install;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The change of one path in an install or a remove. If the state is the same before and after, the entry only ensures
 * that the path is restored if new code changes it and then fails.
 *
 * @param source has the content for {@code after}, if that is a file; the journal does not store it
 * @param saved where the earlier file is: a copy in the store or, if the kind is {@code KEEP}, the file under its new
 *     name
 */
record FileChange(
        Kind kind,
        Path path,
        FileState before,
        FileState after,
        @Nullable Path source,
        @Nullable Path saved) {
    enum Kind {
        /** The existing file came from the package, or it is a folder that is deleted once it is empty. */
        REPLACE,
        /** The existing file belongs to the user, and is renamed. */
        KEEP,
        /** A first file for {@code config/} or {@code data/}. It is the user's from then on, so it is never undone. */
        SEED
    }

    boolean altersDisk() {
        return kind == Kind.KEEP || !before.equals(after);
    }
}
