package dev.lamella.engine.entity;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The components of one class, oldest first. A removal only empties its slot and an addition goes to the end, so a
 * system can walk the list by index while it changes.
 */
final class Store {
    final Class<?> type;
    final String name;
    final List<Slot> slots = new ArrayList<>();
    /** For each mod with systems here, the serial up to which it has started components. It outlasts a reload. */
    final Map<String, Long> started = new HashMap<>();

    private int empty;

    Store(Class<?> type, String name) {
        this.type = type;
        this.name = name;
    }

    void empty(Slot slot) {
        slot.component = null;
        empty++;
    }

    /** The index of the first slot with a higher serial. */
    int indexAfter(long serial) {
        int index = slots.size();
        while (index > 0 && slots.get(index - 1).serial > serial) {
            index--;
        }
        return index;
    }

    /** Drops the empty slots once there are enough to pay for the pass. No system may be running. */
    void compact() {
        if (empty > slots.size() / 8) {
            slots.removeIf(slot -> slot.component == null);
            empty = 0;
        }
    }
}
