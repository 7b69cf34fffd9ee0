package dev.lamella.engine;

import java.util.ArrayList;
import java.util.List;

/** What the classes of a test game did, in order. */
@Singleton(category = "test")
final class Journal {
    private final List<String> lines = new ArrayList<>();

    /** The lines since the last call. */
    List<String> take() {
        List<String> taken = List.copyOf(lines);
        lines.clear();
        return taken;
    }

    /** A subsystem that writes to the journal. */
    abstract static class Writer {
        final Engine engine;

        Writer(Engine engine) {
            this.engine = engine;
        }

        void note(Object line) {
            engine.singleton(Journal.class).lines.add(String.valueOf(line));
        }
    }
}
