package dev.lamella.core.service;

import dev.lamella.core.scope.Ranked;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The providers and the watches of one service type. */
final class Slot {
    final Ranked<Provider> providers = new Ranked<>(new Provider[0], Comparator.comparingLong(Provider::rank));
    final List<Watch<?>> watches = new CopyOnWriteArrayList<>();

    /** With {@code wait}, returns only when each watch has heard, even one that another thread is telling. */
    void changed(boolean wait) {
        for (Watch<?> watch : watches) {
            watch.catchUp(wait);
        }
    }
}
