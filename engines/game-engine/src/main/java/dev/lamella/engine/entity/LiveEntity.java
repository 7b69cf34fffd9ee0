package dev.lamella.engine.entity;

import dev.lamella.engine.Entity;
import dev.lamella.engine.Step;
import java.util.Arrays;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** An entity. It has few components, so a short array finds one sooner than a map would. */
final class LiveEntity implements Entity {
    private static final Slot[] NONE = {};

    private EntityTable table;
    private final long id;
    private Slot[] slots = NONE;
    private boolean alive = true;
    private boolean moved;

    LiveEntity(EntityTable table, long id) {
        this.table = table;
        this.id = id;
    }

    @Override
    public long id() {
        return id;
    }

    @Override
    public boolean alive() {
        requireTickThread();
        return alive;
    }

    @Override
    public boolean moved() {
        requireTickThread();
        return moved;
    }

    void markPresent() {
        alive = true;
        moved = false;
    }

    /** Joins the next game of the same engine. */
    LiveEntity moveTo(EntityTable next) {
        table = next;
        return this;
    }

    LiveEntity markDestroyed() {
        alive = false;
        return this;
    }

    void markMoved() {
        moved = true;
    }

    @Override
    public Entity add(Object component, Object... arguments) {
        Class<?> type = component.getClass();
        if (!alive()) {
            throw new IllegalStateException(this + " is destroyed, and cannot get a " + type.getName());
        }
        if (has(type)) {
            throw new IllegalStateException(this + " has a " + type.getName() + " already");
        }
        Store store = table.stores.of(type);
        if (arguments.length > 0 && !table.systems.anyAwakeTakes(type, arguments)) {
            throw new IllegalArgumentException("No AWAKE system of " + type.getName() + " takes "
                    + Arrays.stream(arguments)
                            .map(argument -> argument == null
                                    ? "null"
                                    : argument.getClass().getSimpleName())
                            .collect(Collectors.joining(", ", "(", ")")));
        }
        table.systems.fire(Step.AWAKE, attach(store, component), arguments);
        return this;
    }

    @Override
    public boolean has(Class<?> type) {
        return slot(type) != null;
    }

    @Override
    public <C> C get(Class<C> type) {
        Slot slot = slot(type);
        if (slot == null) {
            throw new NoSuchElementException(this + (alive ? "" : " is destroyed, and") + " has no " + type.getName());
        }
        return type.cast(Objects.requireNonNull(slot.component));
    }

    @Override
    public void remove(Class<?> type) {
        Slot slot = slot(type);
        if (slot != null && !slot.going) {
            announce(slot);
            detach(slot);
        }
    }

    @Override
    public void destroy() {
        if (alive()) {
            alive = false;
            slots().forEach(this::announce);
            slots().forEach(this::detach);
            table.forget(this);
        }
    }

    @Override
    public String toString() {
        return "Entity " + id;
    }

    List<Slot> slots() {
        return List.of(slots);
    }

    Slot attach(Store store, Object component) {
        Slot slot = table.stores.fill(store, this, component);
        slots = Arrays.copyOf(slots, slots.length + 1);
        slots[slots.length - 1] = slot;
        return slot;
    }

    /** A destroyed entity may be of an earlier game, whose thread has ended. */
    private void requireTickThread() {
        if (alive || moved) {
            table.mailbox.requireTickThread();
        }
    }

    private void announce(Slot slot) {
        if (!slot.going) {
            slot.going = true;
            table.systems.fire(Step.DESTROY, slot, Systems.NO_ARGUMENTS);
        }
    }

    void detach(Slot slot) {
        if (slot.component != null) {
            slot.store.empty(slot);
            slots = Arrays.stream(slots)
                    .filter(other -> other.component != null)
                    .toArray(Slot[]::new);
        }
    }

    private @Nullable Slot slot(Class<?> type) {
        requireTickThread();
        for (Slot slot : slots) {
            if (slot.store.type == type) {
                return slot;
            }
        }
        return null;
    }
}
