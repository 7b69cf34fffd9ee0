package dev.lamella.core.loading.content;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.zip.Inflater;

/** Lends inflaters out. Setting one up, with its 40 KiB of native memory, costs more than inflating a small class. */
final class Inflaters {
    private static final int MOST_SPARES = 8;

    private final Deque<Inflater> spares = new ArrayDeque<>(MOST_SPARES);

    synchronized Inflater borrow() {
        return spares.isEmpty() ? new Inflater(true) : spares.pop();
    }

    synchronized void giveBack(Inflater inflater) {
        if (spares.size() < MOST_SPARES) {
            // This also lets go of the jar that it has read.
            inflater.reset();
            spares.push(inflater);
        } else {
            inflater.end();
        }
    }
}
