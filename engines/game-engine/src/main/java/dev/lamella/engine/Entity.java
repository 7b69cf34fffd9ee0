package dev.lamella.engine;

import java.util.NoSuchElementException;

/** An id with at most one {@link Component} of each class. Reading it allocates nothing. */
public interface Entity {
    /** Its id, {@code appId | counter << 18}, which no other process gives out, nor this one after a restart. */
    long id();

    /** Whether it has not been destroyed. */
    boolean alive();

    /** Whether {@link Network#move} has taken it away, which tells a {@link Step#DESTROY} system that it lives on elsewhere. */
    boolean moved();

    /**
     * Adds a component, and calls the {@link Step#AWAKE} systems that take no arguments or take these.
     *
     * @return this entity
     * @throws IllegalArgumentException if the class is no registered component, or no system takes the arguments
     * @throws IllegalStateException if it has such a component, or is destroyed
     */
    Entity add(Object component, Object... arguments);

    /** Whether it has a component of that class. */
    boolean has(Class<?> type);

    /**
     * Its component of that class.
     *
     * @throws NoSuchElementException if it has none
     */
    <C> C get(Class<C> type);

    /** Removes its component of that class, if any, after the {@link Step#DESTROY} systems. */
    void remove(Class<?> type);

    /** Calls the {@link Step#DESTROY} systems for all its components, and removes it. A second call does nothing. */
    void destroy();
}
