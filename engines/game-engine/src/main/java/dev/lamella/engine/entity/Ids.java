package dev.lamella.engine.entity;

import dev.lamella.api.ModRefusal;
import dev.lamella.engine.App;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Gives out one app's entity ids. It notes in a file how far it may count before it does, so that no id comes again after a crash. */
public final class Ids {
    private static final long RESERVED_AT_ONCE = 1 << 16;

    private final int app;
    private final AppFile file;
    private long counter;
    private long reserved;

    /**
     * Goes on where the file says; a simulation has none.
     *
     * @throws ModRefusal if the file is there but cannot be read
     */
    public Ids(int app, @Nullable Path folder) {
        this.app = app;
        this.file = new AppFile(folder, "entity-counter-" + app + ".txt");
        try {
            counter = Long.parseUnsignedLong(file.read().orElse("0").strip());
        } catch (IOException | NumberFormatException e) {
            throw new ModRefusal(file + " must hold the number of entities that this app may have made (" + e
                    + "). Restore it, or write a number into it that is surely larger.");
        }
        reserved = counter;
    }

    public static int appOf(long id) {
        return (int) (id & ((1L << App.ID_BITS) - 1));
    }

    long next() {
        countTo(counter + 1);
        return app | (counter << App.ID_BITS);
    }

    /** Makes sure that an id which was read is never given out. */
    void pass(long id) {
        if (appOf(id) == app) {
            countTo(Math.max(counter, id >>> App.ID_BITS));
        }
    }

    private void countTo(long next) {
        if (next > reserved) {
            try {
                file.write((next + RESERVED_AT_ONCE) + "\n");
            } catch (IOException e) {
                throw new UncheckedIOException("No entity can be made, since " + file + " cannot be written", e);
            }
            reserved = next + RESERVED_AT_ONCE;
        }
        counter = next;
    }
}
