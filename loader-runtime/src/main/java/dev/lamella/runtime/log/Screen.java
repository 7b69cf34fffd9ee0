package dev.lamella.runtime.log;

import java.io.PrintStream;

/** Where a person sees the log as it is written. */
public interface Screen {
    /** Shows a message. It may be called from many threads at once, may block, and does not throw. */
    void show(Entry entry);

    /** A stream that takes the log without colour. */
    record Plain(PrintStream stream) implements Screen {
        @Override
        public void show(Entry entry) {
            stream.print(entry.format(false));
        }
    }
}
