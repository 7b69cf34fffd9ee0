package dev.lamella.api;

import java.util.function.Consumer;

/**
 * Publishes events and registers listeners, on the one event bus that all mods of a runtime share. Any object can be an
 * event.
 */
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
     * Calls the listeners on this thread, and returns when they have. What one throws is logged under its mod and does
     * not stop the others. A {@link Cancellable} event goes no further once it is cancelled. Takes no lock and, once
     * warm, allocates nothing. While a mod with one of the listeners is being reloaded, it waits before it calls any.
     *
     * @return the event
     * @throws ServiceUnavailableException if the thread is interrupted in that wait
     */
    <E> E publish(E event);
}
