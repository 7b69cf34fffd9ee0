package dev.lamella.core.support.thread;

import dev.lamella.api.Mods;
import dev.lamella.core.support.text.ErrorText;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Makes all of one runtime's threads. They inherit nothing from the thread that causes them to start, which may be in
 * a mod, and none outlives {@link #close}.
 */
public final class RuntimeThreads {
    private static final long IDLE_SECONDS = 10;
    private static final long LONGEST_PAUSE_NANOS = 2_000_000;
    private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(2);

    private final @Nullable ThreadGroup group = Thread.currentThread().getThreadGroup();
    private final @Nullable ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final Set<Thread> made = ConcurrentHashMap.newKeySet();
    private final HeapReserve reserve = new HeapReserve();
    private final AtomicLong count = new AtomicLong();
    private @Nullable ExecutorService workers;
    private @Nullable ScheduledThreadPoolExecutor timer;
    private boolean closed;

    public HeapReserve reserve() {
        return reserve;
    }

    /** Threads called {@code lamella-<role>-<number>}. */
    public ThreadFactory factory(String role) {
        return factory(role, false);
    }

    /** With {@code forCallbacks}, the threads refuse to wait for an operation. */
    public ThreadFactory factory(String role, boolean forCallbacks) {
        return new ThreadFactory() {
            @Override
            public Thread newThread(Runnable body) {
                for (Iterator<Thread> threads = made.iterator(); threads.hasNext(); ) {
                    if (threads.next().getState() == Thread.State.TERMINATED) {
                        threads.remove();
                    }
                }
                String name = "lamella-" + role + "-" + count.incrementAndGet();
                Thread thread = forCallbacks
                        ? new NeverWaitingThread(group, body, name)
                        : new Thread(group, body, name, 0, false);
                thread.setDaemon(true);
                thread.setContextClassLoader(loader);
                made.add(thread);
                return thread;
            }
        };
    }

    /** A new thread that {@link #awaitEnd} does not wait for, since it ends only with a mod's own threads or the JVM. */
    public Thread detached(String role, Runnable body) {
        Thread thread = factory(role).newThread(body);
        made.remove(thread);
        return thread;
    }

    private static final class NeverWaitingThread extends Thread implements Mods.NeverWaits {
        NeverWaitingThread(@Nullable ThreadGroup group, Runnable body, String name) {
            super(group, body, name, 0, false);
        }
    }

    /**
     * Appends the work that the current thread is about to do to its name, for thread dumps. Returns the name to
     * restore.
     */
    public static String showWork(String work) {
        Thread thread = Thread.currentThread();
        String name = thread.getName();
        thread.setName(name + " (" + work + ")");
        return name;
    }

    /** Runs a job on a worker, whose name shows the work meanwhile. */
    public void execute(String work, Runnable job) {
        execute(() -> {
            String name = showWork(work);
            try {
                job.run();
            } finally {
                Thread.currentThread().setName(name);
            }
        });
    }

    /** Runs a job on a worker that has nothing else to do. */
    public synchronized void execute(Runnable job) {
        if (closed) {
            factory("worker").newThread(job).start();
            return;
        }
        if (workers == null) {
            workers = new ThreadPoolExecutor(
                    0, Integer.MAX_VALUE, IDLE_SECONDS, TimeUnit.SECONDS, new SynchronousQueue<>(), factory("worker"));
        }
        workers.execute(job);
    }

    /** Runs a job later, on the one timer thread; the job must only hand work on. */
    public synchronized Future<?> schedule(Runnable job, long delayNanos) {
        if (closed) {
            return CompletableFuture.completedFuture(null);
        }
        if (timer == null) {
            timer = new ScheduledThreadPoolExecutor(1, factory("timer"));
            timer.setRemoveOnCancelPolicy(true);
        }
        return timer.schedule(job, delayNanos, TimeUnit.NANOSECONDS);
    }

    /** Lets each worker end after its present job, and with it the thread-locals that an unloaded mod may have set. */
    public synchronized void renewWorkers() {
        if (workers != null) {
            workers.shutdown();
            workers = null;
        }
    }

    public boolean isOurs(Thread thread) {
        return made.contains(thread);
    }

    /** Interrupts a thread that is stuck in a mod, if it is the runtime's, and waits for it no more. */
    public void giveUp(Thread thread) {
        if (made.remove(thread)) {
            thread.interrupt();
        }
    }

    /** Whether the thread has called {@link System#exit}, from which it will never return. */
    public static boolean isExiting(Thread thread) {
        for (StackTraceElement frame : thread.getStackTrace()) {
            if (frame.getClassName().equals("java.lang.Runtime")
                    && frame.getMethodName().equals("exit")) {
                return true;
            }
        }
        return false;
    }

    public synchronized void close() {
        closed = true;
        renewWorkers();
        if (timer != null) {
            timer.shutdownNow();
        }
    }

    /** Waits, briefly, for the threads to end after {@link #close}. */
    public void awaitEnd() {
        long deadline = System.nanoTime() + GRACE_NANOS;
        for (Thread thread : made) {
            if (thread != Thread.currentThread()) {
                join(thread, deadline);
            }
        }
    }

    /** Waits for the runtime's own work and returns its result. An interrupt does not end the wait. */
    public static <T> T await(Future<T> work) {
        await(work, Long.MAX_VALUE);
        try {
            return work.get();
        } catch (ExecutionException | InterruptedException e) {
            throw new IllegalStateException("The runtime failed: " + ErrorText.describe(e), e.getCause());
        }
    }

    /**
     * Waits for work to succeed or fail, and returns {@code false} if the time is up first. An interrupt does not end
     * the wait.
     */
    public static boolean await(Future<?> work, long nanos) {
        long start = System.nanoTime();
        boolean interrupted = false;
        while (!work.isDone() && System.nanoTime() - start < nanos) {
            try {
                work.get(nanos - (System.nanoTime() - start), TimeUnit.NANOSECONDS);
            } catch (InterruptedException e) {
                interrupted = true;
            } catch (ExecutionException | TimeoutException e) {
                // The loop's condition tells which.
            } catch (OutOfMemoryError full) {
                // The work may be what is filling the heap. It will then fail in a moment, and the waiter must hear of
                // that.
                LockSupport.parkNanos(LONGEST_PAUSE_NANOS);
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
        return work.isDone();
    }

    /** Waits for a thread until a time of {@link System#nanoTime}, and tells whether it has ended. */
    public static boolean join(Thread thread, long deadline) {
        // Thread.join needs the thread's monitor, which a thread with a synchronized run() never gives up.
        for (long pause = 20_000;
                thread.isAlive() && deadline - System.nanoTime() > 0;
                pause = Math.min(pause * 2, LONGEST_PAUSE_NANOS)) {
            LockSupport.parkNanos(pause);
        }
        return !thread.isAlive();
    }
}
