package dev.lamella.engine.entity;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.lamella.api.ModRefusal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds the components of the mods that are away, as JSON. Their entities stay alive meanwhile, and {@code toJson} writes them whole.
 */
public final class Parking {
    private static final Gson GSON = new Gson();

    /**
     * The components that JSON cannot carry, by their entity's id. Only the same code can take them back, so they hang on their own
     * class, where they keep nothing in memory that the mod does not.
     */
    private static final ClassValue<Map<Long, Object>> UNWRITABLE = new ClassValue<>() {
        @Override
        protected Map<Long, Object> computeValue(Class<?> type) {
            return new HashMap<>();
        }
    };

    /**
     * The components of one class.
     *
     * @param json each one's text by its entity's id, oldest first. It is empty for one that JSON cannot carry
     * @param started for each mod with systems, how many of them have had their start step
     */
    public record Parked(Map<Long, String> json, Map<String, Integer> started) {}

    private record World(List<Long> ids, Map<String, Map<String, Parked>> parked) {}

    private final EntityTable table;
    /** By the name of the mod, and then of the component. */
    private final Map<String, Map<String, Parked>> parked = new HashMap<>();
    /** A component may refer to an entity that is destroyed. It gets one again, and never {@code null}. */
    private final Map<Long, LiveEntity> destroyed = new HashMap<>();

    Parking(EntityTable table) {
        this.table = table;
    }

    /**
     * Takes a mod's components off their entities, with no destroy step, and unregisters their classes.
     *
     * @param refusals is told of each class whose components no other code could take over
     */
    public Map<String, Parked> park(String mod, Map<String, Class<?>> classes, Consumer<ModRefusal> refusals) {
        Map<String, Parked> all = new LinkedHashMap<>();
        classes.forEach((name, type) -> all.put(name, park(table.stores.of(type), refusals)));
        parked.put(mod, all);
        destroyed.clear();
        return all;
    }

    private Parked park(Store store, Consumer<ModRefusal> refusals) {
        var result = new Parked(new LinkedHashMap<>(), new HashMap<>());
        Map<Long, Object> unwritable = UNWRITABLE.get(store.type);
        unwritable.clear();
        table.stores.remove(store);
        for (Slot slot : store.slots) {
            Object component = slot.component;
            if (component == null) {
                continue;
            }
            try {
                result.json().put(slot.entity.id(), write(component, store.type));
            } catch (IllegalArgumentException e) {
                if (unwritable.isEmpty()) {
                    refusals.accept(new ModRefusal("The component \"" + store.name + "\" of entity " + slot.entity.id()
                            + " cannot be carried over: "
                            + String.valueOf(e.getMessage()).replaceFirst("\\.$", "")
                            + ". Give the field a plain type or mark it transient."));
                }
                unwritable.put(slot.entity.id(), component);
                result.json().put(slot.entity.id(), "");
            }
            store.started.forEach(
                    (mod, upTo) -> result.started().merge(mod, slot.serial <= upTo ? 1 : 0, Integer::sum));
            slot.entity.detach(slot);
        }
        return result;
    }

    /** The old code must be able to read the text back. A hashed collection may come back in another order, so only the sizes are compared. */
    private String write(Object component, Class<?> type) {
        JsonElement json = table.json().writeExactly(component);
        String text = json.toString();
        if (table.json().write(read(json, type)).toString().length() != text.length()) {
            throw new IllegalArgumentException(
                    "a field holds an object that JSON would bring back as one of another class");
        }
        return text;
    }

    private Object read(JsonElement json, Class<?> type) {
        Object component = table.json()
                .read(
                        json,
                        type,
                        id -> table.living.containsKey(id)
                                ? null
                                : destroyed.computeIfAbsent(id, unused -> new LiveEntity(table, id).markDestroyed()));
        return Objects.requireNonNull(component);
    }

