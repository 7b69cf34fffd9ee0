package dev.lamella.engine.net;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Fails a peer that sends more than it has been allowed, before the excess is in memory. */
final class Allowance extends InputStream {
    private final InputStream in;
    private int allowed;
    private int used;

    Allowance(InputStream in, int allowed) {
        this.in = new BufferedInputStream(in);
        this.allowed = allowed;
    }

    void renew(int bytes) {
        allowed = bytes;
        used = 0;
    }

    @Override
    public int read() throws IOException {
        use(1);
        return in.read();
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int count = in.read(buffer, offset, length);
        use(Math.max(count, 0));
        return count;
    }

    private void use(int bytes) throws IOException {
        used += bytes;
        if (used > allowed) {
            throw new IOException("it sent a message of more than " + allowed + " bytes");
        }
    }
}
