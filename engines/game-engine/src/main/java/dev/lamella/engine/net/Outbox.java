package dev.lamella.engine.net;

import dev.lamella.engine.EngineException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Holds whole messages for a writer thread, so that a peer which does not read can never block the tick. */
final class Outbox extends OutputStream {
    private static final int CAPACITY = 4 * Link.MESSAGE_BYTES;

    private final ByteArrayOutputStream message = new ByteArrayOutputStream();
    private final BlockingQueue<byte[]> waiting = new LinkedBlockingQueue<>();
    private final AtomicLong bytes = new AtomicLong();
    private final Runnable overflow;

    Outbox(Runnable overflow) {
        this.overflow = overflow;
    }

    @Override
    public void write(int b) {
        message.write(b);
    }

    @Override
    public void write(byte[] content, int offset, int length) {
        message.write(content, offset, length);
    }

    /** LSP4J flushes once after each message, under its own lock. */
    @Override
    public void flush() {
        byte[] whole = message.toByteArray();
        message.reset();
        if (whole.length > Link.MESSAGE_BYTES) {
            throw new EngineException(
                    "a message of " + whole.length + " bytes is over the limit of " + Link.MESSAGE_BYTES, null);
        }
        if (bytes.addAndGet(whole.length) > CAPACITY) {
            overflow.run();
        } else {
            waiting.add(whole);
        }
    }

    /** Sends the next message, and returns whether there was one in time. */
    boolean sendNext(OutputStream out, Duration wait) throws IOException, InterruptedException {
        byte[] next = waiting.poll(wait.toNanos(), TimeUnit.NANOSECONDS);
        if (next != null) {
            out.write(next);
            bytes.addAndGet(-next.length);
        }
        return next != null;
    }
}
