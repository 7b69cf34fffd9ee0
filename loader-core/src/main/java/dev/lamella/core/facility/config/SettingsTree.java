package dev.lamella.core.facility.config;

import dev.lamella.api.DataRecord;
import dev.lamella.api.DataType;
import dev.lamella.core.facility.types.Records;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works on settings in the form that {@link Json} reads and writes. It changes no tree that it is given. */
final class SettingsTree {
    /** A new value for a key; {@code null} takes it out. */
    record Edit(Key key, @Nullable Object json) {}

    private SettingsTree() {}

    /** The JSON that {@link Binder} would make these settings of. */
    static @Nullable Object of(@Nullable Object value) {
        if (value == null || value instanceof Boolean) {
            return value;
        } else if (value instanceof Optional<?> optional) {
            return of(optional.orElse(null));
        } else if (value instanceof Number number) {
            if ((number instanceof Double || number instanceof Float) && !Double.isFinite(number.doubleValue())) {
                throw new IllegalArgumentException("A setting is " + number + ", which config.json cannot hold.");
            }
            return new Json.Numeral(number.toString());
        } else if (value instanceof Collection<?> items) {
            return items.stream().map(SettingsTree::of).toList();
        }
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, inner) -> object.put(text(key), of(inner)));
        } else if (value instanceof DataRecord values) {
            values.byName().forEach((key, inner) -> object.put(key, of(inner)));
        } else if (value instanceof Record) {
            DataType<?> type = Records.describe(value.getClass());
            type.fields().forEach(field -> object.put(field.name(), of(type.get(value, field.name()))));
        } else {
            return Placeholders.escape(text(value));
        }
        return object;
    }

    static String text(Object scalar) {
        return scalar instanceof Enum<?> constant ? constant.name() : scalar.toString();
    }

    /** An object that is typed for a record changes only the keys that it has. */
    static List<Edit> edits(Key key, @Nullable Object json) throws BadInput {
        Map<String, Object> object = Json.asObject(json);
        if (object == null || !key.isRecord()) {
            return List.of(new Edit(key, json));
        }
        List<Edit> edits = new ArrayList<>();
        for (Map.Entry<String, Object> member : object.entrySet()) {
            Key inner = key.child(member.getKey());
            if (inner == null) {
                throw new BadInput(key.name() + " has only the keys " + Text.list(Records.keys(key.type())) + ".");
            }
            edits.addAll(edits(inner, member.getValue()));
        }
        return edits;
    }

    /**
     * Returns the tree after an edit. A map that the tree lacks starts as a copy of its default, because the new map
     * would otherwise replace that default.
     */
    static Map<String, Object> with(Map<String, Object> tree, Edit edit, Defaults defaults) {
        return with(tree, defaults.top(), edit, defaults);
    }

    private static Map<String, Object> with(@Nullable Object json, Key at, Edit edit, Defaults defaults) {
        Object start = json == null && at.isMap() && !at.isUnion() ? at.in(defaults.tree()) : json;
        Map<String, Object> object = new LinkedHashMap<>(Objects.requireNonNullElse(Json.asObject(start), Map.of()));
        object.values().removeIf(Objects::isNull);
        Key.Step step = edit.key().steps().get(at.steps().size());
        String name = object.keySet().stream().filter(step::matches).findFirst().orElse(step.name());
        Object value = at.steps().size() + 1 == edit.key().steps().size()
                ? edit.json()
                : with(object.get(name), Objects.requireNonNull(at.child(name)), edit, defaults);
        if (value == null) {
            object.remove(name);
        } else {
            object.put(name, value);
        }
        return object;
    }

    /** The smallest edits that turn one tree into another. */
    static List<Edit> differences(Key key, @Nullable Object before, @Nullable Object after) {
        if (Objects.equals(before, after)) {
            return List.of();
        }
        boolean bothObjects = before instanceof Map && after instanceof Map;
        // An omitted record equals its default, and so does a record without keys. That does not hold for a record that
        // can be absent.
        boolean hasDefault = key.isRecord()
                && key.steps().stream()
                        .allMatch(step -> step.component() != null
                                && step.component().type().raw().isRecord());
        if (!bothObjects && !hasDefault) {
            return List.of(new Edit(key, after));
        }
        Map<String, Key> children = new LinkedHashMap<>();
        Stream.concat(key.children(before).stream(), key.children(after).stream())
                .forEach(child -> children.put(child.last().name(), child));
        return children.values().stream()
                .flatMap(child ->
                        differences(child, child.last().in(before), child.last().in(after)).stream())
                .toList();
    }
}
