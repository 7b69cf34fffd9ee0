package dev.lamella.api;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Provides a mod's current settings, as read by {@link ModContext#config}.
 *
 * @param <T> the record that holds them
 */
public interface Config<T extends Record> {
    /** The current settings. Call it at each use to see changes of {@link Live} keys. */
    T get();

    /**
     * Changes a {@link Live} key until the mod is next reloaded, as the command {@code config MOD KEY VALUE} does. The
     * listeners have been called when this returns.
     *
     * @param key its path, such as {@code limits.max} or {@code roles.ada}
     * @param value a value of the key's type. {@code null} resets the key to its default, or removes an entry from a
     *     map
     * @throws IllegalArgumentException if there is no such key, it is not live, or the value is not accepted. Nothing
     *     has then changed
     */
    void set(String key, @Nullable Object value);

    /**
     * As {@link #set}, and also changes that one value in {@code config.json}. A key that is not live is only saved, for the next load.
     *
     * @throws IllegalArgumentException also if the file cannot be written
     */
    void save(String key, @Nullable Object value);

    /**
     * Registers a listener that receives the new settings after each change of a {@link Live} key, while the mod is
     * enabled. The listener runs on the thread that has made the change, or on a runtime thread if the file was edited.
     * What the listener throws is logged.
     */
    Registration onChange(Consumer<? super T> listener);
}
