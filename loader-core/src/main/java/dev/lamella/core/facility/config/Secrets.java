package dev.lamella.core.facility.config;

import dev.lamella.api.DataType;
import dev.lamella.api.Secret;
import dev.lamella.core.facility.types.Records;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.text.Text;
import java.util.ArrayList;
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

    public static boolean isSecret(DataType.Field component) {
        return component.marks().contains(Secret.class) || isSecretName(component.name());
    }

    /**
     * Whether a value of this type contains a secret component anywhere. With {@code orMap} a map counts too, because a
     * map may contain secrets.
     */
    static boolean canHold(DataType<?> type, boolean orMap, Set<DataType<?>> seen) {
        Class<?> raw = type.raw();
        if (raw.isRecord()) {
            return seen.add(type)
                    && type.fields().stream()
                            .anyMatch(component -> isSecret(component) || canHold(component.type(), orMap, seen));
        }
        if (raw == Map.class) {
            return orMap || canHold(type.argument(1), false, seen);
        }
        return type.arguments().stream().anyMatch(item -> canHold(item, orMap, seen));
    }

    /** The secret texts in a mod's defaults. */
    static List<String> valuesIn(Defaults defaults) {
        try {
            return valuesIn(defaults.type(), defaults.tree(), false);
        } catch (IllegalArgumentException notJson) {
            // Such as an infinite number, which matters only if the file has to be written.
            return List.of();
        }
    }

    /** The secret texts and numbers in JSON that is to be read as that type, whether or not it fits. */
    static List<String> valuesIn(DataType<?> type, @Nullable Object json, boolean secret) {
        List<String> values = new ArrayList<>();
        collect(type, json, secret, values);
        return values;
    }

    private static void collect(DataType<?> type, @Nullable Object json, boolean secret, List<String> values) {
        Class<?> raw = type.raw();
        Map<String, Object> object = Json.asObject(json);
        if (raw == Optional.class) {
            collect(type.argument(0), json, secret, values);
        } else if (json instanceof List<?> items) {
            items.forEach(item -> collect(type.argument(0), item, secret, values));
        } else if (object != null) {
            object.forEach((key, value) -> {
                DataType.Field component = Records.field(type, key);
                if (component != null) {
                    collect(component.type(), value, secret || isSecret(component), values);
                    return;
                }
                if (secret) {
                    values.add(key);
                } else if (isSecretName(key) && raw.isRecord()) {
                    // A quote in the wrong place has made a key of "password: value".
                    Stream.of(key.split("[=:]\\s*", 2)).skip(1).forEach(values::add);
                }
                collect(
                        raw == Map.class ? type.argument(1) : DataType.of(Object.class),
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
