package dev.lamella.engine.net;

import dev.lamella.api.Registration;
import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The network's threads and sockets, which all end together. */
final class Threads {
    private static final int LONGEST_TEXT = 200;
    private static final long JOIN_MILLIS = 2000;

    private final Set<Thread> running = ConcurrentHashMap.newKeySet();
    private final Set<Closeable> sockets = ConcurrentHashMap.newKeySet();
    private volatile boolean closed;

    Thread start(String name, Runnable work) {
        Runnable tracked = () -> {
            try {
                work.run();
            } finally {
                running.remove(Thread.currentThread());
            }
        };
        var thread = new Thread(null, tracked, name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(Threads.class.getClassLoader());
        running.add(thread);
        thread.start();
        return thread;
    }

    /** Closes the socket when the registration or the whole network is closed. */
    Registration hold(Closeable socket) {
        sockets.add(socket);
        if (closed) {
            closeQuietly(socket);
        }
        return () -> {
            sockets.remove(socket);
            closeQuietly(socket);
        };
    }

    boolean closed() {
        return closed;
    }

    /** Sleeps, unless the network is closed first. */
    void pause(Duration time) {
        if (!closed) {
            LockSupport.parkNanos(time.toNanos());
        }
    }

    void close() throws InterruptedException {
        closed = true;
        sockets.forEach(Threads::closeQuietly);
        running.forEach(Thread::interrupt);
        for (Thread thread : running) {
            thread.join(JOIN_MILLIS);
        }
    }

    static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            // It is given up either way.
        }
    }

    /** A peer's text, made fit for one line of a log. */
    static String printable(@Nullable String text) {
        String line = String.valueOf(text).replaceAll("\\p{Cc}+", " ");
        return line.length() > LONGEST_TEXT ? line.substring(0, LONGEST_TEXT) + "..." : line;
    }
}
