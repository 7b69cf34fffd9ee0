package dev.lamella.core.support.home;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** Locks on files, which keep out other processes and other runtimes in this JVM. The system frees them if the process is killed. */
final class ProcessLock implements AutoCloseable {
    private final Deque<FileChannel> channels = new ArrayDeque<>();

    /**
     * Adds a lock, and returns {@code false} if another process has it. Only an exclusive lock creates its files.
     *
     * <p>On POSIX, closing any descriptor of a file frees the whole process's lock on it. So a second runtime in this
     * JVM is turned away by {@code jvmFile}, before it opens the file that counts.
     *
     * @throws OverlappingFileLockException if another runtime in this JVM has it
     */
    boolean tryAdd(Path file, Path jvmFile, boolean shared) throws IOException {
        open(jvmFile, shared).tryLock(0, 1, true);
        return open(file, shared).tryLock(0, Long.MAX_VALUE, shared) != null;
    }

    private FileChannel open(Path file, boolean shared) throws IOException {
        channels.push(shared ? FileChannel.open(file, READ) : FileChannel.open(file, CREATE, READ, WRITE));
        return channels.element();
    }

    @Override
    public synchronized void close() {
        try {
            while (!channels.isEmpty()) {
                channels.pop().close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
