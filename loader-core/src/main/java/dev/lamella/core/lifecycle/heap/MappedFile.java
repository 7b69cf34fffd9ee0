package dev.lamella.core.lifecycle.heap;

import java.io.IOException;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/**
 * A file of any size as an array of big-endian numbers. The system may drop its pages, so it does not take memory away
 * from anything else.
 */
final class MappedFile {
    private static final int PART_BITS = 30;
    private static final long PART = 1L << PART_BITS;

    final long size;
    /** Each overlaps the next by one number. */
    private final MappedByteBuffer[] parts;

    private MappedFile(FileChannel channel, FileChannel.MapMode mode, long size) throws IOException {
        this.size = size;
        parts = new MappedByteBuffer[(int) (size >> PART_BITS) + 1];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = channel.map(mode, i * PART, Math.min(PART + Long.BYTES, size - i * PART));
        }
    }

    static MappedFile read(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            return new MappedFile(channel, FileChannel.MapMode.READ_ONLY, channel.size());
        }
    }

    /** A new file of zeros. */
    static MappedFile create(Path file, long size) throws IOException {
        try (FileChannel channel = FileChannel.open(
                file, StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            return new MappedFile(channel, FileChannel.MapMode.READ_WRITE, size);
        }
    }

    int u1(long at) {
        return part(at).get(offset(at)) & 0xff;
    }

    int u2(long at) {
        return part(at).getChar(offset(at));
    }

    long u4(long at) {
        return Integer.toUnsignedLong(part(at).getInt(offset(at)));
    }

    long u8(long at) {
        return part(at).getLong(offset(at));
    }

    byte[] bytes(long at, int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) u1(at + i);
        }
        return bytes;
    }

    void putU4(long at, long value) {
        part(at).putInt(offset(at), (int) value);
    }

    void putU8(long at, long value) {
        part(at).putLong(offset(at), value);
    }

    private MappedByteBuffer part(long at) {
        return parts[(int) (at >> PART_BITS)];
    }

    private static int offset(long at) {
        return (int) (at & (PART - 1));
    }
}
