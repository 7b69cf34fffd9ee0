package dev.lamella.core.lifecycle.usage;

import com.sun.management.ThreadMXBean;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Follows the JVM's counters of one thread, and charges each increase to a mod. The JVM has no counters for a virtual
 * thread.
 */
final class ThreadAccount {
    private final ThreadMXBean counters;
    private final long id;
    private long cpuNanos;
    private long allocatedBytes;

    /** When the thread itself has last charged its time. */
    long chargedAt;

    /** The mod for which the thread works outside any call, as far as is known. */
    volatile @Nullable String owner;

    /** Whether a look at its stack has decided that. */
    volatile boolean sampled;

    /** The mod whose context class loader the thread has outside any call. */
    volatile @Nullable String creator;

    private final AtomicInteger moves = new AtomicInteger();

    /** All that the thread has used so far is still to be charged. */
    @SuppressWarnings("deprecation") // Java 17 has no threadId.
    ThreadAccount(ThreadMXBean counters, Thread thread, @Nullable String owner, long now) {
        this.counters = counters;
        this.id = thread.getId();
        this.owner = owner;
        this.creator = owner;
        this.chargedAt = now;
    }

    /** Counts, on the thread itself, that a call enters or leaves a mod. */
    void noteMove() {
        moves.lazySet(moves.getPlain() + 1);
    }

    int moves() {
        return moves.get();
    }

    long id() {
        return id;
    }

    synchronized long unchargedNanos() {
        return counters.getThreadCpuTime(id) - cpuNanos;
    }

    /** Charges what the thread has used since the last time to a mod, or to nobody. A thread that has ended counts -1. */
    synchronized void chargeTo(@Nullable ModTotals mod) {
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
