package dev.lamella.api;

import java.util.function.Consumer;

/**
 * Provides a mod's current settings, as read by {@link ModContext#config}.
 *
 * @param <T> the record that holds them
 */
public interface Config<T extends Record> {
    /** The current settings. Call it at each use to see changes of {@link Live} keys. */
    T get();

    /**
     * Registers a listener that receives the new settings after each change of a {@link Live} key, while the mod is
     * enabled. The listener runs on the thread of the {@code config} command, or after an edit on one of the runtime's, and what it throws is logged.
     */
    Registration onChange(Consumer<? super T> listener);
}
