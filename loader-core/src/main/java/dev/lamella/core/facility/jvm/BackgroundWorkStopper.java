package dev.lamella.core.facility.jvm;

import dev.lamella.core.support.text.ErrorText;
import java.nio.channels.AsynchronousChannelGroup;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.Timer;
import java.util.concurrent.Delayed;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.RunnableScheduledFuture;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Ends the background work of an unloaded mod. Periodic tasks end at once, and idle pool threads soon after. Each pool
 * keeps accepting tasks until all the mod's work is done, because one pool may submit tasks to another. Every method
 * may run mod code.
 */
public final class BackgroundWorkStopper {
    private static final long IDLE_MILLIS = 10;
    /**
     * Matches a class on the stack of a pool's worker, or of a thread that waits for the operation that is unloading
     * its mod.
     */
    private static final Pattern HAS_A_TASK = Pattern.compile(
            "^java\\.util\\.concurrent\\.(ThreadPoolExecutor\\$Worker|ForkJoinWorkerThread|ThreadPerTaskExecutor)|\\.OperationFuture$");

    private static final Set<String> ON_A_CHANNEL =
            Set.of("sun.nio.ch.ServerSocketChannelImpl", "sun.nio.ch.DatagramChannelImpl");

    private final ModEffects mod;
    private final WeakBag<Object> made;
    private final TimerTasks timerTasks;
    /** The threads that have been interrupted, or must not be before the time-out. */
    private final Set<Thread> decided = Collections.newSetFromMap(new IdentityHashMap<>());

    private boolean hasLooked;
    private boolean wasIdle;

    private BackgroundWorkStopper(ModEffects mod) {
        this.mod = mod;
        this.made = BackgroundWork.of(mod).made;
        this.timerTasks = TimerTasks.of(mod);
    }

    /** Returns a stopper for the mod, or nothing if the mod has never started background work. */
    public static Optional<BackgroundWorkStopper> of(ModEffects mod) {
        boolean hasAny = mod.part(BackgroundWork.class).isPresent()
                || mod.part(TimerTasks.class).isPresent();
        return hasAny ? Optional.of(new BackgroundWorkStopper(mod)) : Optional.empty();
    }

    /**
     * Takes the next step that is due, and returns whether all the work has ended. Call it until it returns
     * {@code true}.
     */
    public boolean tryFinish() {
        interruptIdleThreads();
        made.all(Future.class).forEach(periodic -> periodic.cancel(false));
        timerTasks.cancel(false);
        List<ThreadPoolExecutor> pools = made.all(ThreadPoolExecutor.class);
        pools.forEach(BackgroundWorkStopper::letIdleThreadsEnd);
        // A task that a thread has just taken from its queue is briefly visible neither as queued nor as running.
        boolean idle = !isBusy() && !hasLaterTasks();
        boolean staysIdle = idle && (wasIdle || pools.stream().allMatch(pool -> pool.getPoolSize() == 0));
        wasIdle = idle;
        if (!staysIdle) {
            return false;
        }
        made.all(ForkJoinPool.class).forEach(ExecutorService::shutdown);
        boolean timersEnded =
                made.all(Timer.class).stream().map(timerTasks::end).reduce(true, Boolean::logicalAnd);
        if (!timersEnded || !threads().isEmpty()) {
            return false;
        }
        pools.forEach(ExecutorService::shutdown);
        return jdkPools().stream().allMatch(ExecutorService::isTerminated);
    }

    /**
     * Interrupts the idle threads. A thread that is waiting at the time of the unload would only start new work. A
     * thread that was running then may have to wait for something that its work needs, so it is interrupted only when
     * it goes to sleep.
     */
    private void interruptIdleThreads() {
        for (Thread thread : threads()) {
            Thread.State state = thread.getState();
            if (decided.contains(thread)
                    || !(state == Thread.State.TIMED_WAITING || (state == Thread.State.WAITING && !hasLooked))) {
                continue;
            }
            List<StackTraceElement> frames = List.of(thread.getStackTrace());
            if (frames.stream()
                    .anyMatch(frame -> HAS_A_TASK.matcher(frame.getClassName()).find())) {
                decided.add(thread);
            } else if (!hasLooked || frames.stream().anyMatch(BackgroundWorkStopper::isSleep)) {
                decided.add(thread);
                thread.interrupt();
            }
        }
        hasLooked = true;
    }

    private static boolean isSleep(StackTraceElement frame) {
        return frame.getClassName().equals("java.lang.Thread")
                && frame.getMethodName().startsWith("sleep");
    }

    private static void letIdleThreadsEnd(ThreadPoolExecutor pool) {
        for (Runnable task : pool.getQueue().toArray(new Runnable[0])) {
            if (task instanceof RunnableScheduledFuture<?> future && (future.isPeriodic() || future.isCancelled())) {
                future.cancel(false);
                pool.remove(task);
            }
        }
        pool.setKeepAliveTime(IDLE_MILLIS, TimeUnit.MILLISECONDS);
        pool.allowCoreThreadTimeOut(true);
    }

