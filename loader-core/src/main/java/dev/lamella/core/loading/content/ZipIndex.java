package dev.lamella.core.loading.content;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lamella.core.support.home.HeapBudget;
import dev.lamella.core.support.text.Text;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/**
 * Parses the central directory of a zip that lies in a buffer. {@link ZipFile} reads only from an open file, and so
 * would cost a descriptor for each jar of each mod.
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
    private static final int ZIP64_FIELD = 1;
    private static final int UNICODE_NAME_FIELD = 0x7075;
    private static final int MADE_ON_UNIX = 3;
    private static final int MADE_ON_MACOS = 19;

    /** The memory that a byte of the directory takes once it is read, at most. */
    private static final int HEAP_PER_BYTE = 4;

    /** One file: {@code header} is the offset of its local header, and {@code mode} its Unix mode, or 0. */
    record Entry(String name, boolean deflated, int header, int storedSize, int size, int crc, int mode) {}

    /** A zip that may be whole, but is too large. */
    static final class TooLargeException extends ZipException {
        private static final long serialVersionUID = 1;

        TooLargeException(String message) {
            super(message);
        }
    }

    private ZipIndex() {}

    /** Reads the directory of a little-endian buffer. Bytes before the zip, such as a launch script, are fine. */
    static Map<String, Entry> read(ByteBuffer zip) throws ZipException {
        try {
            if (zip.limit() < Integer.BYTES || zip.getInt(0) != LOCAL) {
                UnsupportedZipException.refuseOtherFormats(zip);
            }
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
            if (!zip.hasArray() && !HeapBudget.half().take(size * HEAP_PER_BYTE)) {
                throw new TooLargeException("it has too many names " + HeapBudget.describeLimit());
            }
            int start = end - (int) size;
            // Until the JIT has run, reading a number from a buffer costs several times as much as from an array.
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
        if ((directory[at + 8] & 1) != 0) {
            throw UnsupportedZipException.encrypted();
        }
        if (method != ZipEntry.STORED && method != ZipEntry.DEFLATED) {
            throw UnsupportedZipException.compressedWith(method);
        }
        int nameLength = u16(directory, at + 28);
        long[] numbers = {u32(directory, at + 24), u32(directory, at + 20), u32(directory, at + 42)};
        String name = name(directory, at + CENTRAL_SIZE, nameLength);
        int extra = at + CENTRAL_SIZE + nameLength;
        for (int end = extra + u16(directory, at + 30); extra + 4 <= end; extra += 4 + u16(directory, extra + 2)) {
            if (u16(directory, extra) == ZIP64_FIELD) {
                widen(numbers, directory, extra + 4);
            } else if (u16(directory, extra) == UNICODE_NAME_FIELD
                    && u32(directory, extra + 5) == checksum(directory, at + CENTRAL_SIZE, nameLength)) {
                name = new String(directory, extra + 9, u16(directory, extra + 2) - 5, UTF_8);
            }
        }
        if (numbers[0] < 0 || numbers[0] > MAX_INFLATED) {
            throw tooLarge();
        }
        boolean hasMode = directory[at + 5] == MADE_ON_UNIX || directory[at + 5] == MADE_ON_MACOS;
        return new Entry(
                name,
                method == ZipEntry.DEFLATED,
                Math.toIntExact(numbers[2] + prefix),
                Math.toIntExact(numbers[1]),
                (int) numbers[0],
                (int) u32(directory, at + 16),
                hasMode ? u16(directory, at + 40) : 0);
    }

    /** The format's own code page is 437, which Windows writes. Most other tools write UTF-8, and many do not say so. */
    private static String name(byte[] directory, int at, int length) {
        String name = new String(directory, at, length, UTF_8);
        return name.indexOf(0xfffd) < 0 ? name : new String(directory, at, length, Charset.forName("IBM437"));
    }

    private static long checksum(byte[] bytes, int at, int length) {
        var crc = new CRC32();
        crc.update(bytes, at, length);
        return crc.getValue();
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
        return new TooLargeException("it is past the limit of 1 GiB or " + MAX_ENTRIES + " entries, unpacked");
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
