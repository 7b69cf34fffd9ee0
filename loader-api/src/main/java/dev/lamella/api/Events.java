package dev.lamella.api;

import java.util.function.Consumer;

/** One event bus for all the mods of a runtime. Any object is an event. */
public interface Events {
    /** Listens, at {@link Priority#NORMAL}, to events of a type and its subtypes while this mod is enabled. */
    default <E> Registration on(Class<E> type, Consumer<? super E> listener) {
        return on(type, Priority.NORMAL, listener);
    }

    /**
     * Listens to events of a type and its subtypes while this mod is enabled. Listeners of one priority are called in
     * the load order of their mods, and a mod's in the order it registered them.
     */
    <E> Registration on(Class<E> type, Priority priority, Consumer<? super E> listener);

    /**
     * Calls the listeners on this thread, and returns when they have. What one throws is logged under its mod and stops
     * no other. A {@link Cancellable} event goes no further once it is cancelled. Takes no lock and, once warm,
     * allocates nothing.
     *
     * @return the event
     */
    <E> E publish(E event);
}
