package dev.lamella.benchmark.live;

import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;

/**
 * A host thread that calls the service until it is told to stop. A call had to wait if the JVM counts a park, a wait or a
 * contended lock of this thread during it. Being pre-empted, or stopped for a collection, changes neither count.
 */
final class Caller extends Thread {
    /** Reading the counts costs more than a call, so it is left out after a call that was too short to have slept. */
    private static final long SHORTEST_SLEEP_NANOS = 2_000;

    final LongStream.Builder waits = LongStream.builder();
    /** Since they were last reset: the longest wait, and the longest time from one answer to the next, whatever the cause. */
    final AtomicLong longestWait = new AtomicLong();

    final AtomicLong longestGap = new AtomicLong();
    long failed;
    long empty;
    long stale;
    volatile long calls;
    volatile boolean stopped;

    private final LiveHost host;
    private final long pauseNanos;

    Caller(LiveHost host, long pauseNanos) {
        this.host = host;
        this.pauseNanos = pauseNanos;
    }

    @Override
    public void run() {
        long sleeps = sleeps();
        long lastAnswer = System.nanoTime();
        for (long made = 1; !stopped; made++) {
            long before = System.nanoTime();
            boolean answered = call();
            long nanos = System.nanoTime() - before;
            if (answered) {
                longestGap.accumulateAndGet(before + nanos - lastAnswer, Math::max);
                lastAnswer = before + nanos;
            }
            if (nanos > SHORTEST_SLEEP_NANOS) {
                long now = sleeps();
                if (now > sleeps) {
                    waits.add(nanos);
                    longestWait.accumulateAndGet(nanos, Math::max);
                }
                sleeps = now;
            }
            calls = made;
            if (pauseNanos > 0) {
                LockSupport.parkNanos(pauseNanos);
                sleeps++;
            }
        }
    }

    private boolean call() {
        try {
            var counter = host.counter();
            if (counter == null) {
                empty++;
            } else if (!counter.count()) {
                stale++;
            } else {
                return true;
            }
        } catch (RuntimeException | LinkageError e) {
            failed++;
        }
        return false;
    }

    private long sleeps() {
        ThreadInfo info = ManagementFactory.getThreadMXBean().getThreadInfo(getId());
        return info.getWaitedCount() + info.getBlockedCount();
    }
}
