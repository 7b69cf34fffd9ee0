package dev.lamella.core.lifecycle.heap;

import java.io.IOException;
import java.nio.file.Path;

/** A hash table, in a file, from the id of each object of a dump to its position. An object's slot serves as its number. */
final class ObjectIndex {
    static final long NONE = -1;

    /**
     * A slot stores a position in these bits, and a part of the hash in the other bits. The hash bits avoid most reads
     * of the dump.
     */
    private static final long POSITION = (1L << 44) - 1;

    final long slots;
    private final MappedFile dump;
    private final MappedFile table;

    ObjectIndex(HeapDump heap, Path file) throws IOException {
        dump = heap.file;
        slots = heap.objects + heap.objects / 3 + 1;
        table = MappedFile.create(file, slots * Long.BYTES);
        heap.forEachRecord(at -> {
            if (heap.isObject(at)) {
                add(at);
            }
        });
    }

    private void add(long at) {
        long hash = hash(dump.u8(at + 1));
        long slot = first(hash);
        while (table.u8(slot * Long.BYTES) != 0) {
            slot = next(slot);
        }
        table.putU8(slot * Long.BYTES, (hash << 44) | at);
    }

    long slotOf(long id) {
        long hash = hash(id);
        for (long slot = first(hash), entry; id != 0 && (entry = table.u8(slot * Long.BYTES)) != 0; slot = next(slot)) {
            if ((entry & ~POSITION) == (hash << 44) && dump.u8((entry & POSITION) + 1) == id) {
                return slot;
            }
        }
        return NONE;
    }

    long positionOf(long slot) {
        return table.u8(slot * Long.BYTES) & POSITION;
    }

    private static long hash(long id) {
        long mixed = id * 0x9e3779b97f4a7c15L;
        return mixed ^ (mixed >>> 29);
    }

    private long first(long hash) {
        return ((hash >>> 32) * slots) >>> 32;
    }

    private long next(long slot) {
        return slot + 1 == slots ? 0 : slot + 1;
    }
}
