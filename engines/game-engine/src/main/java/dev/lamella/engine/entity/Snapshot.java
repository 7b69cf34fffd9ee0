package dev.lamella.engine.entity;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.lamella.engine.Entity;
import dev.lamella.engine.Step;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** The JSON of entities: {@code [{"id": 262145, "components": {"arena:Position": {"x": 1}}}]}. */
final class Snapshot {
    private final EntityTable table;

    private record Piece(LiveEntity entity, Store store, Object component) {}

    Snapshot(EntityTable table) {
        this.table = table;
    }

    String write(Collection<Entity> entities) {
        var array = new JsonArray();
        for (Entity entity : entities) {
            var components = new JsonObject();
            for (Slot slot : ((LiveEntity) entity).slots()) {
                components.add(slot.store.name, table.json().write(slot.component));
            }
            table.parking.addTo(components, entity.id());
            var object = new JsonObject();
            object.addProperty("id", entity.id());
            object.add("components", components);
            array.add(object);
        }
        return array.toString();
    }

    /** Binds everything before it changes anything. {@code entityFor} gives the entity for each id in the text, or {@code null} to leave it out. */
    List<Entity> read(String text, LongFunction<@Nullable LiveEntity> entityFor) {
        Map<Long, LiveEntity> batch = new LinkedHashMap<>();
        Map<Long, JsonObject> states = new LinkedHashMap<>();
        for (JsonElement element : parse(text)) {
            if (!(element instanceof JsonObject object && object.get("components") instanceof JsonObject components)) {
                throw wrong("entity number " + (batch.size() + 1) + " is no object with \"id\" and \"components\"");
            }
            long id = idOf(object.get("id"));
            LiveEntity entity = entityFor.apply(id);
            if (entity == null) {
                continue;
            }
            if ((table.find(entity.id()).isPresent() && !table.isStandIn(entity.id()))
                    || batch.put(id, entity) != null) {
                throw wrong("the id " + entity.id() + " is in use. Read saved entities before you create others.");
            }
            states.put(id, components);
        }
        List<Piece> pieces = new ArrayList<>();
        states.forEach((id, components) ->
                components.asMap().forEach((name, state) -> pieces.add(bind(id, name, state, batch))));

        batch.values().forEach(entity -> table.ids.pass(entity.id()));
        batch.values().forEach(entity -> table.find(entity.id()).ifPresent(Entity::destroy));
        batch.values().forEach(table::adopt);
        List<Slot> slots = pieces.stream()
                .map(piece -> piece.entity().attach(piece.store(), piece.component()))
                .toList();
        slots.forEach(slot -> table.systems.fire(Step.DESERIALIZE, slot, Systems.NO_ARGUMENTS));
        return List.copyOf(batch.values());
    }

    private Piece bind(long id, String name, JsonElement state, Map<Long, LiveEntity> batch) {
        String what = "the component \"" + name + "\" of entity " + id;
        Store store = table.stores.named(name);
        if (store == null) {
            throw wrong(what + " is unknown. Enable the mod that declares it.");
        }
        Object component;
        try {
            component = table.json().read(state, store.type, batch::get);
        } catch (IllegalArgumentException e) {
            throw wrong(what + " is wrong: " + e.getMessage());
        }
        if (component == null) {
            throw wrong(what + " is null");
        }
        return new Piece(Objects.requireNonNull(batch.get(id)), store, component);
    }

    private static JsonArray parse(String text) {
        try {
            if (JsonParser.parseString(text) instanceof JsonArray array) {
                return array;
            }
        } catch (JsonParseException e) {
            throw wrong(Json.firstLine(e));
        }
        throw wrong("the text is no JSON array");
    }

    private static long idOf(@Nullable JsonElement id) {
        if (id instanceof JsonPrimitive number && number.getAsString().matches("[1-9]\\d{0,17}")) {
            return number.getAsLong();
        }
        throw wrong("an \"id\" must be a positive whole number, not " + id);
    }

    private static IllegalArgumentException wrong(String why) {
        return new IllegalArgumentException("The entities cannot be read: " + why);
    }
}
