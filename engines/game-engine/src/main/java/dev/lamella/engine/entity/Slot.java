package dev.lamella.engine.entity;

import org.jspecify.annotations.Nullable;

/** One component on one entity. Its store drops it some time after it is emptied. */
final class Slot {
    final Store store;
    final LiveEntity entity;
    /** Rises with each component that is added, in any store. */
    final long serial;

    @Nullable
    Object component;

    /** Set before the destroy systems run, which may themselves remove it. */
    boolean going;

    Slot(Store store, LiveEntity entity, long serial, Object component) {
        this.store = store;
        this.entity = entity;
        this.serial = serial;
        this.component = component;
    }
}
