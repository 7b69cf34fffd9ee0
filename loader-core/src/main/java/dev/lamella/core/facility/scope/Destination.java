package dev.lamella.core.facility.scope;

import org.jspecify.annotations.Nullable;

/**
 * Finds what a call goes to, such as a service or the listeners of an event. {@link CallTracker#enter} asks again after each wait,
 * because an update replaces what was found before it.
 *
 * @param <K> what says which one is meant
 */
public interface Destination<K> {
    /** Looks the target up, tells the call which mods that is in, and returns it. It must not call a mod's code. */
    @Nullable
    Object announce(K key, ActiveCall call);
}
