package dev.lamella.engine;

import dev.lamella.api.Cancellable;
import dev.lamella.api.Registration;
import java.time.Duration;
import java.util.NoSuchElementException;
import java.util.Optional;

/**
 * A group of subsystems with events, commands and timers that no other group sees. Its key is an engine name and a
 * system name. It signals {@link EngineEvent.Initialized}, and then {@link EngineEvent.Preloaded}.
 *
 * <p>A timer fires at the start of a tick, and a repeating one goes on after a throw. Timers and added objects end with
 * the object that got this manager, and with the mod whose code they are.
 */
public interface Manager {
    /** The engine name of the default manager. */
    String DEFAULT_ENGINE = "game";
    /** The system name of the default manager. */
    String DEFAULT_SYSTEM = "main";

    /** The first half of its key. */
    String engine();

    /** The second half of its key. */
    String system();

    /**
     * Adds an object that was made by hand, and whose class needs no annotation, as a subsystem. It starts before the
     * next tick, in one batch with the others that were added, and exits when the registration is closed.
     *
     * @throws IllegalArgumentException naming the class and the method, if one is declared wrongly or is a
     *     {@link Console} command, which only scanning registers
     */
    Registration add(Object subsystem);

    /** Its first subsystem that is an instance of the type. */
    <T> Optional<T> find(Class<T> type);

    /**
     * Calls the {@link Listen} methods, in the order of their subsystems, until a {@link Cancellable} is cancelled.
     *
     * @return the event
     */
    <E> E publish(E event);

    /**
     * Calls the {@link Handle} method, and returns what it returns or throws what it throws, a checked exception as the
     * cause of an {@link EngineException}.
     *
     * @throws NoSuchElementException if this manager has no handler for the command's class
     */
    <R> R send(Command<R> command);

    /**
     * Runs a task once, so many ticks from now. A reload drops it; see {@link #schedule(String, long, Command)}.
     *
     * @throws IllegalArgumentException if the number is not positive
     */
    Registration after(long ticks, Runnable task);

    /**
     * Runs a task once, in the first tick after a delay.
     *
     * @throws IllegalArgumentException if the delay is not positive
     */
    Registration after(Duration delay, Runnable task);

    /**
     * Runs a task every so many ticks.
     *
     * @throws IllegalArgumentException if the number is not positive
     */
    Registration every(long ticks, Runnable task);

    /**
     * Runs a task once each period, and at most once a tick.
     *
     * @throws IllegalArgumentException if the period is not positive
     */
    Registration every(Duration period, Runnable task);

    /**
     * Runs a task once, so many frames from now, before that frame's {@link Step#RENDER} methods.
     *
     * @throws IllegalArgumentException if the number is not positive
     * @throws IllegalStateException on a server, which has no frames
     */
    Registration afterFrames(long frames, Runnable task);

    /** As {@link #afterFrames}, for a task that runs every so many frames. */
    Registration everyFrames(long frames, Runnable task);

    /**
     * Sends a command so many ticks from now, in place of any that this manager has under that name. Being data, it outlasts a reload of the
     * calling mod, and reaches the new code's {@link Handle} method. An entity in it that has gone meanwhile becomes {@code null}.
     *
     * @throws IllegalArgumentException if the number is not positive, or JSON cannot hold the command
     */
    void schedule(String name, long ticks, Command<?> command);

    /** The same, in the first tick after a delay. */
    void schedule(String name, Duration delay, Command<?> command);

    /** How long it is until the command of that name is sent, if there is one. */
    Optional<Duration> remaining(String name);

    /** Drops the command of that name, and returns whether there was one. */
    boolean cancel(String name);
}
