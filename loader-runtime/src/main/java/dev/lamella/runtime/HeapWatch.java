package dev.lamella.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.lang.ref.SoftReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Ends the process when its heap stays full. Any thread may then have died, so a restart is the only safe way on.
 *
 * <p>The JVM clears all soft references before it throws {@link OutOfMemoryError}, so one of them tells when to look, whoever has
 * caught that error. With a full heap the JVM cannot start a thread or load a class, so all that the end needs is made in advance.
 */
final class HeapWatch implements Runnable {
    private static final long SECOND = 1_000_000_000;
    /** An operation whose new code has filled the heap frees it again within this time. */
    private static final long PATIENCE = 3 * SECOND;
    /** How long the mods get to stop in order. */
    private static final long GRACE = 5 * SECOND;

    private static final int STATUS = 1;
    private static final int PROBE_BYTES = 1 << 20;

    private final Runtime runtime = Runtime.getRuntime();
    private final FileOutputStream error = new FileOutputStream(FileDescriptor.err);
    private final byte[] message =
            "lamella: Java ran out of memory, so the process ends. Give it more with -Xmx in JAVA_OPTS.\n"
                    .getBytes(UTF_8);

    private volatile boolean full;

    @SuppressWarnings("UnusedVariable") // A write to it is an allocation that the compiler cannot leave out.
    private volatile byte @Nullable [] probe;

    @Override
    public void run() {
        // A write to standard error may block, so another thread does it.
        var exit = new Thread("lamella-heap-exit") {
            @Override
            public void run() {
                exitOnceFull();
            }
        };
        exit.setDaemon(true);
        exit.start();
        awaitFullHeap();
        full = true;
        LockSupport.unpark(exit);
        for (long start = System.nanoTime(); System.nanoTime() - start < GRACE; ) {
            LockSupport.parkNanos(SECOND);
        }
        runtime.halt(STATUS);
    }

    private void awaitFullHeap() {
        SoftReference<Object> canary = new SoftReference<>(new Object());
        long lastRoom = System.nanoTime();
        while (true) {
            LockSupport.parkNanos(SECOND / 2);
            try {
                if (canary.refersTo(null)) {
                    probe = new byte[PROBE_BYTES];
                    probe = null;
                    canary = new SoftReference<>(new Object());
                }
                lastRoom = System.nanoTime();
            } catch (OutOfMemoryError stillFull) {
                if (System.nanoTime() - lastRoom > PATIENCE) {
                    return;
                }
            }
        }
    }

    private void exitOnceFull() {
        while (!full) {
            LockSupport.park();
        }
        try {
            error.write(message);
        } catch (IOException | OutOfMemoryError e) {
            // The status still tells.
        }
        runtime.exit(STATUS);
    }
}