    private List<ExecutorService> jdkPools() {
        return Stream.<ExecutorService>concat(
                        made.all(ThreadPoolExecutor.class).stream(), made.all(ForkJoinPool.class).stream())
                .toList();
    }

    /** Whether a pool is running a task, or has one that is due. */
    public boolean isBusy() {
        return hasQueuedWork()
                || made.all(ThreadPoolExecutor.class).stream().anyMatch(pool -> pool.getActiveCount() > 0)
                || !made.all(ForkJoinPool.class).stream().allMatch(ForkJoinPool::isQuiescent);
    }

    /** Whether a task that is due waits for a thread. */
    public boolean hasQueuedWork() {
        return queued().anyMatch(task -> !(task instanceof Delayed timed) || timed.getDelay(TimeUnit.NANOSECONDS) <= 0)
                || made.all(ForkJoinPool.class).stream().anyMatch(ForkJoinPool::hasQueuedSubmissions);
    }

    private boolean hasLaterTasks() {
        return queued().findAny().isPresent() || timerTasks.hasTaskFrom(System.currentTimeMillis());
    }

    private Stream<Runnable> queued() {
        return made.all(ThreadPoolExecutor.class).stream()
                .flatMap(pool -> Stream.of(pool.getQueue().toArray(new Runnable[0])));
    }

    /** The threads that the mod's code has made itself, and that are alive. */
    public List<Thread> threads() {
        return made.all(Thread.class).stream().filter(Thread::isAlive).toList();
    }

    /** Interrupts everything that still runs, and returns the number of queued tasks that were dropped. */
    public int interruptAll() {
        List<Executor> loops = executorsWithOwnThreads();
        int dropped = timerTasks.cancel(true);
        made.all(Timer.class).forEach(Timer::cancel);
        Set<Thread> spared = waitingOnSharedChannel();
        for (ExecutorService pool : jdkPools()) {
            if (spared.isEmpty()) {
                dropped += pool.shutdownNow().size();
            } else {
                pool.shutdown();
            }
        }
        made.all(AsynchronousChannelGroup.class).forEach(group -> shutDown(group, group::shutdownNow));
        threads().stream().filter(thread -> !spared.contains(thread)).forEach(Thread::interrupt);
        for (Executor loop : loops) {
            if (loop instanceof ExecutorService service) {
                shutDown(loop, service::shutdown);
            } else if (loop instanceof AutoCloseable closeable) {
                shutDown(loop, closeable);
            }
        }
        return dropped;
    }

    /**
     * Returns the threads that wait on a shared channel. Interrupting such a thread would close the channel, which the
     * mod's next version is using.
     */
    private Set<Thread> waitingOnSharedChannel() {
        Set<Thread> waiting = new HashSet<>();
        if (mod.sharesChannel) {
            Thread.getAllStackTraces().forEach((thread, frames) -> {
                if (Stream.of(frames).anyMatch(frame -> ON_A_CHANNEL.contains(frame.getClassName()))
                        && Stream.of(frames)
                                .anyMatch(frame -> mod.loader.getName().equals(frame.getClassLoaderName()))) {
                    waiting.add(thread);
                }
            });
        }
        return waiting;
    }

    /**
     * Returns the executors of the mod's own classes, such as event loops, whose code one of the mod's threads is
     * running. Any other executor may only be a wrapper around a pool of the host, which must keep running.
     */
    private List<Executor> executorsWithOwnThreads() {
        Set<String> running = threads().stream()
                .flatMap(thread -> Stream.of(thread.getStackTrace()))
                .map(frame -> frame.getClassName().replaceFirst("\\$.*", ""))
                .collect(Collectors.toSet());
        return made.all(Executor.class).stream()
                .filter(executor -> Stream.<Class<?>>iterate(
                                executor.getClass(),
                                type -> type != null && type.getClassLoader() == mod.loader,
                                Class::getSuperclass)
                        .anyMatch(type -> running.contains(type.getName())))
                .toList();
    }

    private void shutDown(Object executor, AutoCloseable how) {
        try {
            how.close();
        } catch (Exception e) {
            mod.scope
                    .logger()
                    .debug("{} cannot be shut down: {}", executor.getClass().getName(), ErrorText.describe(e));
        }
    }

    /**
     * Destroys the mod's thread groups. Up to Java 18, a parent group refers to each child group until the child is
     * destroyed.
     */
    @SuppressWarnings({"removal", "deprecation"})
    public void destroyThreadGroups() {
        for (ThreadGroup group : made.all(ThreadGroup.class)) {
            try {
                group.destroy();
            } catch (IllegalThreadStateException e) {
                // The group has already been destroyed, or it now contains a thread that is not the mod's.
            }
        }
    }
}
