package dev.lamella.core.facility.config;

import dev.lamella.api.DataType;
import dev.lamella.api.Union;
import dev.lamella.core.facility.scope.SecretValues;
import dev.lamella.core.facility.types.Records;
import dev.lamella.core.facility.types.Scalars;
import dev.lamella.core.support.json.Fields;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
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
    private final SecretValues secrets;
    private final Placeholders placeholders;

    /** Whether a secret setting is being read, whose keys and values no message may have. */
    private boolean insideSecret;

    /** {@code source} is what messages call the JSON. */
    Binder(String source, List<String> warnings, SecretValues secrets, Placeholders placeholders) {
        this.secrets = secrets;
        this.placeholders = placeholders;
        this.source = source;
        this.warnings = warnings;
    }

    /** Tells the mod's author of a type that no file could hold, whether or not a file has its key yet. */
    static void requireSupported(DataType<?> type, String key, Set<DataType<?>> seen) {
        Class<?> raw = type.raw();
        if (raw.isRecord()) {
            for (DataType.Field field : seen.add(type) ? type.fields() : List.<DataType.Field>of()) {
                requireSupported(field.type(), raw.getSimpleName() + "." + field.name(), seen);
            }
        } else if (raw == List.class || raw == Set.class || raw == Optional.class) {
            requireSupported(type.argument(0), key, seen);
        } else if (raw == Map.class && Scalars.of(type.argument(0)) != null) {
            requireSupported(type.argument(1), key, seen);
        } else if (Scalars.of(type) == null) {
            throw new IllegalArgumentException("The setting " + key + " has the type " + type
                    + ", which config.json cannot hold. Use a record, a List, a Map or a simple value.");
        }
    }

    private Object bindComponent(DataType.Field component, Object json, @Nullable Object fallback, String key)
            throws BadInput {
        Object value = bind(component.type(), json, fallback, key, Secrets.isSecret(component));
        return component.marks().contains(Union.class) ? union(fallback, value) : value;
    }

    /** The user's items after the default ones, also in the maps of a map. */
    private static Object union(@Nullable Object byDefault, Object value) {
        if (byDefault instanceof Optional<?> ours && value instanceof Optional<?> theirs) {
            return theirs.map(inner -> union(ours.orElse(null), inner));
        }
        if (byDefault instanceof Collection<?> ours && value instanceof Collection<?> theirs) {
            Set<Object> joined = new LinkedHashSet<>(ours);
            joined.addAll(theirs);
            return collection(theirs instanceof Set ? Set.class : List.class, joined);
        }
        if (byDefault instanceof Map<?, ?> ours && value instanceof Map<?, ?> theirs) {
            Map<Object, Object> joined = new LinkedHashMap<>();
            theirs.forEach((key, inner) -> joined.put(key, inner instanceof Map ? union(ours.get(key), inner) : inner));
            ours.forEach(joined::putIfAbsent);
            return Collections.unmodifiableMap(joined);
        }
        return value;
    }

    private Object bind(DataType<?> type, Object json, @Nullable Object fallback, String key, boolean secret)
            throws BadInput {
        boolean outer = insideSecret;
        insideSecret |= secret;
        try {
            return bind(type, json, fallback, key);
        } finally {
            insideSecret = outer;
        }
    }

    Object bind(DataType<?> type, Object json, @Nullable Object fallback, String key) throws BadInput {
        Class<?> raw = type.raw();
        if (!insideSecret && json instanceof String && Secrets.canHold(type, true, new HashSet<>())) {
            // A text where an object belongs may have that object's secret in it.
            return bind(type, json, fallback, key, true);
        }
        Scalars.Scalar scalar = Scalars.of(type);
        if (scalar != null && json instanceof String text && text.contains("${")) {
            return bindText(scalar, text, key);
        }
        if (scalar != null) {
            return expect(Scalars.read(scalar, json), scalar.expectedInJson(), json, key);
        }
        if (raw == Optional.class) {
            Object inner = fallback instanceof Optional<?> optional ? optional.orElse(null) : null;
            return Optional.of(bind(type.argument(0), json, inner, key));
        }
        if (raw == List.class || raw == Set.class) {
            List<Object> items = new ArrayList<>();
            for (Object item : expect(json instanceof List<?> list ? list : null, "a list, in [ ]", json, key)) {
                items.add(bind(type.argument(0), item, null, key + "[" + items.size() + "]"));
            }
            return collection(raw, items);
        }
        Map<String, Object> object = expect(Json.asObject(json), "an object, in { }", json, key);
        return raw == Map.class ? bindMap(type, object, fallback, key) : bindRecord(type, object, fallback, key);
    }

    /** A variable or a file has only text, so a number or a flag may come from a placeholder too. No message has its value. */
    private Object bindText(Scalars.Scalar scalar, String text, String key) throws BadInput {
        String filled;
        try {
            filled = placeholders.fill(text, insideSecret, secrets);
        } catch (BadInput e) {
            throw new BadInput(source + ": " + Text.quote(key) + " " + e.getMessage());
        }
        Object value = scalar.parse(scalar.form() == Scalars.Form.TEXT ? filled : filled.strip());
        if (value == null) {
            throw new BadInput(source + ": " + Text.quote(key) + " must be " + scalar.expected() + ", which "
                    + (Placeholders.isOne(text) ? "the value of " + Text.quote(text) : "its text") + " is not.");
        }
        return value;
    }

    private static Object collection(Class<?> type, Collection<Object> items) {
        return type == Set.class ? Collections.unmodifiableSet(new LinkedHashSet<>(items)) : List.copyOf(items);
    }

    private Object bindMap(DataType<?> type, Map<String, Object> object, @Nullable Object fallback, String key)
            throws BadInput {
        Map<Object, Object> defaults = new LinkedHashMap<>(fallback instanceof Map<?, ?> given ? given : Map.of());
        Map<Object, Object> map = new LinkedHashMap<>();
        Scalars.Scalar keys = Key.keysOf(type);
        for (Map.Entry<String, Object> entry : object.entrySet()) {
            String inner = key + "." + (insideSecret ? SecretValues.MASK : entry.getKey());
            Object name = expect(keys.parse(entry.getKey()), "named by " + keys.expected(), entry.getKey(), inner);
            if (map.containsKey(name)) {
                throw new BadInput(
                        source + ": " + Text.quote(inner) + " stands twice, in different spellings. Keep one.");
            }
            map.put(
                    name,
                    bind(
                            type.argument(1),
                            entry.getValue(),
                            defaults.get(name),
                            inner,
                            Secrets.isSecretName(entry.getKey())));
        }

        return Collections.unmodifiableMap(map);
    }

    private Object bindRecord(DataType<?> type, Map<String, Object> object, @Nullable Object fallback, String key)
            throws BadInput {
        String prefix = key.isEmpty() ? "" : key + ".";
        List<String> unknown = new ArrayList<>();
        var fields = new Fields(object, Records.keys(type), source, prefix, unknown);
        unknown.forEach(warning -> warnings.add(secrets.mask(warning)));
        List<DataType.Field> components = type.fields();
        @Nullable Object[] values = new Object[components.size()];
        for (int i = 0; i < components.size(); i++) {
            DataType.Field component = components.get(i);
            Object json = fields.get(component.name());
            Object byDefault = fallback == null ? null : type.get(fallback, component.name());
            if (json != null) {
                values[i] = bindComponent(component, json, byDefault, prefix + component.name());
            } else {
                values[i] = fallback != null ? byDefault : empty(component, fields);
            }
        }
        return make(type, values, key);
    }

    /** A record in a list has no defaults, so only what can be empty may be left out. */
    private static Object empty(DataType.Field component, Fields fields) throws BadInput {
        Object empty = Map.of(
                        Optional.class,
                        Optional.empty(),
                        List.class,
                        List.of(),
                        Set.class,
                        Set.of(),
                        Map.class,
                        Map.of())
                .get(component.type().raw());
        if (empty == null) {
            throw fields.wrong(component.name(), "is missing, and has no default here. Add it.");
        }
        return empty;
    }

    private Object make(DataType<?> type, @Nullable Object[] values, String key) throws BadInput {
        try {
            return Records.make(type, values);
        } catch (BadInput e) {
            throw new BadInput(
                    source + ": the mod does not accept " + (key.isEmpty() ? "these settings" : Text.quote(key)) + ": "
                            + secrets.mask(e.getMessage()) + (e.getMessage().matches(".*[.?!]") ? "" : "."));
        }
    }

    private <T> T expect(@Nullable T value, String expected, Object json, String key) throws BadInput {
        if (value == null) {
            throw new BadInput(
                    source + ": " + Text.quote(key) + " must be " + expected + ", but is " + shown(json) + ".");
        }
        return value;
    }

    /** A value in the wrong place may be meant for a secret beside it, so the known ones are masked anywhere. */
    private String shown(Object json) {
        if (!insideSecret || json instanceof List || json instanceof Map) {
            return secrets.mask(Json.show(json));
        }
        return json instanceof String ? "other text" : json instanceof Json.Numeral ? "a number" : "true or false";
    }
}
