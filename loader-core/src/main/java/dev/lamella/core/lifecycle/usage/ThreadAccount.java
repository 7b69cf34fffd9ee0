package dev.lamella.core.lifecycle.usage;

import com.sun.management.ThreadMXBean;
import org.jspecify.annotations.Nullable;

/** Follows the JVM's counters of one thread, and charges each rise of them to a mod. The JVM has none for a virtual thread. */
final class ThreadAccount {
    private final ThreadMXBean counters;
    private final long id;
    private long cpuNanos;
    private long allocatedBytes;

    /** When the thread itself has last settled. */
    long settledAt;

    /** The mod for which the thread works outside any call, as far as is known. */
    volatile @Nullable String owner;

    /** All that the thread has used so far is still to be charged. */
    @SuppressWarnings("deprecation") // Java 17 has no threadId.
    ThreadAccount(ThreadMXBean counters, Thread thread, @Nullable String owner, long now) {
        this.counters = counters;
        this.id = thread.getId();
        this.owner = owner;
        this.settledAt = now;
    }

    long id() {
        return id;
    }

    synchronized long unsettledNanos() {
        return counters.getThreadCpuTime(id) - cpuNanos;
    }

    /** Charges what the thread has used since the last time to a mod, or to nobody. A thread that has ended counts -1. */
    synchronized void settle(@Nullable Tally mod) {
        long cpu = Math.max(cpuNanos, counters.getThreadCpuTime(id));
        long allocated = Math.max(allocatedBytes, counters.getThreadAllocatedBytes(id));
        if (mod != null) {
            mod.cpuNanos.add(cpu - cpuNanos);
            mod.allocatedBytes.add(allocated - allocatedBytes);
        }
        cpuNanos = cpu;
        allocatedBytes = allocated;
    }
}
