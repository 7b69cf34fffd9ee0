package dev.lamella.engine.loop;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** The way into the tick thread: tasks from any thread, which run between two ticks in the order they came. */
public final class Mailbox {
    private static final int MOST_AT_ONCE = 1024;

    private final RemoteWork remoteWork = new RemoteWork();
    private final BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    private volatile @Nullable Thread thread;
    private boolean closed;

    /** Makes a thread the tick thread. */
    public void handTo(Thread tickThread) {
        thread = tickThread;
    }

    public boolean onTickThread() {
        return Thread.currentThread().equals(thread);
    }

    public void requireTickThread() {
        if (!onTickThread()) {
            throw new IllegalStateException("The game belongs to the tick thread, and this is \""
                    + Thread.currentThread().getName() + "\". Use Engine.submit to get there.");
        }
    }

    /** Queues a task, unless the engine has stopped. Returns whether it did. */
    public synchronized boolean post(Runnable task) {
        if (!closed) {
            tasks.add(task);
            LockSupport.unpark(thread);
        }
        return !closed;
    }

    /** As {@link #post}, for what comes from another process: it waits out a reload, in its order. */
    public boolean postRemote(RemoteWork.Source source, Runnable task) {
        return post(() -> remoteWork.runInTurn(source, task));
    }

    public RemoteWork remoteWork() {
        return remoteWork;
    }

    /** Runs the oldest tasks that are there now. Those that they post wait, so that no stream of tasks can starve the tick. */
    public void drain() {
        for (int left = Math.min(tasks.size(), MOST_AT_ONCE); left > 0; left--) {
            Runnable task = tasks.poll();
            if (task != null) {
                task.run();
            }
        }
    }

    public boolean isEmpty() {
        return tasks.isEmpty();
    }

    /** Takes no more tasks. Those that are queued can still be drained. */
    public synchronized void close() {
        closed = true;
    }
}
