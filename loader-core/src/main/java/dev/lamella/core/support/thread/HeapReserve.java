package dev.lamella.core.support.thread;

import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/** Memory that is set aside during an operation, so that the runtime can still roll back after a mod has filled the heap. */
public final class HeapReserve {
    private static final long MEBIBYTE = 1 << 20;

    private SoftReference<byte[]> spare = new SoftReference<>(null);

    @SuppressWarnings("UnusedVariable") // It only keeps the memory from others.
    private volatile byte @Nullable [] held;

    /** G1 allocates only in free regions, of which a heap has about 2,048. So the reserve must be several of them. */
    private static int size() {
        long heap = Runtime.getRuntime().maxMemory();
        return (int) Math.min(heap / 12, Math.max(4 * MEBIBYTE, Math.min(heap / 512, 64 * MEBIBYTE)));
    }

    /** Sets the memory aside. It does nothing if the heap is full already, since the operation may be what frees it. */
    public void hold() {
        try {
            byte[] memory = spare.get();
            if (memory == null) {
                memory = new byte[size()];
                spare = new SoftReference<>(memory);
            }
            held = memory;
        } catch (OutOfMemoryError full) {
            held = null;
        }
    }

    /** Lets the garbage collector take the memory as soon as anybody needs it. */
    public void release() {
        held = null;
    }
}
