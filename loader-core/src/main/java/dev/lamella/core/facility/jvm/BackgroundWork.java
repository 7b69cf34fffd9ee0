package dev.lamella.core.facility.jvm;

import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Notes the threads, executors, timers and periodic tasks that a mod's code makes. {@link BackgroundWorkStopper} ends them. */
public final class BackgroundWork {
    /** The JDK's methods whose calls come to the method of the same name here. */
    static final String REPLACED = """
            java.util.concurrent.Executors newSingleThreadExecutor newSingleThreadScheduledExecutor
            java.util.concurrent.Executors newThreadPerTaskExecutor newVirtualThreadPerTaskExecutor
            java.util.concurrent.CompletableFuture+ delayedExecutor
            """;

    /** The JDK's methods and constructors whose results are passed to {@code made}. */
    static final String OBSERVED = """
            java.lang.Thread <init>
            java.lang.Thread+ startVirtualThread
            java.lang.Thread$Builder start unstarted
            java.lang.Thread$Builder$OfPlatform start unstarted
            java.lang.Thread$Builder$OfVirtual start unstarted
            java.lang.ThreadGroup <init>
            java.util.Timer <init>
            java.util.concurrent.ThreadFactory newThread
            java.util.concurrent.Executors newFixedThreadPool newCachedThreadPool
            java.util.concurrent.Executors newScheduledThreadPool newWorkStealingPool
            java.util.concurrent.AbstractExecutorService <init>
            java.util.concurrent.ThreadPoolExecutor <init>
            java.util.concurrent.ScheduledThreadPoolExecutor <init>
            java.util.concurrent.ForkJoinPool <init>
            java.util.concurrent.ScheduledExecutorService+ scheduleAtFixedRate scheduleWithFixedDelay
            java.nio.channels.AsynchronousChannelGroup withFixedThreadPool withCachedThreadPool withThreadPool
            """;

    final WeakBag<Object> made = new WeakBag<>();

    /**
     * The threads that another mod's code has created while it was working for this mod. They therefore have this mod's
     * context class loader.
     */
    private final WeakBag<Thread> ofOthers = new WeakBag<>();

    private final ReferenceQueue<ExecutorService> dropped = new ReferenceQueue<>();
    private final Map<Reference<?>, WeakReference<ThreadPoolExecutor>> singleThreaded = new ConcurrentHashMap<>();

    private final Chore ending;

    private BackgroundWork(ModEffects mod) {
        ending = mod.newChore(this::endDroppedExecutors);
    }

    static BackgroundWork of(ModEffects mod) {
        return mod.part(BackgroundWork.class, BackgroundWork::new);
    }

    public static void made(@Nullable Object object, Lookup caller) {
        ModEffects mod = ModEffects.of(caller);
        if (object != null && !(object instanceof ExecutorService && OpenResource.takes(mod, object))) {
            of(mod).made.add(object);
        }
        ModEffects inherited = ModEffects.of(Thread.currentThread().getContextClassLoader());
        if (object instanceof Thread thread && inherited != null && inherited != mod) {
            of(inherited).ofOthers.add(thread);
        }
    }

    /**
     * Returns the threads of other mods that may have this mod's class loader. The JVM's own list omits virtual threads
     * and threads that have not been started.
     */
    public List<Thread> threadsOfOthers() {
        return ofOthers.all(Thread.class);
    }

    public static Executor delayedExecutor(long delay, TimeUnit unit, Lookup caller) {
        return untilTheTimeOut(CompletableFuture.delayedExecutor(delay, unit), ModEffects.of(caller));
    }

    public static Executor delayedExecutor(long delay, TimeUnit unit, Executor executor, Lookup caller) {
        return untilTheTimeOut(CompletableFuture.delayedExecutor(delay, unit, executor), ModEffects.of(caller));
    }

    /**
     * Wraps an executor so that a task which keeps rescheduling itself on the JDK's own timer ends after the unload's
     * time-out.
     */
    private static Executor untilTheTimeOut(Executor delayed, ModEffects mod) {
        return task -> {
            if (mod.isPastTimeOut()) {
                throw new RejectedExecutionException(mod.scope.name() + " has been unloaded.");
            }
            delayed.execute(task);
        };
    }

    public static ExecutorService newSingleThreadExecutor(Lookup caller) {
        return newSingleThreadExecutor(Executors.defaultThreadFactory(), caller);
    }

    /**
     * Replaces the JDK's executor, which hides its pool, so that nobody could find out when it is idle. As in the JDK,
     * an executor that is no longer referenced is shut down.
     */
    public static ExecutorService newSingleThreadExecutor(ThreadFactory threads, Lookup caller) {
        BackgroundWork work = of(ModEffects.of(caller));
        work.endDroppedExecutors();
        var pool = new ThreadPoolExecutor(1, 1, 0, TimeUnit.MILLISECONDS, new LinkedBlockingQueue<>(), threads);
        ExecutorService executor = Executors.unconfigurableExecutorService(pool);
        made(pool, caller);
        work.singleThreaded.put(new WeakReference<>(executor, work.dropped), new WeakReference<>(pool));
        work.ending.plan();
        return executor;
    }

    /** Returns whether any executor is left that may still be dropped. */
    private boolean endDroppedExecutors() {
        for (Reference<?> gone; (gone = dropped.poll()) != null; ) {
            Optional.ofNullable(singleThreaded.remove(gone)).map(Reference::get).ifPresent(ExecutorService::shutdown);
        }
        return !singleThreaded.isEmpty();
    }

    public static ScheduledExecutorService newSingleThreadScheduledExecutor(Lookup caller) {
        return newSingleThreadScheduledExecutor(Executors.defaultThreadFactory(), caller);
    }

    public static ScheduledExecutorService newSingleThreadScheduledExecutor(ThreadFactory threads, Lookup caller) {
        var pool = new ScheduledThreadPoolExecutor(1, threads);
        made(pool, caller);
        return Executors.unconfigurableScheduledExecutorService(pool);
    }

    /** Replaces a method of Java 21. */
    public static ExecutorService newVirtualThreadPerTaskExecutor(Lookup caller) throws Throwable {
        Class<?> builder = Class.forName("java.lang.Thread$Builder", false, null);
        Object virtual = Thread.class.getMethod("ofVirtual").invoke(null);
        return newThreadPerTaskExecutor(
                (ThreadFactory) builder.getMethod("factory").invoke(virtual), caller);
    }

    /**
     * Replaces a method of Java 21. Such an executor consists only of its threads, and a virtual thread can be found
     * only if it has been recorded.
     */
    public static ExecutorService newThreadPerTaskExecutor(ThreadFactory threads, Lookup caller) throws Throwable {
        Objects.requireNonNull(threads);
        MethodType type = MethodType.methodType(ExecutorService.class, ThreadFactory.class);
        ThreadFactory noting = task -> {
            Thread thread = threads.newThread(task);
            made(thread, caller);
            return thread;
        };
        return (ExecutorService) caller.findStatic(Executors.class, "newThreadPerTaskExecutor", type)
                .invoke(noting);
    }
}
