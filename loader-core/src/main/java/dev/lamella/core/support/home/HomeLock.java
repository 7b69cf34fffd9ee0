package dev.lamella.core.support.home;

import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Log;
import java.io.IOException;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Keeps a second runtime out of a home, where both would write the same data. */
final class HomeLock implements AutoCloseable {
    private final ProcessLock files = new ProcessLock();
    private final Path pid;

    private HomeLock(Path pid) {
        this.pid = pid;
    }

    /**
     * Locks the home.
     *
     * @throws BadInput if it is in use
     * @throws IOException if it cannot be written to
     */
    static HomeLock take(Home home) throws BadInput, IOException {
        Path dir = FileTrees.createFolder(home.runtimeDir());
        var lock = new HomeLock(dir.resolve("pid"));
        try {
            if (!lock.files.tryAdd(dir.resolve("lock"), dir.resolve("jvm.lock"), false)) {
                throw inUse(home, lock.holder());
            }
            lock.writePid();
            return lock;
        } catch (OverlappingFileLockException e) {
            lock.close();
            throw inUse(
                    home,
                    "another runtime in this process, "
                            + ProcessHandle.current().pid());
        } catch (BadInput | IOException e) {
            lock.close();
            throw e;
        }
    }

    /** A file or folder that mods could keep data in and that this user can write to; {@code null} if there is none. */
    static @Nullable Path writablePath(Home home) {
        Deque<Path> unseen = new ArrayDeque<>(home.roots());
        Stream.of("worlds", "ll_config", "ll_data").map(home.dir()::resolve).forEach(unseen::add);
        Set<Path> seen = new HashSet<>();
        for (Path path = home.dir(); path != null; path = unseen.poll()) {
            if (Files.isWritable(path)) {
                return path;
            }
            try {
                if (!path.equals(home.dir()) && Files.isDirectory(path) && seen.add(path.toRealPath())) {
                    unseen.addAll(FileTrees.list(path));
                }
            } catch (IOException unreadable) {
                Log.CORE.debug("A folder is taken as read-only: {}", ErrorText.reason(unreadable));
            }
        }
        return null;
    }

    private String holder() {
        try {
            return "process " + Long.parseLong(Files.readString(pid).strip());
        } catch (IOException | NumberFormatException e) {
            return "another process";
        }
    }

    /** Says which process has the lock. */
    private void writePid() {
        try {
            Files.deleteIfExists(pid);
            Files.writeString(pid, ProcessHandle.current().pid() + "\n");
        } catch (IOException e) {
            // A full disk. The lock holds all the same; a second runtime is just not told who has it.
        }
    }

    private static BadInput inUse(Home home, String holder) {
        return new BadInput("The home " + home.dir() + " is in use by " + holder
                + ". Stop it, send the command to it, or use another home.");
    }

    @Override
    public void close() {
        files.close();
    }
}
