package dev.lamella.core.facility.jvm;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/** Objects that are noted without being kept alive, and without a call of their own methods. Safe from any thread. */
final class WeakBag<T> {
    private static final int SMALLEST_LIMIT = 64;

    private final List<Reference<T>> references = new ArrayList<>();
    /** The size at which cleared references are next taken out. A reference queue would make each addition far slower. */
    private int limit = SMALLEST_LIMIT;

    /** Adds an object. Clearing the returned reference removes the object again. */
    synchronized Reference<T> add(T item) {
        if (references.size() >= limit) {
            references.removeIf(reference -> reference.refersTo(null));
            limit = Math.max(SMALLEST_LIMIT, 2 * references.size());
        }
        var reference = new WeakReference<>(item);
        references.add(reference);
        return reference;
    }

    /** As {@link #all}, and forgets them. */
    synchronized <U> List<U> takeAll(Class<U> type) {
        List<U> items = all(type);
        references.clear();
        return items;
    }

    /** Returns the objects of that type that have not been collected, each once. */
    synchronized <U> List<U> all(Class<U> type) {
        Set<U> items = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Reference<T> reference : references) {
            T item = reference.get();
            if (type.isInstance(item)) {
                items.add(type.cast(item));
            }
        }
        return List.copyOf(items);
    }
}
