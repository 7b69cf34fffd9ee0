package dev.lamella.engine.net;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** Holds whole messages for a writer thread, so that a peer which does not read can never block the tick. */
final class Outbox {
    private static final int CAPACITY = 4 * Link.MESSAGE_BYTES;

    private final BlockingQueue<byte[]> waiting = new LinkedBlockingQueue<>();
    private final AtomicLong bytes = new AtomicLong();
    private final Runnable overflow;

    Outbox(Runnable overflow) {
        this.overflow = overflow;
    }

    void add(byte[] message) {
        if (bytes.addAndGet(message.length) > CAPACITY) {
            overflow.run();
        } else {
            waiting.add(message);
        }
    }

    /** Sends the messages that are there or come in time, and returns whether there were any. */
    boolean send(OutputStream out, Duration wait) throws IOException, InterruptedException {
        byte[] first = waiting.poll(wait.toNanos(), TimeUnit.NANOSECONDS);
        for (byte[] next = first; next != null; next = waiting.poll()) {
            out.write(next);
            bytes.addAndGet(-next.length);
        }
        out.flush();
        return first != null;
    }
}
