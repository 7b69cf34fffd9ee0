package dev.lamella.core.loading.content;

import java.util.concurrent.atomic.AtomicReference;
import java.util.zip.Inflater;
import org.jspecify.annotations.Nullable;

/**
 * Keeps an inflater for the next entry, since setting one up costs more than inflating a small class. This is tuning:
 * without it, 1,000 mods start some 2% later.
 */
final class SpareInflater {
    private final AtomicReference<@Nullable Inflater> spare = new AtomicReference<>();

    Inflater borrow() {
        Inflater inflater = spare.getAndSet(null);
        return inflater != null ? inflater : new Inflater(true);
    }

    void giveBack(Inflater inflater) {
        // This also drops the reference to the jar that it has read.
        inflater.reset();
        if (!spare.compareAndSet(null, inflater)) {
            inflater.end();
        }
    }
}
