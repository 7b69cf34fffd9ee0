package dev.lamella.core.jar;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.text.Text;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * The directory of a zip that lies in a buffer. {@link ZipFile} reads only from an open file, and so would cost a
 * descriptor for each jar of each mod.
 */
final class ZipIndex {
    static final long MAX_INFLATED = 1L << 30;

    private static final int MAX_ENTRIES = 400_000;
    private static final int MAX_DIRECTORY = 256 * MAX_ENTRIES;
    private static final int END = 0x06054b50;
    private static final int END_SIZE = 22;
    private static final int END64 = 0x06064b50;
    private static final int END64_SIZE = 56;
    private static final int LOCATOR64_SIZE = 20;
    private static final int CENTRAL = 0x02014b50;
    private static final int CENTRAL_SIZE = 46;
    private static final int LOCAL = 0x04034b50;
    private static final int LOCAL_SIZE = 30;
    private static final long IN_EXTRA_FIELD = 0xffffffffL;

    /** One file: {@code header} is the offset of its local header. */
    record Entry(String name, boolean deflated, int header, int storedSize, int size, int crc) {}

    private ZipIndex() {}

    /** Reads the directory of a little-endian buffer. Bytes before the zip, such as a launch script, are fine. */
    static Map<String, Entry> read(ByteBuffer zip) throws ZipException {
        try {
            int end = findEnd(zip);
            long size = Integer.toUnsignedLong(zip.getInt(end + 12));
            long offset = Integer.toUnsignedLong(zip.getInt(end + 16));
            int end64 = end - LOCATOR64_SIZE - END64_SIZE;
            if (end64 >= 0 && zip.getInt(end64) == END64) {
                size = zip.getLong(end64 + 40);
                offset = zip.getLong(end64 + 48);
                end = end64;
            }
            if (size < 0 || size > end) {
                throw brokenDirectory();
            }
            if (size > MAX_DIRECTORY) {
                throw tooLarge();
            }
            int start = end - (int) size;
            // Until the JIT has run, a number costs a buffer several times what it costs an array.
            if (zip.hasArray()) {
                return entries(zip.array(), zip.arrayOffset() + start, zip.arrayOffset() + end, start - offset);
            }
            byte[] copy = new byte[end - start];
            zip.get(start, copy);
            return entries(copy, 0, copy.length, start - offset);
        } catch (IndexOutOfBoundsException | ArithmeticException e) {
            throw brokenDirectory();
        }
    }

    private static int findEnd(ByteBuffer zip) throws ZipException {
        int last = zip.limit() - END_SIZE;
        for (int at = last; at >= Math.max(0, last - 0xffff); at--) {
            if (zip.getInt(at) == END && at + zip.getChar(at + 20) <= last) {
                return at;
            }
        }
        throw new ZipException("it is cut short, or is no jar");
    }

    private static Map<String, Entry> entries(byte[] directory, int start, int end, long prefix) throws ZipException {
        Map<String, Entry> entries = new HashMap<>(Math.min((end - start) / CENTRAL_SIZE, MAX_ENTRIES));
        long inflated = 0;
        for (int at = start; at < end; ) {
            Entry entry = entry(directory, at, prefix);
            entries.put(entry.name(), entry);
            inflated += entry.size();
            if (inflated > MAX_INFLATED || entries.size() > MAX_ENTRIES) {
                throw tooLarge();
            }
            at += CENTRAL_SIZE + u16(directory, at + 28) + u16(directory, at + 30) + u16(directory, at + 32);
        }
        return entries;
    }

    private static Entry entry(byte[] directory, int at, long prefix) throws ZipException {
        if (u32(directory, at) != CENTRAL) {
            throw brokenDirectory();
        }
        int method = u16(directory, at + 10);
        if ((directory[at + 8] & 1) != 0 || (method != ZipEntry.STORED && method != ZipEntry.DEFLATED)) {
            throw new ZipException("it is encrypted, or compressed in a way that jars never are");
        }
        int nameLength = u16(directory, at + 28);
        long[] numbers = {u32(directory, at + 24), u32(directory, at + 20), u32(directory, at + 42)};
        int extra = at + CENTRAL_SIZE + nameLength;
        for (int end = extra + u16(directory, at + 30); extra + 4 <= end; extra += 4 + u16(directory, extra + 2)) {
            if (u16(directory, extra) == 1) {
                widen(numbers, directory, extra + 4);
            }
        }
        if (numbers[0] < 0 || numbers[0] > MAX_INFLATED) {
            throw tooLarge();
        }
        return new Entry(
                new String(directory, at + CENTRAL_SIZE, nameLength, UTF_8),
                method == ZipEntry.DEFLATED,
                Math.toIntExact(numbers[2] + prefix),
                Math.toIntExact(numbers[1]),
                (int) numbers[0],
                (int) u32(directory, at + 16));
    }

    /** Replaces each number that did not fit in the header with the next one of the Zip64 field. */
    private static void widen(long[] numbers, byte[] directory, int field) {
        int at = field;
        for (int i = 0; i < numbers.length; i++) {
            if (numbers[i] == IN_EXTRA_FIELD) {
                numbers[i] = u32(directory, at) | u32(directory, at + 4) << Integer.SIZE;
                at += Long.BYTES;
            }
        }
    }

    /** The entry's bytes as they are stored. */
    static ByteBuffer stored(ByteBuffer zip, Entry entry) throws ZipException {
        try {
            int at = entry.header();
            if (zip.getInt(at) == LOCAL) {
                return zip.slice(at + LOCAL_SIZE + zip.getChar(at + 26) + zip.getChar(at + 28), entry.storedSize());
            }
        } catch (IndexOutOfBoundsException e) {
            throw new ZipException(Text.quote(entry.name()) + " lies outside it");
        }
        throw new ZipException(Text.quote(entry.name()) + " is not where its directory says");
    }

    static ZipException tooLarge() {
        return new ZipException("it is past the limit of 1 GiB or " + MAX_ENTRIES + " entries, unpacked");
    }

    private static ZipException brokenDirectory() {
        return new ZipException("its directory is broken");
    }

    private static int u16(byte[] bytes, int at) {
        return (bytes[at] & 0xff) | (bytes[at + 1] & 0xff) << 8;
    }

    private static long u32(byte[] bytes, int at) {
        return (bytes[at] & 0xff)
                | (bytes[at + 1] & 0xff) << 8
                | (bytes[at + 2] & 0xff) << 16
                | (bytes[at + 3] & 0xffL) << 24;
    }
}
