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
     * the load order of their mods, and the listeners of one mod in the order in which it registered them.
     */
    <E> Registration on(Class<E> type, Priority priority, Consumer<? super E> listener);

    /**
     * Calls the listeners on this thread, and returns when they have all returned. What a listener throws is logged
     * under its mod and does not stop the other listeners. Once a {@link Cancellable} event is cancelled, no further
     * listener receives it.
     *
     * <p>This method takes no lock and, after warm-up, allocates nothing. If one of the listeners belongs to a mod that
     * is being reloaded, this method waits for the reload before it calls any listener.
     *
     * @return the event
     * @throws ServiceUnavailableException if the thread is interrupted in that wait
     */
    <E> E publish(E event);
}
