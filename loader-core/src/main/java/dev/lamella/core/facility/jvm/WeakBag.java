package dev.lamella.core.facility.jvm;

import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Objects that are noted without being kept alive, and without a call of their own methods. Safe from any thread. */
final class WeakBag<T> {
    private final ReferenceQueue<T> collected = new ReferenceQueue<>();
    private final Set<Reference<? extends T>> references = ConcurrentHashMap.newKeySet();

    void add(T item) {
        for (Reference<? extends T> gone; (gone = collected.poll()) != null; ) {
            references.remove(gone);
        }
        references.add(new WeakReference<>(item, collected));
    }

    /** As {@link #all}, and forgets them. */
    <U> List<U> takeAll(Class<U> type) {
        List<U> items = all(type);
        references.clear();
        return items;
    }

    /** Those that are still there and of that type, each once. */
    <U> List<U> all(Class<U> type) {
        Set<U> items = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Reference<? extends T> reference : references) {
            T item = reference.get();
            if (type.isInstance(item)) {
                items.add(type.cast(item));
            }
        }
        return List.copyOf(items);
    }
}
