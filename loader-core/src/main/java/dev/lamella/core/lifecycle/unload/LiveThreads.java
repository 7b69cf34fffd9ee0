package dev.lamella.core.lifecycle.unload;

import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/** Finds and describes the threads that have to do with one mod. */
public final class LiveThreads {
    private LiveThreads() {}

    /** The JVM does not list virtual threads. */
    public static List<Thread> all() {
        ThreadGroup root = Objects.requireNonNull(Thread.currentThread().getThreadGroup());
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[root.activeCount() * 2 + 16];
        return Arrays.asList(threads).subList(0, root.enumerate(threads));
    }

    /** Whether the JDK has made the thread for a pool or a timer that the runtime does not run. */
    static boolean isOfPoolOrTimer(Thread thread) {
        return isOfTimer(thread)
                || thread instanceof ForkJoinWorkerThread
                || thread.getName().startsWith("pool-");
    }

    static boolean isOfTimer(Thread thread) {
        return thread.getClass().getName().equals("java.util.TimerThread");
    }

    /** The frames of the mod's own code on the thread's stack, the top one first. */
    static StackTraceElement[] framesIn(Thread thread, ClassLoader loader) {
        return Arrays.stream(thread.getStackTrace())
                .filter(frame -> loader.getName().equals(frame.getClassLoaderName()))
                .toArray(StackTraceElement[]::new);
    }

    /** A virtual thread usually has none. */
    public static String name(Thread thread) {
        return thread.getName().isEmpty() ? Text.printable(thread.toString()) : Text.quote(thread.getName());
    }

    /** Returns the thread's name and its current position in the code. */
    static String describe(Thread thread, ClassLoader loader) {
        return name(thread) + " ("
                + Text.fold(thread.getState().name()).replace('_', ' ') + " at "
                + place(thread, loader) + ")";
    }

    /** Returns the thread's current position in the mod's own code, or else in any code. */
    public static String place(Thread thread, @Nullable ClassLoader loader) {
        StackTraceElement[] own = loader == null ? new StackTraceElement[0] : framesIn(thread, loader);
        return ErrorText.place(own.length > 0 ? own : thread.getStackTrace());
    }
}
