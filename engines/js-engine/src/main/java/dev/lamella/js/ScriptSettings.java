package dev.lamella.js;

import dev.lamella.api.DataRecord;
import dev.lamella.api.DataType;
import dev.lamella.api.Live;
import dev.lamella.api.Secret;
import dev.lamella.api.Union;
import java.lang.annotation.Annotation;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** Turns a script's default settings into a description, whose types are those of the default values. */
final class ScriptSettings {
    private static final Map<String, Class<? extends Annotation>> MARKS =
            Map.of("live", Live.class, "secret", Secret.class, "union", Union.class);

    private final Realm realm;
    private final Map<String, Set<Class<? extends Annotation>>> marks = new HashMap<>();
    private final Set<String> keys = new HashSet<>();

    record Typed<T>(DataType<T> type, Object value) {}

    private ScriptSettings(Realm realm) {
        this.realm = realm;
    }

    /** {@code options} lists under {@code live}, {@code secret} and {@code union} the keys that Java would annotate so. */
    static Typed<DataRecord> defaults(Realm realm, Value defaults, @Nullable Value options) {
        var settings = new ScriptSettings(realm);
        for (String mark : options == null ? Set.<String>of() : options.getMemberKeys()) {
            Value listed = Objects.requireNonNull(options).getMember(mark);
            if (!MARKS.containsKey(mark) || !listed.hasArrayElements()) {
                throw realm.typeError("The options of mod.config are live, secret and union, each a list of keys, but "
                        + mark + " is none");
            }
            Conversion.elements(listed)
                    .forEach(key -> settings.marks
                            .computeIfAbsent(realm.values().text(key), unused -> new HashSet<>())
                            .add(MARKS.get(mark)));
        }
        Typed<DataRecord> record = settings.record(defaults, "");
        for (String key : settings.marks.keySet()) {
            if (!settings.keys.contains(key)) {
                throw realm.typeError("The options of mod.config name " + key + ", which is not among the defaults");
            }
        }
        return record;
    }

    private Typed<?> of(Value value, String key) {
        if (value.isNull()) {
            return new Typed<>(DataType.containerOf(Optional.class, DataType.of(String.class)), Optional.empty());
        } else if (value.isString()) {
            return new Typed<>(DataType.of(String.class), value.asString());
        } else if (value.isBoolean()) {
            return new Typed<>(DataType.of(Boolean.class), value.asBoolean());
        } else if (value.isNumber()) {
            return new Typed<>(
                    DataType.of(BigDecimal.class),
                    Objects.requireNonNull(realm.values().toJava(value, BigDecimal.class)));
        } else if (value.hasArrayElements()) {
            List<Typed<?>> items = Conversion.elements(value).stream()
                    .<Typed<?>>map(item -> of(item, key))
                    .toList();
            return new Typed<>(
                    DataType.containerOf(List.class, common(items, key)),
                    items.stream().map(Typed::value).toList());
        } else if (!realm.helper("isDictionary", value).asBoolean() || JavaObject.unwrap(value) != null) {
            throw realm.typeError(
                    "The setting " + key + " is " + realm.values().kind(value) + ", which config.json cannot hold");
        }
        return value.hasHashEntries() || value.getMemberKeys().isEmpty() ? map(value, key) : record(value, key + ".");
    }

    private DataType<?> common(Collection<Typed<?>> items, String key) {
        List<DataType<?>> shapes =
                items.stream().<DataType<?>>map(Typed::type).distinct().toList();
        if (shapes.size() > 1) {
            throw realm.typeError("The items of the setting " + key
                    + " must all be of one kind, and objects must have the same keys");
        }
        return shapes.isEmpty() ? DataType.of(String.class) : shapes.get(0);
    }

    private Typed<?> map(Value value, String key) {
        Map<String, Typed<?>> entries = new LinkedHashMap<>();
        Conversion.elements(realm.helper("entries", value))
                .forEach(entry ->
                        entries.put(realm.values().text(entry.getArrayElement(0)), of(entry.getArrayElement(1), key)));
        Map<String, Object> map = new LinkedHashMap<>();
        entries.forEach((name, entry) -> map.put(name, entry.value()));
        return new Typed<>(
                DataType.containerOf(Map.class, DataType.of(String.class), common(entries.values(), key)), map);
    }

    private Typed<DataRecord> record(Value object, String prefix) {
        List<DataType.Field> fields = new ArrayList<>();
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        for (String name : object.getMemberKeys()) {
            if (name.isEmpty() || name.contains(".") || prefix.length() > 1000) {
                throw realm.typeError("A setting cannot be named " + prefix + name + ". For keys with dots, use a Map");
            }
            keys.add(prefix + name);
            Typed<?> member = of(object.getMember(name), prefix + name);
            fields.add(new DataType.Field(name, member.type(), marks.getOrDefault(prefix + name, Set.of())));
            values.put(name, member.value());
        }
        return new Typed<>(DataType.recordOf(fields), new DataRecord(values));
    }
}
