package dev.lamella.runtime.log;

import dev.lamella.runtime.text.Text;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import java.util.concurrent.TimeUnit;

/**
 * Writes to standard error on a thread of its own, so that a reader that stops blocks nobody else.
 *
 * <p>A caller waits until its text is written, so a reader that keeps up gets everything, in order. After a second
 * without progress the reader is behind: until it has caught up nobody waits, and what does not fit is dropped.
 */
final class ScreenQueue {
    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(1);
    private static final int MAX_BACKLOG = 1 << 20;

    private final Log log;
    private final PrintStream err;
    private final Thread writer;

    // Guarded by this. An item stays in the queue while it is being written.
    private final Queue<Item> items = new ArrayDeque<>();
    private long written;
    private long backlog;
    private boolean behind;
    private long droppedMessages;
    private boolean droppedReplies;

    // Only the writer uses it.
    private boolean midLine;

    private sealed interface Item {
        int size();
    }

    private record Message(Screen screen, Entry entry, int size) implements Item {}

    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Bytes(byte[] bytes, int size) implements Item {}

    private record Notice(String text, int size) implements Item {}

    /** Starts the thread. Call it before any mod runs, as a thread keeps the class loaders of its maker. */
    ScreenQueue(Log log, PrintStream err) {
        this.log = log;
        this.err = err;
        this.writer = new Thread("lamella-stderr") {
            @Override
            public void run() {
                while (true) {
                    writeNext();
                }
            }
        };
        writer.setDaemon(true);
        writer.start();
    }

    void show(Screen screen, Entry entry) {
        submit(new Message(screen, entry, entry.size()));
    }

    /** Standard error for text that is not in the log, such as the problems of a command. */
    OutputStream asStream() {
        return new OutputStream() {
            @Override
            public void write(int b) {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                if (length > 0) {
                    submit(new Bytes(Arrays.copyOfRange(bytes, offset, offset + length), length));
                }
            }
        };
    }

    /** Waits for the backlog to be written, for as long as the reader makes progress. */
    synchronized void drain() {
        awaitWritten(Long.MAX_VALUE);
    }

    private void submit(Item item) {
        if (Thread.currentThread().equals(writer)) {
            write(item); // A screen may itself log or print, and the writer cannot wait for itself.
        } else {
            enqueue(item);
        }
    }

    private synchronized void enqueue(Item item) {
        // Once one is dropped all are, so that there is one gap, and the notice stands in its place.
        if (hasDropped() || (behind && backlog + item.size() > MAX_BACKLOG)) {
            droppedMessages += item instanceof Message ? 1 : 0;
            droppedReplies |= item instanceof Bytes;
            return;
        }
        add(item);
        if (!behind) {
            awaitWritten(written + items.size());
        }
    }

    /** In this order, a caller whose stack overflows half-way leaves no item that the writer does not know of. */
    private void add(Item item) {
        int size = item.size();
        notifyAll();
        items.add(item);
        backlog += size;
    }

    private void awaitWritten(long count) {
        boolean interrupted = false;
        long seen = written;
        long since = System.nanoTime();
        try {
            while (written < count && !items.isEmpty()) {
                long now = System.nanoTime();
                if (written != seen) {
                    seen = written;
                    since = now;
                } else if (now - since >= PATIENCE_NANOS) {
                    behind = true;
                    return;
                }
                try {
                    TimeUnit.NANOSECONDS.timedWait(this, PATIENCE_NANOS - (now - since));
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void writeNext() {
        try {
            Item item = awaitItem();
            try {
                write(item);
            } finally {
                remove();
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            // There is nowhere to tell of it, and without this thread nothing more would be shown.
        }
    }

    private synchronized Item awaitItem() throws InterruptedException {
        while (items.isEmpty()) {
            wait();
        }
        return items.element();
    }

    private void write(Item item) {
        if (item instanceof Message message) {
            message.screen().show(message.entry());
        } else if (item instanceof Bytes text) {
            err.write(text.bytes(), 0, text.size());
            midLine = text.bytes()[text.size() - 1] != '\n';
        } else if (item instanceof Notice notice) {
            if (midLine) {
                err.println();
                midLine = false;
            }
            log.warnOnScreen(notice.text());
        }
    }

    private synchronized void remove() {
        backlog -= items.remove().size();
        written++;
        notifyAll();
        if (items.isEmpty()) {
            behind = false;
            if (hasDropped()) {
                addNotice();
            }
        }
    }

    private void addNotice() {
        long messages = droppedMessages;
        boolean replies = droppedReplies;
        droppedMessages = 0;
        droppedReplies = false;
        String text = "Standard error was not read for a while."
                + (messages > 0 ? " It lacks " + Text.count(messages, "message") + " that only the log file has." : "")
                + (replies ? " Problems that the console reported are lost." : "");
        add(new Notice(text, text.length()));
    }

    private boolean hasDropped() {
        return droppedMessages > 0 || droppedReplies;
    }
}
