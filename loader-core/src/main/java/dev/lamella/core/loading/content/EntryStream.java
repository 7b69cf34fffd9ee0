package dev.lamella.core.loading.content;

import dev.lamella.core.support.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/** Reads one entry of a zip from a buffer, and fails as soon as it differs from its stated size or checksum. */
final class EntryStream extends InputStream {
    private final ZipIndex.Entry entry;
    private final ByteBuffer stored;
    private final SpareInflater inflaters;
    private final Inflater inflater;
    private final CRC32 crc = new CRC32();
    private int left;
    private boolean closed;

    EntryStream(ByteBuffer zip, ZipIndex.Entry entry, SpareInflater inflaters) throws ZipException {
        this.entry = entry;
        this.stored = ZipIndex.stored(zip, entry);
        this.left = entry.size();
        this.inflaters = inflaters;
        this.inflater = inflaters.borrow();
        inflater.setInput(stored);
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        if (length == 0 || left == 0) {
            return length == 0 ? 0 : -1;
        }
        int count = fill(buffer, offset, Math.min(length, left));
        crc.update(buffer, offset, count);
        left -= count;
        if (count == 0 || (left == 0 && (int) crc.getValue() != entry.crc())) {
            throw damaged();
        }
        return count;
    }

    private synchronized int fill(byte[] buffer, int offset, int length) throws IOException {
        if (closed) {
            throw new IOException("Stream closed");
        }
        if (!entry.deflated()) {
            int count = Math.min(length, stored.remaining());
            stored.get(buffer, offset, count);
            return count;
        }
        try {
            return inflater.inflate(buffer, offset, length);
        } catch (DataFormatException e) {
            throw damaged();
        }
    }

    private ZipException damaged() {
        return new ZipException(Text.quote(entry.name()) + " fails its checksum");
    }

    @Override
    public int available() {
        return left;
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            inflaters.giveBack(inflater);
        }
    }
}