    /**
     * Registers a mod's classes, and gives their components back to the entities that are still alive.
     *
     * @throws IllegalArgumentException if the classes cannot take a component over. Nothing has then changed
     */
    public void unpark(String mod, Map<String, Class<?>> classes, Map<String, Parked> saved) {
        List<Runnable> attach = new ArrayList<>();
        try {
            saved.forEach((name, components) -> bind(name, classes.get(name), components, attach));
        } finally {
            destroyed.clear();
        }
        table.register(classes);
        attach.forEach(Runnable::run);
        classes.values().forEach(UNWRITABLE::remove);
        parked.remove(mod);
    }

    private void bind(String name, @Nullable Class<?> type, Parked components, List<Runnable> attach) {
        int count = 0;
        for (Map.Entry<Long, String> each : components.json().entrySet()) {
            LiveEntity entity = table.living.get(each.getKey());
            int index = count++;
            if (entity == null) {
                continue;
            } else if (type == null) {
                throw new IllegalArgumentException(
                        "Entity " + entity.id() + " has the component \"" + name
                                + "\", which the new code does not declare. Keep the class, or its name, until no entity has it");
            }
            Object component = componentOf(entity.id(), name, type, each.getValue());
            attach.add(() -> {
                Store store = table.stores.of(type);
                long serial = entity.attach(store, component).serial;
                components.started().forEach((mod, started) -> {
                    if (index < started) {
                        store.started.put(mod, serial);
                    }
                });
            });
        }
    }

    private Object componentOf(long id, String name, Class<?> type, String text) {
        try {
            return text.isEmpty()
                    ? Objects.requireNonNull(UNWRITABLE.get(type).get(id), name)
                    : read(JsonParser.parseString(text), type);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "The component \"" + name + "\" of entity " + id + " does not fit the new code: " + e.getMessage(),
                    e);
        }
    }

    /** Drops the components of a mod that has been unloaded, and destroys the entities that this leaves empty. */
    public void discard(String mod) {
        for (Parked components : Objects.requireNonNullElse(parked.remove(mod), Map.<String, Parked>of())
                .values()) {
            for (long id : components.json().keySet()) {
                LiveEntity entity = table.living.get(id);
                if (entity != null && entity.slots().isEmpty() && textsOf(id).isEmpty()) {
                    entity.destroy();
                }
            }
        }
    }

    private Map<String, String> textsOf(long id) {
        Map<String, String> texts = new LinkedHashMap<>();
        parked.values()
                .forEach(all -> all.forEach((name, components) -> {
                    String text = components.json().get(id);
                    if (text != null) {
                        texts.put(name, text);
                    }
                }));
        return texts;
    }

    /** Adds an entity's parked components to the JSON of its others. */
    void addTo(JsonObject components, long id) {
        textsOf(id).forEach((name, text) -> {
            if (text.isEmpty()) {
                throw new IllegalArgumentException("The component \"" + name + "\" cannot be written as JSON.");
            }
            components.add(name, JsonParser.parseString(text));
        });
    }

    void forget(long id) {
        for (Map<String, Parked> all : parked.values()) {
            all.values().forEach(components -> components.json().remove(id));
        }
    }

    /** The entities as text for the engine's next game. Every mod has left by now. */
    public String handOver() {
        return GSON.toJson(new World(List.copyOf(table.living.keySet()), parked));
    }

    /**
     * Goes on from what {@link #handOver} wrote.
     *
     * @param previous who wrote it, if that was this same code. Its entities stay the same objects, since a mod may still have them
     */
    public void takeOver(String text, @Nullable Parking previous) {
        World world = Objects.requireNonNull(GSON.fromJson(text, World.class));
        for (long id : world.ids()) {
            LiveEntity same = previous == null ? null : previous.table.living.get(id);
            table.adopt(same == null ? new LiveEntity(table, id) : same.moveTo(table));
        }
        parked.putAll(world.parked());
    }
}
