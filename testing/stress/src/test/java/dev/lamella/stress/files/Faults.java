package dev.lamella.stress.files;

import java.io.IOException;

/** Decides what becomes of each file operation. */
interface Faults {
    Faults NONE = operation -> {};

    /** Throws to make the operation fail. */
    void before(Operation operation) throws IOException;

    /** A failure that lets half of a write through. */
    final class DiskFull extends IOException {
        private static final long serialVersionUID = 1;

        DiskFull() {
            super("No space left on device");
        }
    }
}
