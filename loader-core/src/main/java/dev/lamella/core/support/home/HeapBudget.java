package dev.lamella.core.support.home;

/**
 * A share of the JVM's heap, for input that takes many times its own size once it is read. Asking first turns an
 * {@link OutOfMemoryError} into a refusal.
 */
public final class HeapBudget {
    private long left;

    private HeapBudget(long bytes) {
        this.left = bytes;
    }

    /** For what is read, used and dropped again by one operation. */
    public static HeapBudget half() {
        return new HeapBudget(Runtime.getRuntime().maxMemory() / 2);
    }

    /** For what may stay in memory. */
    public static HeapBudget quarter() {
        return new HeapBudget(Runtime.getRuntime().maxMemory() / 4);
    }

    /** Takes that many bytes from the budget; {@code false}, taking none, if it has fewer. */
    public synchronized boolean take(long bytes) {
        boolean fits = bytes <= left;
        left -= fits ? bytes : 0;
        return fits;
    }

    /** The size of the heap, as the end of a sentence such as "... is too large". */
    public static String describeLimit() {
        return "for a heap of " + (Runtime.getRuntime().maxMemory() >> 20) + " MiB (-Xmx raises that)";
    }
}
