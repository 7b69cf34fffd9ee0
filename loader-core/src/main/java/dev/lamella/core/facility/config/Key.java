package dev.lamella.core.facility.config;

import dev.lamella.api.DataType;
import dev.lamella.api.Live;
import dev.lamella.api.Union;
import dev.lamella.core.facility.scope.SecretValues;
import dev.lamella.core.facility.types.Records;
import dev.lamella.core.facility.types.Scalars;
import dev.lamella.core.support.json.Fields;
import dev.lamella.core.support.json.Json;
import dev.lamella.core.support.json.ObjectEditor;
import dev.lamella.core.support.text.BadInput;
import dev.lamella.core.support.text.Spelling;
import dev.lamella.core.support.text.Text;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A setting as the {@code config} command names it, such as {@code limits.max} or {@code roles.ada}.
 *
 * @param steps the components and map entries that lead to it from the top
 * @param type its type, with any {@code Optional} taken off
 */
record Key(List<Step> steps, DataType<?> type) {
    /**
     * A component of a record or, without one, an entry of a map.
     *
     * @param owner the type of that record or map
     */
    record Step(DataType<?> owner, String name, DataType.@Nullable Field component) implements ObjectEditor.Name {
        @Override
        public boolean matches(String key) {
            return name.equals(nameIn(owner, key));
        }

        boolean isSecret() {
            return component != null ? Secrets.isSecret(component) : Secrets.isSecretName(name);
        }

        boolean isMarked(Class<? extends Annotation> annotation) {
            return component != null && component.marks().contains(annotation);
        }

        @Nullable
        Object in(@Nullable Object json) {
            Map<String, Object> object = Objects.requireNonNullElse(Json.asObject(json), Map.of());
            return object.containsKey(name)
                    ? object.get(name)
                    : object.keySet().stream()
                            .filter(this::matches)
                            .findFirst()
                            .map(object::get)
                            .orElse(null);
        }
    }

    /** The settings as a whole. */
    static Key top(DataType<?> settings) {
        return new Key(List.of(), settings);
    }

    /**
     * Parses the name of a setting. A map key may contain dots, so the longest key that is {@code present} is used. For
     * a map of simple values, the key is all the remaining text.
     */
    static Key parse(DataType<?> settings, String text, @Nullable Object present) throws BadInput {
        List<String> words = List.of(text.split("\\.", -1));
        Key key = top(settings);
        for (int from = 0, to; from < words.size(); from = to) {
            to = key.isMap() ? key.endOfEntry(words, from, key.in(present)) : from + 1;
            String word = String.join(".", words.subList(from, to));
            // What follows an equals sign was meant as the value, which may be a secret.
            Key inner = word.isEmpty() || word.contains("=") ? null : key.child(word);
            if (inner == null) {
                String shown = key.isSecret()
                        ? key.name() + "." + SecretValues.MASK
                        : text.replaceFirst("(?s)([=:\\s]).+", "$1" + SecretValues.MASK);
                throw new BadInput("there is no setting " + Text.quote(shown) + "." + key.hint(word));
            }
            key = inner;
        }
        return key;
    }

    private int endOfEntry(List<String> words, int from, @Nullable Object map) {
        Class<?> value = withoutOptional(type.argument(1)).raw();
        if (!value.isRecord() && value != Map.class) {
            return words.size();
        }
        Map<String, Object> entries = Objects.requireNonNullElse(Json.asObject(map), Map.of());
        String rest = String.join(".", words.subList(from, words.size())) + ".";
        return from
                + entries.keySet().stream()
                        .filter(entry -> rest.startsWith(entry + "."))
                        .mapToInt(entry -> entry.split("\\.", -1).length)
                        .max()
                        .orElse(1);
    }

    private String hint(String word) {
        if (isMap()) {
            return " Its keys are " + keysOf(type).expected() + ".";
        }
        return Spelling.didYouMean(word, isRecord() ? Records.keys(type) : List.of());
    }

    /** The key inside this one that a word of a file or a command means; {@code null} if there can be none. */
    @Nullable
    Key child(String word) {
        String name = isMap() || isRecord() ? nameIn(type, word) : null;
        if (name == null) {
            return null;
        }
        DataType.Field component = Records.field(type, name);
        List<Step> longer = new ArrayList<>(steps);
        longer.add(new Step(type, name, component));
        return new Key(longer, withoutOptional(component != null ? component.type() : type.argument(1)));
    }

    /** The key of each member of a JSON object that stands for this one. */
    List<Key> children(@Nullable Object json) {
        return Objects.requireNonNullElse(Json.asObject(json), Map.<String, Object>of()).keySet().stream()
                .map(this::child)
                .filter(Objects::nonNull)
                .toList();
    }

    /** The key of an item of this list. It has no name of its own. */
    Key item() {
        return new Key(steps, withoutOptional(type.argument(0)));
    }

    /** The one spelling of a record's or a map's key. */
    private static @Nullable String nameIn(DataType<?> owner, String key) {
        if (owner.raw().isRecord()) {
            return Fields.match(key, Records.keys(owner));
        }
        Object value = keysOf(owner).parse(key);
        return value == null ? null : SettingsTree.text(value);
    }

    static Scalars.Scalar keysOf(DataType<?> map) {
        return Objects.requireNonNull(Scalars.of(map.argument(0)));
    }

    private static DataType<?> withoutOptional(DataType<?> type) {
        return type.raw() == Optional.class ? withoutOptional(type.argument(0)) : type;
    }

    /** Its steps as words, which hold nothing of a mod. */
    List<String> path() {
        return steps.stream().map(Step::name).toList();
    }

    static Key of(DataType<?> settings, List<String> path) {
        Key key = top(settings);
        for (String word : path) {
            key = Objects.requireNonNull(key.child(word));
        }
        return key;
    }

    /** Its name for a message. The keys of a secret map are secret too. */
    String name() {
        var name = new StringJoiner(".");
        boolean secret = false;
        for (Step step : steps) {
            name.add(secret && step.component() == null ? SecretValues.MASK : step.name());
            secret |= step.isSecret();
        }
        return name.toString();
    }

    Step last() {
        return steps.get(steps.size() - 1);
    }

    boolean isRecord() {
        return type.raw().isRecord();
    }

    boolean isMap() {
        return type.raw() == Map.class;
    }

    boolean isSecret() {
        return steps.stream().anyMatch(Step::isSecret);
    }

    /** Whether a value that is typed for it is a secret, or may have one inside. */
    boolean takesSecrets() {
        return isSecret() || Secrets.canHold(type, true, new HashSet<>());
    }

    boolean isLive() {
        return steps.stream().anyMatch(step -> step.isMarked(Live.class));
    }

    /** Whether it is joined with its default: the nearest component says so. */
    boolean isUnion() {
        return steps.stream()
                .filter(step -> step.component() != null)
                .reduce((outer, inner) -> inner)
                .filter(step -> step.isMarked(Union.class))
                .isPresent();
    }

    /** Reads what was typed as this setting's value. Text needs no quotes at a console. */
    Object typed(String text) {
        Scalars.Scalar scalar = Scalars.of(type);
        if (scalar != null && scalar.form() == Scalars.Form.TEXT) {
            return text;
        }
        try {
            return Objects.requireNonNullElse(Json.value(scalar == null ? text : Text.fold(text), name()), text);
        } catch (BadInput e) {
            return text;
        }
    }

    /** Its value in the JSON of all the settings. */
    @Nullable
    Object in(@Nullable Object json) {
        Object value = json;
        for (Step step : steps) {
            value = step.in(value);
        }
        return value;
    }
}
