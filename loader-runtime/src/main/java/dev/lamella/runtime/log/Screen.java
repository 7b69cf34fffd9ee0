package dev.lamella.runtime.log;

import java.io.PrintStream;

/** Where a person sees the log as it is written. */
public interface Screen {
    /** Shows a message. It is called from many threads at once, and does not throw. */
    void show(Entry entry);

    /** A stream that takes the log without colour. */
    record Plain(PrintStream stream) implements Screen {
        @Override
        public void show(Entry entry) {
            stream.print(entry.format(false));
        }
    }
}
