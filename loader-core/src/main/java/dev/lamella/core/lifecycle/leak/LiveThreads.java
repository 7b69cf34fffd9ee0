package dev.lamella.core.lifecycle.leak;

import dev.lamella.core.support.text.ErrorText;
import dev.lamella.core.support.text.Text;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/** Finds the threads that have to do with one mod. None is ever stopped or interrupted. */
final class LiveThreads {
    /** The JDK's shared threads, which take the context class loader of whoever needs them first. */
    private static final List<String> SHARED = List.of(
            "process reaper",
            "CompletableFutureDelayScheduler",
            "ForkJoinPool.commonPool",
            "Keep-Alive-",
            "AWT-",
            "Java2D ",
            "RMI ");

    private LiveThreads() {}

    static List<Thread> all() {
        ThreadGroup root = Objects.requireNonNull(Thread.currentThread().getThreadGroup());
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[root.activeCount() * 2 + 16];
        return Arrays.asList(threads).subList(0, root.enumerate(threads));
    }

    /** Whether the thread points at the mod, as one that was started under it does. */
    static boolean pointsAt(Thread thread, ClassLoader loader) {
        return JdkRegistries.isUnder(loader, thread.getContextClassLoader()) || JdkRegistries.isOf(loader, thread);
    }

    static boolean isShared(Thread thread) {
        return SHARED.stream().anyMatch(thread.getName()::startsWith);
    }

    /** The frames of the mod's own code on the thread's stack, the top one first. */
    static StackTraceElement[] framesIn(Thread thread, ClassLoader loader) {
        return Arrays.stream(thread.getStackTrace())
                .filter(frame -> loader.getName().equals(frame.getClassLoaderName()))
                .toArray(StackTraceElement[]::new);
    }

    /** The thread's name, and where it stands. */
    static String describe(Thread thread, ClassLoader loader) {
        StackTraceElement[] own = framesIn(thread, loader);
        return Text.quote(thread.getName()) + " ("
                + Text.fold(thread.getState().name()).replace('_', ' ') + " at "
                + ErrorText.place(own.length > 0 ? own : thread.getStackTrace()) + ")";
    }
}
