package dev.lamella.engine;

import dev.lamella.api.Platform;
import java.time.Duration;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The running game. A {@link Subsystem} takes it in its constructor, and the timers that it starts through it end with
 * that object. Other code of a mod that depends on the engine finds it among the services, from {@code onReady} on.
 *
 * <p>The game belongs to the tick thread. Elsewhere, all that reads or changes it, here and in what this hands out,
 * throws {@link IllegalStateException}: use {@link #submit}. The engine's futures complete on the tick thread, so
 * waiting there for one that is not done throws too. One fails early if the object that asked for it goes.
 */
public interface Engine {
    /** The side that this process is; universal for a host, which is both. Any thread may ask. */
    Platform side();

    /** How many ticks have begun. Any thread may ask. */
    long tick();

    /** The fixed length of a tick. Any thread may ask. */
    Duration tickLength();

    /** The manager of those names, made if absent. */
    Manager manager(String engine, String system);

    /**
     * The {@link Singleton} of that class, or the one that replaces it. Look it up at each use: one that is kept can
     * outlive its mod.
     *
     * @throws NoSuchElementException if there is none
     */
    <T> T singleton(Class<T> type);

    /** The singletons of a category. */
    List<Object> singletons(String category);

    /**
     * State that outlasts a reload of the mod: {@link dev.lamella.api.ModContext#keep}, which also works in a simulation. Call it in the constructor, and
     * hold an entity by its id.
     *
     * @throws IllegalStateException if this is not a subsystem's or a singleton's engine
     */
    <T> T keep(String key, T initial);

    /** The entities. */
    Entities entities();

    /** The procedures. */
    Procedures procedures();

    /** This process and the others. */
    Network network();

    /**
     * Runs a task between two ticks. Any thread may ask. What the task throws is logged, and fails the future.
     *
     * @throws IllegalStateException if the task's mod is not registered with the engine
     */
    <T extends @Nullable Object> CompletableFuture<T> submit(Callable<T> task);
}
