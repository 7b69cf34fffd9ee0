package dev.lamella.engine;

/**
 * When an {@link On} method runs. A tick is: the timers that are due, {@link #TICK}, {@link #START}, {@link #UPDATE},
 * {@link #LATE_UPDATE}.
 *
 * <p>The method of a loop step has no parameters. The method of a component step is a <em>system</em>: it takes a
 * {@link Component}, with or without its {@link Entity} before it, and is called for each component of that class.
 */
public enum Step {
    /** Loop: once, before the {@link #INIT} of any object of the same batch. */
    PRE_INIT,
    /** Loop: once, before the object's first tick. */
    INIT,
    /** Loop: each tick. */
    TICK,
    /** Loop: each frame, between ticks, on a client or a host. */
    RENDER,
    /** Loop: once, as the object goes, even if its other steps threw. It comes before its mod's {@code onDisable}. */
    EXIT,
    /** Component: inside {@link Entity#add}. Parameters after the component take that call's arguments. */
    AWAKE,
    /** Component: once, before its first update by this mod's systems. A reload does not repeat it. */
    START,
    /** Component: each tick. One that is added by a start or an update waits for the next tick. */
    UPDATE,
    /** Component: each tick, after all updates. */
    LATE_UPDATE,
    /** Component: just before it is removed, while its entity still has it. */
    DESTROY,
    /** Component: for those that were there when the system's mod was reloaded or enabled again, after {@link #INIT}. */
    LOAD,
    /** Component: in place of {@link #AWAKE}, once all the entities of an {@link Entities#fromJson} are there. */
    DESERIALIZE
}
