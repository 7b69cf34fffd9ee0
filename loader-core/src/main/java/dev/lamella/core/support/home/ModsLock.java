package dev.lamella.core.support.home;

import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.thread.Deadline;
import java.io.IOException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Lets several homes share their mods folders. A change of the files has exclusive access to the folders, and no change
 * can run while mods are being read. So whoever gets the lock and finds a journal knows that the journal's owner has
 * died, or has given up.
 *
 * <p>A runtime uses its lock for one operation at a time, and that operation may take it again while it has it.
 */
public final class ModsLock {
    private static final String FILE = ".install.lock";
    private static final String JVM_FILE = ".install.jvm.lock";

    /** Undoes a change that was cut short. */
    public interface Recovery {
        /**
         * Returns the entries of the mods folders that could not be restored, each with the reason.
         *
         * @param writable whether this process has the folders to itself, and may write there
         */
        Map<Path, String> run(Home home, boolean writable) throws BadInput;
    }

    /** One use of the lock. */
    public final class Held implements AutoCloseable {
        private boolean open = true;

        private Held() {
            uses++;
        }

        @Override
        public void close() {
            if (open && --uses == 0) {
                lock.close();
            }
            open = false;
        }
    }

    private final Home home;
    private final Recovery recovery;
    private final ProcessLock lock = new ProcessLock();
    private int uses;
    private volatile Map<Path, String> unrestored = Map.of();

    public ModsLock(Home home, Recovery recovery) {
        this.home = home;
        this.recovery = recovery;
    }

    /** Waits for a change that is under way, and undoes one that was cut short. */
    public Held forReading() throws BadInput {
        if (uses > 0) {
            return new Held();
        }
        Held held;
        try {
            held = take(true);
        } catch (IOException e) {
            throw BadInput.unreadable(home.label(home.root().resolve(FILE)), e);
        }
        unrestored = Map.of();
        if (!Files.isDirectory(home.installDir())) {
            return held;
        }
        held.close();
        boolean writable = true;
        try {
            held = take(false);
        } catch (IOException e) {
            writable = false;
        }
        try {
            unrestored = recovery.run(home, writable);
            return held;
        } catch (BadInput | RuntimeException | Error e) {
            held.close();
            throw e;
        }
    }

    /** Waits until nobody else reads or changes the mods. The caller must then undo a change that was cut short. */
    public Held forChange() throws BadInput, IOException {
        FileTrees.createFolder(home.root());
        unrestored = Map.of();
        return take(false);
    }

    /** Why an entry of a mods folder cannot be used; {@code null} if it is whole. */
    public @Nullable String damageOf(Path entry) {
        return unrestored.get(entry);
    }

    private Held take(boolean shared) throws BadInput, IOException {
        var deadline = new Deadline(home.settings().callbackTimeout());
        while (!tryAll(shared)) {
            if (deadline.hasPassed()) {
                throw new BadInput("Another home is " + (shared ? "changing" : "loading or changing") + " the mods in "
                        + home.root()
                        + ". Try again when it has finished, or raise callbackTimeoutSeconds to wait longer.");
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
        return new Held();
    }

    /** It takes all the locks or none, so that two homes which list the folders in another order cannot deadlock. */
    private boolean tryAll(boolean shared) throws IOException {
        boolean taken = false;
        try {
            for (Path root : home.roots()) {
                Path file = root.resolve(FILE);
                // Until the first change there is no lock file, and no change can touch a folder that is read-only.
                boolean needed = shared ? Files.exists(file) : root.equals(home.root()) || Files.isWritable(root);
                if (needed && !lock.tryAdd(file, root.resolve(JVM_FILE), shared)) {
                    return false;
                }
            }
            taken = true;
            return true;
        } catch (OverlappingFileLockException ofAnotherRuntimeInThisJvm) {
            return false;
        } finally {
            if (!taken) {
                lock.close();
            }
        }
    }
}
