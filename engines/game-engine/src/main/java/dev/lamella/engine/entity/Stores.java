package dev.lamella.engine.entity;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The registered component classes, each with its store. */
final class Stores {
    private final Map<Class<?>, Store> byType = new LinkedHashMap<>();
    private final Map<String, Store> byName = new HashMap<>();
    private long serial;

    void add(String name, Class<?> type) {
        var store = new Store(type, name);
        byType.put(type, store);
        byName.put(name, store);
    }

    void remove(Store store) {
        byType.remove(store.type);
        byName.remove(store.name);
    }

    @Nullable
    Store named(String name) {
        return byName.get(name);
    }

    @Nullable
    Store find(Class<?> type) {
        return byType.get(type);
    }

    Store of(Class<?> type) {
        Store store = find(type);
        if (store == null) {
            throw new IllegalArgumentException(
                    type.getName()
                            + " is no registered component. Mark it @Component, in an enabled mod that depends on game-engine.");
        }
        return store;
    }

    Slot fill(Store store, LiveEntity entity, Object component) {
        var slot = new Slot(store, entity, ++serial, component);
        store.slots.add(slot);
        return slot;
    }

    /** The serial of the newest component. */
    long newest() {
        return serial;
    }

    void compact() {
        byType.values().forEach(Store::compact);
    }
}
