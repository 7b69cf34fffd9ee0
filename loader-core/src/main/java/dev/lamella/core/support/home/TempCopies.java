package dev.lamella.core.support.home;

import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Manages the folder of the private copies that loaded mods run from. Each copy gets a name that this process never
 * reuses.
 */
public final class TempCopies implements AutoCloseable {
    private final Path dir;
    private final URI uri;

    private final @Nullable HomeLock lock;
    private final AtomicLong copies = new AtomicLong();

    private TempCopies(Path dir, @Nullable HomeLock lock) {
        this.dir = dir;
        // In the URL of a jar's entry, the first "!/" ends the name of the jar.
        this.uri = URI.create(dir.toUri().toString().replace("!", "%21"));

        this.lock = lock;
    }

    /**
     * Locks the home, and clears what a killed process left. A home in which nothing can be written, so that no data
     * can clash, goes without the lock and uses the system's temporary folder.
     */
    public static TempCopies open(Home home) throws BadInput {
        HomeLock lock = null;
        try {
            lock = HomeLock.take(home);
            Path copies = home.runtimeDir().resolve("copies");
            FileTrees.delete(copies);
            // The JDK caches jars by path for the life of the JVM, which may see more than one runtime in this home.
            return new TempCopies(Files.createDirectories(copies.resolve(Long.toHexString(System.nanoTime()))), lock);
        } catch (IOException unwritable) {
            Path writable = lock == null ? HomeLock.writablePath(home) : null;
            if (writable != null) {
                throw new BadInput("The home " + home.dir() + " cannot be locked: " + ErrorText.reason(unwritable)
                        + ". Its mods can write to " + writable
                        + ", where two runtimes would spoil each other's data. Make "
                        + home.runtimeDir() + " a folder that this user can write to, with all that is in it.");
            }
            return inSystemTemp(home, lock, unwritable);
        }
    }

    private static TempCopies inSystemTemp(Home home, @Nullable HomeLock lock, IOException cause) throws BadInput {
        try {
            Log.CORE.warn(
                    "{} cannot be written ({}), so the temporary folder stands in.",
                    home.runtimeDir(),
                    ErrorText.reason(cause));
            return new TempCopies(Files.createTempDirectory("lamella-"), lock);
        } catch (IOException e) {
            if (lock != null) {
                lock.close();
            }
            throw new BadInput("Lamella can write neither to " + home.runtimeDir() + " (" + ErrorText.reason(cause)
                    + ") nor to the temporary folder (" + ErrorText.reason(e) + ").");
        }
    }

    /** Whether this process has the home to itself, so that it may finish or undo what another left half done. */
    public boolean holdsLock() {
        return lock != null;
    }

    /** A path that does not exist yet, and that ends like the given name as far as ASCII allows. */
    public Path newPath(String name) {
        var fileName = new StringBuilder().append(copies.incrementAndGet()).append('-');
        for (int i = Math.max(0, name.length() - 100); i < name.length(); i++) {
            char c = name.charAt(i);
            fileName.append(c < 128 && (Character.isLetterOrDigit(c) || c == '.' || c == '-') ? c : '_');
        }
        return dir.resolve(fileName.toString());
    }

    /** The URI of a {@link #newPath}, whose name needs no escaping. */
    public URI uriOf(Path copy) {
        return uri.resolve(FileTrees.name(copy));
    }

    /** Deletes a copy. Windows refuses while it is mapped or loaded; the next start then clears it. */
    public static void discard(Path copy) {
        try {
            FileTrees.delete(copy);
        } catch (IOException e) {
            Log.CORE.debug("Cannot delete a private copy yet: {}", ErrorText.reason(e));
        }
    }

    @Override
    public void close() {
        discard(dir);
        if (lock != null) {
            lock.close();
        }
    }
}
