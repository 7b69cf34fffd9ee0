package dev.lamella.core.facility.config;

import dev.lamella.api.Secret;
import dev.lamella.core.facility.types.GenericTypes;
import dev.lamella.core.facility.types.Records;
import dev.lamella.core.facility.types.Scalars;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.Text;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells which settings are secret. */
public final class Secrets {
    private static final List<String> WORDS = List.of("password", "secret", "token", "apikey");

    private Secrets() {}

    /** Whether a setting or a map's key of that name is secret. {@code api_key} and {@code API-KEY} count too. */
    public static boolean isSecretName(String name) {
        return WORDS.stream().anyMatch(Text.fold(name).replace("_", "").replace("-", "")::contains);
    }

    public static boolean isSecret(RecordComponent component) {
        return component.isAnnotationPresent(Secret.class) || isSecretName(component.getName());
    }

    /** Whether a value of this type has a secret component somewhere in it, or with {@code orMap} a map, which may. */
    static boolean canHold(Type type, boolean orMap, Set<Class<?>> seen) {
        Class<?> raw = GenericTypes.raw(type);
        if (raw.isRecord()) {
            return seen.add(raw)
                    && Arrays.stream(raw.getRecordComponents())
                            .anyMatch(component ->
                                    isSecret(component) || canHold(component.getGenericType(), orMap, seen));
        }
        if (raw == Map.class) {
            return orMap || canHold(GenericTypes.argument(type, 1), false, seen);
        }
        return Scalars.of(raw) == null && canHold(GenericTypes.argument(type, 0), orMap, seen);
    }

    /** The secret texts in a mod's defaults. */
    static List<String> valuesIn(Record defaults) {
        try {
            return valuesIn(defaults.getClass(), SettingsTree.of(defaults), false);
        } catch (IllegalArgumentException notJson) {
            // Such as an infinite number, which matters only if the file has to be written.
            return List.of();
        }
    }

    /** The secret texts and numbers in JSON that is to be read as that type, whether or not it fits. */
    static List<String> valuesIn(Type type, @Nullable Object json, boolean secret) {
        List<String> values = new ArrayList<>();
        collect(type, json, secret, values);
        return values;
    }

    private static void collect(Type type, @Nullable Object json, boolean secret, List<String> values) {
        Class<?> raw = GenericTypes.raw(type);
        Map<String, Object> object = Json.asObject(json);
        if (raw == Optional.class) {
            collect(GenericTypes.argument(type, 0), json, secret, values);
        } else if (json instanceof List<?> items) {
            items.forEach(item -> collect(GenericTypes.argument(type, 0), item, secret, values));
        } else if (object != null) {
            object.forEach((key, value) -> {
                RecordComponent component = Records.component(raw, key);
                if (component != null) {
                    collect(component.getGenericType(), value, secret || isSecret(component), values);
                    return;
                }
                if (secret) {
                    values.add(key);
                } else if (isSecretName(key) && raw.isRecord()) {
                    // A quote in the wrong place has made a key of "password: value".
                    Stream.of(key.split("[=:]\\s*", 2)).skip(1).forEach(values::add);
                }
                collect(
                        raw == Map.class ? GenericTypes.argument(type, 1) : Object.class,
                        value,
                        secret || isSecretName(key),
                        values);
            });
        } else if (secret && json instanceof String text && !Placeholders.isOne(text)) {
            values.add(text);
        } else if (secret && json instanceof Json.Numeral number) {
            values.add(number.text());
        }
    }
}
