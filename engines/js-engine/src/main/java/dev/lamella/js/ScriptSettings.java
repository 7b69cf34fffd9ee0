package dev.lamella.js;

import dev.lamella.api.Live;
import dev.lamella.api.Secret;
import dev.lamella.api.Union;
import dev.lamella.js.RecordClasses.Component;
import dev.lamella.js.RecordClasses.Shape;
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

/** Turns a script's default settings into a record, whose types are those of the default values. */
final class ScriptSettings {
    private static final Map<String, Class<? extends Annotation>> MARKS =
            Map.of("live", Live.class, "secret", Secret.class, "union", Union.class);

    /** A record's constructor has no more parameters than this. */
    private static final int MOST_KEYS = 250;

    private final Realm realm;
    private final RecordClasses classes;
    private final Map<String, List<Class<? extends Annotation>>> marks = new HashMap<>();
    private final Set<String> keys = new HashSet<>();

    private record Typed(Shape shape, Object value) {}

    private ScriptSettings(Realm realm, RecordClasses classes) {
        this.realm = realm;
        this.classes = classes;
    }

    /** {@code options} lists under {@code live}, {@code secret} and {@code union} the keys that Java would annotate so. */
    static Record defaults(Realm realm, RecordClasses classes, Value defaults, @Nullable Value options) {
        var settings = new ScriptSettings(realm, classes);
        for (String mark : options == null ? Set.<String>of() : options.getMemberKeys()) {
            Value listed = Objects.requireNonNull(options).getMember(mark);
            if (!MARKS.containsKey(mark) || !listed.hasArrayElements()) {
                throw realm.typeError("The options of mod.config are live, secret and union, each a list of keys, but "
                        + mark + " is none");
            }
            Conversion.elements(listed)
                    .forEach(key -> settings.marks
                            .computeIfAbsent(realm.values().text(key), unused -> new ArrayList<>())
                            .add(MARKS.get(mark)));
        }
        Record record = (Record) settings.record(defaults, "").value();
        for (String key : settings.marks.keySet()) {
            if (!settings.keys.contains(key)) {
                throw realm.typeError("The options of mod.config name " + key + ", which is not among the defaults");
            }
        }
        return record;
    }

    private Typed of(Value value, String key) {
        if (value.isNull()) {
            return new Typed(Shape.of(Optional.class, Shape.of(String.class)), Optional.empty());
        } else if (value.isString()) {
            return new Typed(Shape.of(String.class), value.asString());
        } else if (value.isBoolean()) {
            return new Typed(Shape.of(Boolean.class), value.asBoolean());
        } else if (value.isNumber()) {
            return new Typed(
                    Shape.of(BigDecimal.class),
                    Objects.requireNonNull(realm.values().toJava(value, BigDecimal.class)));
        } else if (value.hasArrayElements()) {
            List<Typed> items = Conversion.elements(value).stream()
                    .map(item -> of(item, key))
                    .toList();
            return new Typed(
                    Shape.of(List.class, common(items, key)),
                    items.stream().map(Typed::value).toList());
        } else if (!realm.helper("isDictionary", value).asBoolean() || JavaObject.unwrap(value) != null) {
            throw realm.typeError(
                    "The setting " + key + " is " + realm.values().kind(value) + ", which config.json cannot hold");
        }
        return value.hasHashEntries() || value.getMemberKeys().isEmpty() ? map(value, key) : record(value, key + ".");
    }

    private Shape common(Collection<Typed> items, String key) {
        List<Shape> shapes = items.stream().map(Typed::shape).distinct().toList();
        if (shapes.size() > 1) {
            throw realm.typeError("The items of the setting " + key
                    + " must all be of one kind, and objects must have the same keys");
        }
        return shapes.isEmpty() ? Shape.of(String.class) : shapes.get(0);
    }

    private Typed map(Value value, String key) {
        Map<String, Typed> entries = new LinkedHashMap<>();
        Conversion.elements(realm.helper("entries", value))
                .forEach(entry ->
                        entries.put(realm.values().text(entry.getArrayElement(0)), of(entry.getArrayElement(1), key)));
        Map<String, Object> map = new LinkedHashMap<>();
        entries.forEach((name, entry) -> map.put(name, entry.value()));
        return new Typed(Shape.of(Map.class, Shape.of(String.class), common(entries.values(), key)), map);
    }

    private Typed record(Value object, String prefix) {
        List<Component> components = new ArrayList<>();
        List<Object> values = new ArrayList<>();
        for (String name : object.getMemberKeys()) {
            if (!RecordClasses.isLegalName(name) || components.size() == MOST_KEYS || prefix.length() > 1000) {
                throw realm.typeError("A setting cannot be named " + prefix + name
                        + ". For keys with dots or slashes, or for very many, use a Map");
            }
            keys.add(prefix + name);
            Typed member = of(object.getMember(name), prefix + name);
            components.add(new Component(name, member.shape(), marks.getOrDefault(prefix + name, List.of())));
            values.add(member.value());
        }
        Class<? extends Record> type = classes.recordOf("Settings", components);
        return new Typed(
                Shape.of(type),
                Objects.requireNonNull(
                        JavaCall.guarded(realm, () -> type.getConstructors()[0].newInstance(values.toArray()))));
    }
}
