package dev.lamella.core.config;

import dev.lamella.api.Union;
import dev.lamella.core.json.Fields;
import dev.lamella.core.json.Json;
import dev.lamella.core.text.BadInput;
import dev.lamella.core.text.Text;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON over a mod's defaults. Gson's own binding would turn {@code "yes"} into false and a misspelt constant into
 * {@code null}, and knows nothing of defaults.
 */
final class Binder {
    private final String source;
    private final List<String> warnings;

    /** {@code source} is what messages call the JSON. */
    Binder(String source, List<String> warnings) {
        this.source = source;
        this.warnings = warnings;
    }

    /** Tells the mod's author of a type that no file could hold, whether or not a file has its key yet. */
    static void requireSupported(Type type, String key, Set<Class<?>> seen) {
        Class<?> raw = Records.raw(type);
        if (raw.isRecord()) {
            if (seen.add(raw)) {
                for (RecordComponent component : raw.getRecordComponents()) {
                    requireSupported(component.getGenericType(), raw.getSimpleName() + "." + component.getName(), seen);
                }
            }
        } else if (raw == List.class || raw == Set.class || raw == Optional.class) {
            requireSupported(Records.argument(type, 0), key, seen);
        } else if (raw == Map.class && Scalars.of(Records.raw(Records.argument(type, 0))) != null) {
            requireSupported(Records.argument(type, 1), key, seen);
        } else if (Scalars.of(raw) == null) {
            throw new IllegalArgumentException("The setting " + key + " has the type " + type.getTypeName()
                    + ", which config.json cannot hold. Use a record, a List, a Map or a simple value.");
        }
    }

    Object bindComponent(RecordComponent component, Object json, @Nullable Object fallback, String key)
            throws BadInput {
        Object value = bind(component.getGenericType(), json, fallback, key);
        if (component.isAnnotationPresent(Union.class)
                && value instanceof Collection<?> theirs
                && fallback instanceof Collection<?> ours) {
            Set<Object> joined = new LinkedHashSet<>(ours);
            joined.addAll(theirs);
            return collection(component.getType(), joined);
        }
        return value;
    }

    Object bind(Type type, Object json, @Nullable Object fallback, String key) throws BadInput {
        Class<?> raw = Records.raw(type);
        Scalars.Scalar scalar = Scalars.of(raw);
        if (scalar != null) {
            return expect(Scalars.read(scalar, json), scalar.expected(), json, key);
        }
        if (raw == Optional.class) {
            Object inner = fallback instanceof Optional<?> optional ? optional.orElse(null) : null;
            return Optional.of(bind(Records.argument(type, 0), json, inner, key));
        }
        if (raw == List.class || raw == Set.class) {
            List<Object> items = new ArrayList<>();
            for (Object item : expect(json instanceof List<?> list ? list : null, "a list, in [ ]", json, key)) {
                items.add(bind(Records.argument(type, 0), item, null, key + "[" + items.size() + "]"));
            }
            return collection(raw, items);
        }
        Map<String, Object> object = expect(Json.asObject(json), "an object, in { }", json, key);
        return raw == Map.class ? bindMap(type, object, fallback, key) : bindRecord(raw, object, fallback, key);
    }

    private static Object collection(Class<?> type, Collection<Object> items) {
        return type == Set.class ? Collections.unmodifiableSet(new LinkedHashSet<>(items)) : List.copyOf(items);
    }

    private Object bindMap(Type type, Map<String, Object> object, @Nullable Object fallback, String key)
            throws BadInput {
        Map<Object, Object> defaults = new LinkedHashMap<>(fallback instanceof Map<?, ?> given ? given : Map.of());
        Map<Object, Object> map = new LinkedHashMap<>();
        Scalars.Scalar keys = Objects.requireNonNull(Scalars.of(Records.raw(Records.argument(type, 0))));
        for (Map.Entry<String, Object> entry : object.entrySet()) {
            String inner = key + "." + entry.getKey();
            Object json = keys.form() == Scalars.Form.NUMBER ? new Json.Numeral(entry.getKey()) : entry.getKey();
            Object name = expect(Scalars.read(keys, json), "named by " + keys.expected(), entry.getKey(), inner);
            map.put(name, bind(Records.argument(type, 1), entry.getValue(), defaults.get(name), inner));
        }
        defaults.forEach(map::putIfAbsent);
        return Collections.unmodifiableMap(map);
    }

    private Object bindRecord(Class<?> type, Map<String, Object> object, @Nullable Object fallback, String key)
            throws BadInput {
        String prefix = key.isEmpty() ? "" : key + ".";
        var fields = new Fields(object, Records.keys(type), source, prefix, warnings);
        RecordComponent[] components = type.getRecordComponents();
        @Nullable Object[] values = new Object[components.length];
        for (int i = 0; i < components.length; i++) {
            RecordComponent component = components[i];
            Object json = fields.get(component.getName());
            Object byDefault = Records.get(fallback, component);
            if (json != null) {
                values[i] = bindComponent(component, json, byDefault, prefix + component.getName());
            } else {
                values[i] = fallback != null ? byDefault : empty(component, fields);
            }
        }
        return make(type, values, key);
    }

    /** A record in a list has no defaults, so only what can be empty may be left out. */
    private static Object empty(RecordComponent component, Fields fields) throws BadInput {
        Object empty = Map.of(
                        Optional.class,
                        Optional.empty(),
                        List.class,
                        List.of(),
                        Set.class,
                        Set.of(),
                        Map.class,
                        Map.of())
                .get(component.getType());
        if (empty == null) {
            throw fields.wrong(component.getName(), "is missing, and has no default here. Add it.");
        }
        return empty;
    }

    Object make(Class<?> type, @Nullable Object[] values, String key) throws BadInput {
        try {
            return Records.make(type, values);
        } catch (BadInput e) {
            throw new BadInput(source + ": the mod does not accept "
                    + (key.isEmpty() ? "these settings" : Text.quote(key)) + ": " + e.getMessage());
        }
    }

    private <T> T expect(@Nullable T value, String expected, Object json, String key) throws BadInput {
        if (value == null) {
            throw new BadInput(
                    source + ": " + Text.quote(key) + " must be " + expected + ", but is " + Json.show(json) + ".");
        }
        return value;
    }
}
