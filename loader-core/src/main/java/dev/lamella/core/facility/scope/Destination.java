package dev.lamella.core.facility.scope;

import org.jspecify.annotations.Nullable;

/**
 * Finds what a call goes to, such as a service or the listeners of an event. {@link CallTracker#enter} asks again after
 * each wait, because an update replaces what was found before it.
 *
 * @param <K> the type of the key that identifies the target
 */
public interface Destination<K> {
    /**
     * Looks the target up, records in the call which mods the target is in, and returns the target. This method must
     * not call a mod's code.
     */
    @Nullable
    Object announce(K key, ActiveCall call);
}
